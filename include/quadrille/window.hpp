// Shows pictures in a window. Link `quadrille::window`.
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include <quadrille/math/vector.hpp>
#include <quadrille/resource/texture.hpp>

namespace quadrille {

/// There is no display, or no SDL2. The message says which; a caller can write frames instead.
class WindowError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct WindowDesc {
    std::string title = "Quadrille";
    std::uint32_t width = 640;
    std::uint32_t height = 480;
};

enum class MouseButton : std::uint8_t { none, left, middle, right };

struct KeyPress {
    std::string key{};  ///< As SDL names it: "A", "1", "Space", "Left".
};

struct MouseMove {
    Vec2 position{};  ///< In pixels from the window's top left corner.
    Vec2 movement{};  ///< Since the last MouseMove.
    MouseButton held = MouseButton::none;
};

struct MousePress {
    Vec2 position{};
    MouseButton button = MouseButton::left;
};

struct Scroll {
    float steps = 0;  ///< Positive away from the user.
};

/// The window was resized or uncovered, and needs a picture again.
struct Redraw {};

using WindowEvent = std::variant<KeyPress, MouseMove, MousePress, Scroll, Redraw>;

/// Use it from the main thread, one at a time:
///
///     Window window{{.title = "Lesson"}};
///     while (window.is_open()) {
///         draw_frame(image, window.seconds());
///         window.show(image);
///     }
class Window {
public:
    /// Throws WindowError.
    explicit Window(const WindowDesc& desc = {});
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Until the user closes it or presses Escape.
    [[nodiscard]] bool is_open() const;
    /// In pixels. The user can change it.
    [[nodiscard]] UVec2 size() const;
    /// Since the window opened.
    [[nodiscard]] float seconds() const;

    /// Scales `picture` to fit, keeping its shape, and waits for the display's next frame. The
    /// format must be `rgba8unorm` or `bgra8unorm`, sRGB or not; alpha is ignored.
    void show(const Texture2D& picture);
    void set_title(const std::string& title);

    /// What has happened since the last call of either. The second sleeps until something has, or
    /// until the window is closed.
    std::vector<WindowEvent> events();
    std::vector<WindowEvent> wait_for_events();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace quadrille

#include <quadrille/window.hpp>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <thread>
#include <utility>

#include "support/message.hpp"
#include "window/sdl.hpp"

namespace quadrille {
namespace {

using Clock = std::chrono::steady_clock;

/// Some displays never make a program wait. An animation must not spin on those.
constexpr std::chrono::milliseconds shortest_frame{4};
/// A program that never asks for events must not hoard them.
constexpr std::size_t max_pending_events = 4096;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

template <class T>
Owned<T> own(T* object, void (*destroy)(T*)) {
    if (object == nullptr)
        throw WindowError{detail::message("cannot use a window: ", QUADRILLE_SDL(GetError)())};
    return {object, destroy};
}

/// Left to search for a display that nothing names, SDL lets other libraries print errors.
bool may_have_display() {
#ifdef __linux__
    return std::getenv("DISPLAY") || std::getenv("WAYLAND_DISPLAY") ||
           std::getenv("SDL_VIDEODRIVER");
#else
    return true;
#endif
}

class Video {
public:
    Video() {
        // Or SDL would catch Ctrl+C, and a program in a long frame could not be stopped.
        QUADRILLE_SDL(SetHint)(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        QUADRILLE_SDL(SetHint)(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
        const bool started =
            may_have_display() && QUADRILLE_SDL(InitSubSystem)(SDL_INIT_VIDEO) == 0;
        // With no display, SDL falls back on drivers that show nothing.
        const std::string_view driver = started ? QUADRILLE_SDL(GetCurrentVideoDriver)() : "dummy";
        if (driver != "offscreen" && driver != "dummy") return;
        if (started) stop();
        throw WindowError{"cannot open a window: there is no display."};
    }
    ~Video() { stop(); }
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;

private:
    static void stop() { QUADRILLE_SDL(QuitSubSystem)(SDL_INIT_VIDEO); }
};

std::uint32_t pixel_format(Format format) {
    if (format == Format::rgba8unorm || format == Format::rgba8unorm_srgb)
        return SDL_PIXELFORMAT_RGBA32;
    if (format == Format::bgra8unorm || format == Format::bgra8unorm_srgb)
        return SDL_PIXELFORMAT_BGRA32;
    detail::fail(ErrorCode::texture_format, "window: the picture's format is ", name_of(format),
                 ", which cannot be shown. Draw into rgba8unorm or rgba8unorm_srgb.");
}

MouseButton first_button(std::uint32_t mask) {
    if ((mask & SDL_BUTTON_LMASK) != 0) return MouseButton::left;
    if ((mask & SDL_BUTTON_MMASK) != 0) return MouseButton::middle;
    return (mask & SDL_BUTTON_RMASK) != 0 ? MouseButton::right : MouseButton::none;
}

std::optional<WindowEvent> translate(const SDL_Event& event) {
    switch (event.type) {
        case SDL_KEYDOWN: return KeyPress{QUADRILLE_SDL(GetKeyName)(event.key.keysym.sym)};
        case SDL_MOUSEMOTION:
            return MouseMove{{event.motion.x, event.motion.y},
                             {event.motion.xrel, event.motion.yrel},
                             first_button(event.motion.state)};
        case SDL_MOUSEBUTTONDOWN:
            return MousePress{{event.button.x, event.button.y},
                              first_button(1U << (event.button.button - 1U))};
        case SDL_MOUSEWHEEL: return Scroll{event.wheel.preciseY};
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_EXPOSED ||
                event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED) {
                return Redraw{};
            }
            return std::nullopt;
        default: return std::nullopt;
    }
}

bool closes(const SDL_Event& event) {
    return event.type == SDL_QUIT ||
           (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
}

/// The largest rectangle of the picture's shape, in the middle of the window.
SDL_FRect fit(Vec2 picture, Vec2 window) {
    const Vec2 room = window / picture;
    const Vec2 size = picture * std::min(room.x, room.y);
    return {(window.x - size.x) / 2, (window.y - size.y) / 2, size.x, size.y};
}

}  // namespace

struct Window::State {
    explicit State(const WindowDesc& desc)
        : window{own(
              QUADRILLE_SDL(CreateWindow)(desc.title.c_str(), SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, static_cast<int>(desc.width),
                                          static_cast<int>(desc.height), SDL_WINDOW_RESIZABLE),
              QUADRILLE_SDL(DestroyWindow))},
          renderer{own(QUADRILLE_SDL(CreateRenderer)(window.get(), -1, SDL_RENDERER_PRESENTVSYNC),
                       QUADRILLE_SDL(DestroyRenderer))} {}

    void collect_events() {
        for (SDL_Event event; QUADRILLE_SDL(PollEvent)(&event) != 0;) {
            open = open && !closes(event);
            const std::optional<WindowEvent> known = translate(event);
            if (known && pending.size() < max_pending_events) pending.push_back(*known);
        }
    }

    Video video;
    Owned<SDL_Window> window;
    Owned<SDL_Renderer> renderer;
    Clock::time_point opened = Clock::now(), shown = opened;
    std::vector<WindowEvent> pending;
    bool open = true;
};

Window::Window(const WindowDesc& desc) : state_{std::make_unique<State>(desc)} {}
Window::~Window() = default;

bool Window::is_open() const { return state_->open; }

UVec2 Window::size() const {
    IVec2 size;
    QUADRILLE_SDL(GetWindowSize)(state_->window.get(), &size.x, &size.y);
    return {size.x, size.y};
}

float Window::seconds() const {
    return std::chrono::duration<float>{Clock::now() - state_->opened}.count();
}

void Window::show(const Texture2D& picture) {
    SDL_Renderer* const renderer = state_->renderer.get();
    const IVec2 extent{picture.width(), picture.height()};
    const auto texture =
        own(QUADRILLE_SDL(CreateTexture)(renderer, pixel_format(picture.format()),
                                         SDL_TEXTUREACCESS_STATIC, extent.x, extent.y),
            QUADRILLE_SDL(DestroyTexture));
    QUADRILLE_SDL(UpdateTexture)(texture.get(), nullptr, picture.read().data(), 4 * extent.x);

    const UVec2 room = size();
    const SDL_FRect place = fit({extent.x, extent.y}, {room.x, room.y});
    QUADRILLE_SDL(RenderClear)(renderer);
    QUADRILLE_SDL(RenderCopyF)(renderer, texture.get(), nullptr, &place);
    QUADRILLE_SDL(RenderPresent)(renderer);

    std::this_thread::sleep_until(state_->shown + shortest_frame);
    state_->shown = Clock::now();
    state_->collect_events();
}

void Window::set_title(const std::string& title) {
    QUADRILLE_SDL(SetWindowTitle)(state_->window.get(), title.c_str());
}

std::vector<WindowEvent> Window::events() {
    state_->collect_events();
    return std::exchange(state_->pending, {});
}

std::vector<WindowEvent> Window::wait_for_events() {
    while (state_->open && state_->pending.empty()) {
        QUADRILLE_SDL(WaitEvent)(nullptr);
        state_->collect_events();
    }
    return events();
}

}  // namespace quadrille

// quadrille view: a window that redraws the scene whenever the user moves the camera.
#include <algorithm>
#include <variant>

#include <quadrille/math.hpp>
#include <quadrille/window.hpp>
#include <quadrille/workers.hpp>

#include "cli/scene.hpp"
#include "cli/terminal.hpp"
#include "io/printable.hpp"
#include "support/message.hpp"

namespace quadrille::cli {
namespace {

constexpr float degrees_per_pixel = 0.5f, degrees_per_key = 15;
constexpr float zoom_per_step = 1.2f, max_zoom_steps = 40;

/// What the user's input has made of the camera and the view. Each call returns whether the
/// picture has changed.
class Controls {
public:
    Controls(const Camera& start, View first_view, const Window& window)
        : camera{start}, view{first_view}, start_{start}, window_{window} {}

    bool operator()(const KeyPress& press) {
        const std::string& key = press.key;
        if (key == "Left") return orbit({-degrees_per_key, 0});
        if (key == "Right") return orbit({degrees_per_key, 0});
        if (key == "Up") return orbit({0, degrees_per_key});
        if (key == "Down") return orbit({0, -degrees_per_key});
        if (key == "+" || key == "=" || key == "Keypad +") return zoom(1);
        if (key == "-" || key == "Keypad -") return zoom(-1);
        if (key.size() == 1 && key >= "1" && key <= "9") {
            view = static_cast<View>(key[0] - '1');
            return true;
        }
        if (key == "R") {
            camera = start_;
            zoom_steps_ = 0;
            return true;
        }
        quits |= key == "Q";
        return false;
    }

    /// The model follows the pointer, so the camera goes the other way.
    bool operator()(const MouseMove& move) {
        const Vec2 against{-move.movement.x, move.movement.y};
        if (move.held == MouseButton::none) return false;
        if (move.held == MouseButton::left) return orbit(against * degrees_per_pixel);
        camera.pan(against / to_float(window_.size().y));
        return true;
    }

    bool operator()(const Scroll& scroll) { return zoom(scroll.steps); }
    bool operator()(const MousePress& /*press*/) const { return false; }
    bool operator()(const Redraw& /*redraw*/) const { return true; }

    Camera camera;
    View view;
    bool quits = false;

private:
    bool orbit(Vec2 angles) {
        camera.orbit(radians(angles.x), radians(angles.y));
        return true;
    }

    bool zoom(float steps) {
        const float total = clamp(zoom_steps_ + steps, -max_zoom_steps, max_zoom_steps);
        camera.approach(pow(zoom_per_step, total - zoom_steps_));
        zoom_steps_ = total;
        return true;
    }

    Camera start_;
    const Window& window_;
    float zoom_steps_ = 0;
};

}  // namespace

int run_view(const Options& options) {
    const Workers workers{options.threads.value_or(Workers::current_count())};
    const Scene scene =
        load_scene(options.models.empty() ? std::nullopt : std::optional{options.models.front()});
    const Camera start = scene.aim(options.camera, aspect_of(options.size));
    Window window{{.width = options.size.width, .height = options.size.height}};
    for (const std::string& warning : scene.warnings) print_warning(warning);

    Controls controls{start, options.look.view, window};
    for (bool changed = true; window.is_open() && !controls.quits;) {
        if (changed) {
            Look look = options.look;
            look.view = controls.view;
            const UVec2 size = clamp(window.size(), 1U, max_texture_size);
            window.show(draw_view(scene, make_frame({size.x, size.y}, controls.camera, look)));
            window.set_title(detail::message(detail::printable(scene.name), " (",
                                             name_of(look.view), ") - Quadrille"));
        }
        changed = false;
        for (const WindowEvent& event : window.wait_for_events())
            changed |= std::visit(controls, event);
    }
    return 0;
}

}  // namespace quadrille::cli

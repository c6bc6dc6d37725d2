// Takes window.cpp's place where SDL2 was not found. No Window can then exist, so only the
// constructor ever runs.
#include <quadrille/window.hpp>

namespace quadrille {

struct Window::State {};

Window::Window(const WindowDesc& /*desc*/) {
    throw WindowError{
        "cannot open a window: Quadrille was built without SDL2. Install it, and build again."};
}
Window::~Window() = default;

bool Window::is_open() const { return false; }
UVec2 Window::size() const { return {}; }
float Window::seconds() const { return 0; }
void Window::show(const Texture2D& /*picture*/) {}
void Window::set_title(const std::string& /*title*/) {}
std::vector<WindowEvent> Window::events() { return {}; }
std::vector<WindowEvent> Window::wait_for_events() { return {}; }

}  // namespace quadrille

// The shader takes bindings, but the draw passes a value of another type.
#include <quadrille/quadrille.hpp>

using namespace quadrille;

int main() {
    draw(
        4, [](std::int32_t v, float factor) { return to_float(v) * factor; }, 3.0);
}

// The fragment shader takes a field that the vertex shader does not return.
#include <quadrille/quadrille.hpp>

using namespace quadrille;

struct Varyings {
    Vec4 position, color;
};

int main() {
    const Pipeline pipeline{[](Vec4 position) { return position; },
                            [](const Varyings& in) { return in.color; }};
}

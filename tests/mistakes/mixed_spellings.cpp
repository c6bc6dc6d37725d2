// One field of a wide input was left plain.
#include <quadrille/quadrille.hpp>

using namespace quadrille;

struct Vertex {
    Wide<Vec3> position;
    float w;
};

int main() {
    draw(
        Image{1, 1}, 3,
        [](const Vertex& in) {
            return Wide<Vec4>{in.position, in.w};
        },
        [] { return Vec4{1}; });
}

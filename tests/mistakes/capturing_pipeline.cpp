// A pipeline could outlive what its shader captures.
#include <quadrille/quadrille.hpp>

using namespace quadrille;

int main() {
    Vec4 color;
    const Pipeline pipeline{[](Vec4 position) { return position; }, [&] { return color; }};
}

// The library cannot tell what an `auto` parameter means.
#include <quadrille/quadrille.hpp>

using namespace quadrille;

int main() {
    const auto doubled = draw(4, [](auto v) { return v * 2; });
    return doubled.empty();
}

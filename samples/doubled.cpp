// A shader is a function that draw() calls `count` times. With no target, it returns the results.
#include <cstdint>
#include <iostream>

#include <quadrille/quadrille.hpp>

using namespace quadrille;

struct Uniforms {
    float multiplier;
};

void print(const auto& values) {
    for (const auto value : values) std::cout << value << ' ';
    std::cout << '\n';
}

int main() {
    print(draw(4, [](std::uint32_t v) { return v * 2; }));  // 0 2 4 6

    // A uniform is the same for every call.
    const auto scaled = [](std::uint32_t v, const Uniforms& u) {
        return to_float(v) * u.multiplier;
    };
    print(draw(4, scaled, Uniforms{3}));  // 0 3 6 9
}

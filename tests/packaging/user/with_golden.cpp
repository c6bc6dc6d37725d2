// Draws a triangle, and checks it against a golden without a test framework.
#include <quadrille/golden/golden.hpp>

#include "expect.hpp"
#include "triangle.hpp"

using namespace quadrille;

int main() {
    const Image image = draw_triangle();
    expect(has_right_middle(image), "the triangle's middle has its colour");

    const GoldenResult same = check_golden(image, "triangle");
    expect(same.status == GoldenStatus::matched, same.message.c_str());
    expect(check_golden(draw_triangle(0.7F), "triangle").status == GoldenStatus::mismatch,
           "a lower triangle does not match");
}

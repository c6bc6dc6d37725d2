// Someone with a renderer of their own compares images, and gets none of the engine's flags.
#include <quadrille/golden/golden.hpp>
#include <quadrille/version.hpp>

#include "expect.hpp"

#if defined(__SSE4_2__) || defined(__NO_MATH_ERRNO__)
#error "quadrille::compare has changed this file's flags."
#endif

int main() { expect(quadrille::Pixels::load(GOLDEN).width() == 400, "a golden loads"); }

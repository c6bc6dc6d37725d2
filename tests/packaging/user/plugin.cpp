// A shared library with Quadrille inside.
#include <quadrille/golden/golden.hpp>

#include "triangle.hpp"

bool plugin_draws() {
    return quadrille::check_golden(draw_triangle(), "triangle").status ==
           quadrille::GoldenStatus::matched;
}

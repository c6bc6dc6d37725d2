// The eight comparisons, for the reference sampler and the reference rasterizer.
#pragma once

#include <quadrille/resource/sampler.hpp>

namespace quadrille {

inline bool holds(double a, Compare compare, double b) {
    switch (compare) {
        case Compare::never: return false;
        case Compare::less: return a < b;
        case Compare::equal: return a == b;
        case Compare::less_equal: return a <= b;
        case Compare::greater: return a > b;
        case Compare::not_equal: return a != b;
        case Compare::greater_equal: return a >= b;
        default: return true;
    }
}

}  // namespace quadrille

// The difference of two bools would be a bool.
#include <quadrille/quadrille.hpp>

using namespace quadrille;

auto side(IVec2 v) { return (v > 0) - (v < 0); }

// With a plain int, this would divide unsigned numbers.
#include <quadrille/quadrille.hpp>

using namespace quadrille;

Wide<int> halve(const Wide<int>& x) { return x / 2U; }

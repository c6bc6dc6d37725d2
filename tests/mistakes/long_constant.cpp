// Without a U, this constant has 64 bits.
#include <quadrille/quadrille.hpp>

using namespace quadrille;

Wide<unsigned> hash(const Wide<unsigned>& x) { return x * 2654435761; }

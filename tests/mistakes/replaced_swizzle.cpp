// Nor may a plain assignment to a swizzle compile.
#include <quadrille/quadrille.hpp>

using namespace quadrille;

Wide<Vec4> centre(Wide<Vec4> position) {
    position.xy() = position.zw();
    return position;
}

// 0.5 is a double.
#include <quadrille/quadrille.hpp>

using namespace quadrille;

Wide<Vec3> dim(const Wide<Vec3>& color, const Wide<float>& light) {
    return 0.5 * color * (light * 0.5);
}

// Lanes cannot take different sides of a C++ `if`.
#include <quadrille/quadrille.hpp>

using namespace quadrille;

Wide<float> shade(const Wide<float>& light) {
    if (light < 0.0f) return 0.0f;
    return light;
}

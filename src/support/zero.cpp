// Alone in its file, so that no caller's compiler sees the value.
#include <quadrille/math/scalar.hpp>

namespace quadrille::detail {

const float hidden_negative_zero = -0.0f;

}  // namespace quadrille::detail

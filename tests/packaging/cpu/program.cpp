#include "halved.hpp"

#ifdef WITH_QUADRILLE
#include <quadrille/math.hpp>
#endif

namespace {

struct Early {
    float half = halved(1);
};

// The earliest that a program may ask for.
[[gnu::init_priority(101)]] const Early early;

}  // namespace

int main() { return early.half == 0.5F ? 0 : 1; }

// A shared library for any CPU. It starts before the program does, and the loader gives it the
// program's copy of `halved`, which has AVX instructions.
#include "halved.hpp"

extern const float bystanders_half = halved(1);

// libFuzzer's way into the random passes. A broken property is an uncaught exception.
#include "random_pass.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    quadrille::robustness::check_random_pass({data, size});
    return 0;
}

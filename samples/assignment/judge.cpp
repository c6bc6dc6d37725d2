// Compares a submission's picture with the expected one: assignment_judge EXPECTED ACTUAL
#include <iostream>
#include <stdexcept>

#include <quadrille/golden/compare.hpp>

using namespace quadrille;

int main(int argc, char** argv) try {
    if (argc != 3) throw std::invalid_argument{"give the expected picture, then the actual one"};
    // One step in 255 allows for the same arithmetic in another order.
    const Comparison result =
        compare(Pixels::load(argv[1]), Pixels::load(argv[2]), Tolerance::within(1));
    std::cout << result << '\n';
    return result.matches ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "assignment_judge: " << error.what() << '\n';
    return 2;
}

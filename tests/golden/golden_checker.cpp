// Stands in for a user's test program, with no test framework and no engine:
//
//     golden_checker TEST NAME IMAGE.png [NAME IMAGE.png]...
#include <iostream>

#include <quadrille/golden/golden.hpp>

int main(int argc, char** argv) {
    using namespace quadrille;
    int status = 0;
    for (int i = 2; i + 1 < argc; i += 2) {
        const GoldenResult result =
            check_golden(Pixels::load(argv[i + 1]), argv[i], {.test = argv[1]});
        std::cout << result << '\n';
        if (!result) status = 1;
    }
    return status;
}

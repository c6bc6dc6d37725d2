# Each sample is one file, and a test: it passes if it prints what is given here.
# Any further arguments are libraries.
function(quadrille_add_sample name expected)
    add_executable(sample_${name} ${name}.cpp)
    target_link_libraries(sample_${name} PRIVATE quadrille::quadrille ${ARGN})
    quadrille_own_target(sample_${name})
    add_test(NAME Sample.${name} COMMAND sample_${name})
    set_tests_properties(Sample.${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${expected}\n$")
endfunction()

quadrille_add_sample(doubled "0 2 4 6 \n0 3 6 9 ")

# The pixel's centre is at NDC (0.0025, -0.0033), where the corners weigh 0.2495, 0.2526 and 0.4979.
quadrille_add_sample(triangle "Wrote triangle.png, whose middle pixel is \\(64, 64, 127, 255\\)")

# The sphere's outline has a radius of 291 pixels, and so holds about 266,000 of them.
quadrille_add_sample(benchmark
    "40000 triangles, 26[56][0-9][0-9][0-9] fragments\n[0-9.]+ ms per frame.* fragment +[0-9.]*[1-9][0-9.]* ms.* ms"
    quadrille::model)

# Debian's Python packages are for its own interpreter, which may not be the first on the path.
find_program(QUADRILLE_PYTHON python3 HINTS /usr/bin REQUIRED)
add_subdirectory(../tests/docs ../tests/docs)

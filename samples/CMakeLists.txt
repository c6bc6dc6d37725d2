# Each sample is one file, and a test: it passes if it prints what is given here.
function(quadrille_add_sample name expected)
    add_executable(sample_${name} ${name}.cpp)
    target_link_libraries(sample_${name} PRIVATE quadrille::quadrille)
    quadrille_own_target(sample_${name})
    add_test(NAME Sample.${name} COMMAND sample_${name})
    set_tests_properties(Sample.${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${expected}\n$")
endfunction()

quadrille_add_sample(doubled "0 2 4 6 \n0 3 6 9 ")

# The pixel's centre is at NDC (0.0025, -0.0033), where the corners weigh 0.2495, 0.2526 and 0.4979.
quadrille_add_sample(triangle "Wrote triangle.png, whose middle pixel is \\(64, 64, 127, 255\\)")

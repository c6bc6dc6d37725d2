# Each file holds one usual mistake in a shader. Compiling it must give exactly one
# error: the library's own message, which names the fix.
function(quadrille_add_mistake name message)
    add_test(NAME Mistakes.${name} COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only
        "$<TARGET_PROPERTY:quadrille,INTERFACE_COMPILE_OPTIONS>"
        "-I$<JOIN:$<TARGET_PROPERTY:quadrille,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
        ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cpp
        COMMAND_EXPAND_LISTS)
    set_tests_properties(Mistakes.${name} PROPERTIES
        ENVIRONMENT LC_ALL=C
        PASS_REGULAR_EXPRESSION "error: static.assert[^\n]*${message}"
        FAIL_REGULAR_EXPRESSION "error: .*error: ")
endfunction()

quadrille_add_mistake(auto_parameter "concrete types, not auto")
quadrille_add_mistake(mixed_spellings "mixes the two spellings")
quadrille_add_mistake(mismatched_varyings "same fields as what the vertex shader returns")
quadrille_add_mistake(missing_bindings "pass one value of that type")
quadrille_add_mistake(capturing_pipeline "Pass them as bindings")
quadrille_add_mistake(plain_implicit_level "cannot see its neighbours to choose a mip level")
quadrille_add_mistake(double_constant "write 0.5f for 0.5")
quadrille_add_mistake(wide_condition "Use branch")
quadrille_add_mistake(plain_sampler_compares "needs a ComparisonSampler")
quadrille_add_mistake(assigned_swizzle "A swizzle is a copy")
quadrille_add_mistake(replaced_swizzle "A swizzle is a copy")
quadrille_add_mistake(mixed_signs "signed wide value with an unsigned number")
quadrille_add_mistake(long_constant "has 64 bits")
quadrille_add_mistake(bool_arithmetic "Bools have no arithmetic")

# These tests run the real executable, and share no code with it.
find_package(GTest REQUIRED)
find_package(PNG REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cli_tests ${sources})
add_dependencies(cli_tests quadrille_cli)
target_compile_features(cli_tests PRIVATE cxx_std_20)
target_compile_definitions(cli_tests PRIVATE QUADRILLE_EXECUTABLE="$<TARGET_FILE:quadrille_cli>")
target_compile_options(cli_tests PRIVATE -O0)
target_link_libraries(cli_tests PRIVATE gltf_builder GTest::gmock GTest::gtest_main PNG::PNG)
quadrille_own_target(cli_tests)
gtest_discover_tests(cli_tests DISCOVERY_MODE PRE_TEST)

# These need a display or a terminal, which Python provides in fewer lines.
find_program(QUADRILLE_PYTHON python3 HINTS /usr/bin REQUIRED)
foreach(name terminal window)
    add_test(NAME Cli.${name} COMMAND ${QUADRILLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
    set_tests_properties(Cli.${name} PROPERTIES ENVIRONMENT QUADRILLE=$<TARGET_FILE:quadrille_cli>)
endforeach()

add_test(NAME Cli.FullOutputIsAnError
    COMMAND sh -c "\"$0\" info >/dev/full; echo status $?" $<TARGET_FILE:quadrille_cli>)
set_tests_properties(Cli.FullOutputIsAnError PROPERTIES
    PASS_REGULAR_EXPRESSION "cannot write to standard output.*status 2")

# These tests run the real executable, and share no code with it.
find_package(GTest REQUIRED)
find_package(PNG REQUIRED)
include(GoogleTest)

add_executable(cli_tests command_fixture.cpp errors_test.cpp picture_test.cpp report_test.cpp)
add_dependencies(cli_tests quadrille_cli)
target_compile_features(cli_tests PRIVATE cxx_std_20)
target_compile_definitions(cli_tests PRIVATE QUADRILLE_EXECUTABLE="$<TARGET_FILE:quadrille_cli>")
target_compile_options(cli_tests PRIVATE -O0)
target_link_libraries(cli_tests PRIVATE GTest::gmock GTest::gtest_main PNG::PNG)
quadrille_own_target(cli_tests)
gtest_discover_tests(cli_tests DISCOVERY_MODE PRE_TEST)

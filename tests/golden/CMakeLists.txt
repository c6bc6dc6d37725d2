find_package(ZLIB REQUIRED)

# These link no engine, as for a user with a renderer of their own.
add_executable(compare_tests
    check_test.cpp compare_test.cpp file_test.cpp gpu_rule_test.cpp pixels_test.cpp)
target_link_libraries(compare_tests PRIVATE quadrille::gtest GTest::gmock GTest::gtest_main ZLIB::ZLIB)
target_compile_definitions(compare_tests PRIVATE
    QUADRILLE_FORMAT_FILES="${CMAKE_CURRENT_SOURCE_DIR}/format1")
add_executable(golden_checker golden_checker.cpp)
target_link_libraries(golden_checker PRIVATE quadrille::compare)
add_executable(report_fixture report_fixture.cpp)
target_link_libraries(report_fixture PRIVATE quadrille::compare)

add_executable(explain_tests explain_test.cpp)
target_link_libraries(explain_tests PRIVATE quadrille::golden quadrille::gtest GTest::gmock GTest::gtest_main)

# The sample as part of this build. sample_test.sh builds it as a project of its own.
add_executable(house_test ${PROJECT_SOURCE_DIR}/samples/golden/house_test.cpp)
target_link_libraries(house_test PRIVATE quadrille::golden quadrille::gtest GTest::gtest_main)
quadrille_goldens(house_test FOLDER ${PROJECT_SOURCE_DIR}/samples/golden/goldens)

foreach(target compare_tests explain_tests golden_checker house_test report_fixture)
    target_compile_options(${target} PRIVATE -O0)
    quadrille_own_target(${target})
endforeach()
foreach(target compare_tests explain_tests house_test)
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST)
endforeach()

foreach(suite Runs Unused Diff Mishaps)
    add_test(NAME GoldenProcesses.${suite}
        COMMAND ${QUADRILLE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/processes_test.py ${suite})
    set_tests_properties(GoldenProcesses.${suite} PROPERTIES
        ENVIRONMENT QUADRILLE_BIN=$<TARGET_FILE_DIR:golden_checker>)
endforeach()

add_executable(golden_fuzzer EXCLUDE_FROM_ALL fuzz/golden_fuzzer.cpp)
target_include_directories(golden_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(golden_fuzzer PRIVATE quadrille::compare quadrille_io)
target_link_options(golden_fuzzer PRIVATE -fsanitize=fuzzer)
quadrille_own_target(golden_fuzzer)

# What a user of quadrille::gtest inherits, and what its code is built with.
add_test(NAME Golden.ComparingNeedsNoFlags COMMAND ${CMAKE_COMMAND} -E echo
    "inherited [$<TARGET_PROPERTY:quadrille_gtest,INTERFACE_COMPILE_OPTIONS>]"
    "own [$<TARGET_PROPERTY:quadrille_compare,COMPILE_OPTIONS>]")
set_tests_properties(Golden.ComparingNeedsNoFlags PROPERTIES
    PASS_REGULAR_EXPRESSION "inherited \\[\\]" FAIL_REGULAR_EXPRESSION "-m(avx|sse)")

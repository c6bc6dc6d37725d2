add_library(random_passes OBJECT descriptors.cpp random_pass.cpp
    ../conformance/corpus.cpp ../conformance/programs.cpp ../conformance/props.cpp)
set_target_properties(random_passes PROPERTIES UNITY_BUILD ON)
target_include_directories(random_passes PUBLIC ..)
target_link_libraries(random_passes PUBLIC quadrille)
target_compile_options(random_passes PUBLIC -O1)
quadrille_own_target(random_passes)

find_package(TBB REQUIRED)
add_executable(robustness_tests property_test.cpp threads_test.cpp)
# It replaces `operator new`, which Clang's ThreadSanitizer does not allow, so it stands apart.
add_executable(memory_tests heap.cpp memory_test.cpp)
foreach(tests robustness_tests memory_tests)
    target_link_libraries(${tests} PRIVATE random_passes TBB::tbb GTest::gtest_main)
    quadrille_own_target(${tests})
    gtest_discover_tests(${tests} DISCOVERY_MODE PRE_TEST)
endforeach()

add_executable(pass_fuzzer EXCLUDE_FROM_ALL pass_fuzzer.cpp)
target_link_libraries(pass_fuzzer PRIVATE random_passes)
target_link_options(pass_fuzzer PRIVATE -fsanitize=fuzzer)
quadrille_own_target(pass_fuzzer)

add_executable(racing_shader racing_shader.cpp)
target_link_libraries(racing_shader PRIVATE quadrille)
quadrille_own_target(racing_shader)
if(QUADRILLE_SANITIZE STREQUAL "thread")
    add_test(NAME Concurrently.ARealRaceIsReported COMMAND racing_shader)
    set_tests_properties(Concurrently.ARealRaceIsReported PROPERTIES
        PASS_REGULAR_EXPRESSION "SUMMARY: ThreadSanitizer: data race [^\n]*racing_shader.cpp" TIMEOUT 60)
endif()

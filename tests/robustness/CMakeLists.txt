option(QUADRILLE_FUZZ "Build pass_fuzzer, which needs Clang" OFF)

add_library(random_passes OBJECT descriptors.cpp random_pass.cpp
    ../conformance/corpus.cpp ../conformance/programs.cpp ../conformance/props.cpp)
set_target_properties(random_passes PROPERTIES UNITY_BUILD ON)
target_include_directories(random_passes PUBLIC ..)
target_link_libraries(random_passes PUBLIC quadrille)
target_compile_options(random_passes PUBLIC -O1)
quadrille_own_target(random_passes)

find_package(TBB REQUIRED)
add_executable(robustness_tests heap.cpp memory_test.cpp property_test.cpp threads_test.cpp)
target_link_libraries(robustness_tests PRIVATE random_passes TBB::tbb GTest::gtest_main)
quadrille_own_target(robustness_tests)
gtest_discover_tests(robustness_tests DISCOVERY_MODE PRE_TEST)

if(QUADRILLE_FUZZ)
    add_executable(pass_fuzzer pass_fuzzer.cpp)
    target_link_libraries(pass_fuzzer PRIVATE random_passes)
    target_link_options(pass_fuzzer PRIVATE -fsanitize=fuzzer)
    quadrille_own_target(pass_fuzzer)
endif()

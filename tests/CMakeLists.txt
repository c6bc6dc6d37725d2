find_package(GTest REQUIRED)
include(GoogleTest)

# One executable per folder, from every file in it.
function(quadrille_add_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(sources)
    add_executable(${folder}_tests ${sources})
    target_include_directories(${folder}_tests PRIVATE .)
    target_link_libraries(${folder}_tests PRIVATE quadrille GTest::gmock GTest::gtest_main ${ARGN})
    target_compile_options(${folder}_tests PRIVATE -O1)
    quadrille_own_target(${folder}_tests)
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST)
    endif()
endfunction()

quadrille_add_tests(math)

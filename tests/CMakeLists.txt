find_package(GTest REQUIRED)
include(GoogleTest)

# One executable per folder, from every file in it.
function(quadrille_add_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/*.cpp)
    add_executable(${folder}_tests ${sources})
    target_include_directories(${folder}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${folder}_tests PRIVATE quadrille GTest::gmock GTest::gtest_main ${ARGN})
    target_compile_options(${folder}_tests PRIVATE -O1)
    quadrille_own_target(${folder}_tests)
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST)
endfunction()

quadrille_add_tests(math)
quadrille_add_tests(raster)
find_package(PNG REQUIRED)
quadrille_add_tests(api PNG::PNG)
foreach(folder cli conformance golden inspect mesa mistakes model pages robustness)
    add_subdirectory(${folder})
endforeach()

add_test(NAME Layers.FoldersIncludeOnlyEarlierOnes
    COMMAND ${QUADRILLE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)

add_test(NAME Info.NamesThisBuild COMMAND quadrille_cli info)
set_tests_properties(Info.NamesThisBuild PROPERTIES PASS_REGULAR_EXPRESSION
    "^version: ${PROJECT_VERSION}\ninstruction set: ${QUADRILLE_CHOSEN_ISA}\nthreads: [1-9][0-9]*\nimage revision: [1-9][0-9]*\n$")

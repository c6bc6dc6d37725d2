# A project of its own: copy this folder anywhere. docs/golden-guide.md walks through it.
cmake_minimum_required(VERSION 3.25)
project(house LANGUAGES CXX)

set(QUADRILLE_SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/../.." CACHE PATH "Where Quadrille's source is")

# In your own project, give GIT_REPOSITORY and GIT_TAG in place of SOURCE_DIR.
include(FetchContent)
FetchContent_Declare(quadrille SOURCE_DIR "${QUADRILLE_SOURCE}")
FetchContent_MakeAvailable(quadrille)

find_package(GTest REQUIRED)
add_executable(house_test house_test.cpp)
target_link_libraries(house_test PRIVATE quadrille::golden quadrille::gtest GTest::gtest_main)
quadrille_goldens(house_test)

enable_testing()
include(GoogleTest)
gtest_discover_tests(house_test)

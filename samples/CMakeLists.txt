find_package(Threads REQUIRED)

add_library(course_kit STATIC kit/pictures.cpp kit/player.cpp)
target_include_directories(course_kit PUBLIC .)
target_link_libraries(course_kit PUBLIC quadrille::quadrille PRIVATE quadrille::window)
quadrille_own_target(course_kit)

function(quadrille_add_sample target source)
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE course_kit quadrille::inspect Threads::Threads ${ARGN})
    quadrille_own_target(${target})
endfunction()

# lessons/04_triangle.cpp becomes lesson_04.
file(GLOB lessons CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/lessons lessons/*.cpp)
foreach(lesson IN LISTS lessons)
    string(SUBSTRING ${lesson} 0 2 number)
    quadrille_add_sample(lesson_${number} lessons/${lesson})
endforeach()

add_subdirectory(assignment)

# The sphere's outline has a radius of 291 pixels, and so holds about 266,000 of them.
quadrille_add_sample(sample_benchmark benchmark.cpp quadrille::model)
add_test(NAME Sample.benchmark COMMAND sample_benchmark)
set_tests_properties(Sample.benchmark PROPERTIES PASS_REGULAR_EXPRESSION
    "^40000 triangles, 26[56][0-9][0-9][0-9] fragments\n[0-9.]+ ms per frame.* fragment +[0-9.]*[1-9][0-9.]* ms.* ms\n$")

# Debian's Python packages are for its own interpreter, which may not be the first on the path.
find_program(QUADRILLE_PYTHON python3 HINTS /usr/bin REQUIRED)
add_subdirectory(../tests/course ../tests/course)
add_subdirectory(../tests/docs ../tests/docs)

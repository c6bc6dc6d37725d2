# A submission is one file that defines shade(). Linked to this library, it is a whole program.
add_library(assignment_scene SHARED scene.cpp)
target_link_libraries(assignment_scene PRIVATE quadrille::quadrille)
target_include_directories(assignment_scene PRIVATE ..)
target_link_options(assignment_scene PRIVATE $<$<PLATFORM_ID:Darwin>:LINKER:-undefined,dynamic_lookup>)
quadrille_own_target(assignment_scene)

add_executable(assignment_judge judge.cpp)
target_link_libraries(assignment_judge PRIVATE quadrille::compare)
quadrille_own_target(assignment_judge)

add_executable(assignment_solution solution.cpp)
target_link_libraries(assignment_solution PRIVATE assignment_scene quadrille::quadrille)
quadrille_own_target(assignment_solution)

# Tells grade.py how this build compiles, links and compares.
separate_arguments(user_flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
file(GENERATE OUTPUT tools.json CONTENT "{
  \"compiler\": \"${CMAKE_CXX_COMPILER}\",
  \"options\": \"${user_flags};$<TARGET_PROPERTY:quadrille,INTERFACE_COMPILE_OPTIONS>\",
  \"includes\": \"$<TARGET_PROPERTY:quadrille,INTERFACE_INCLUDE_DIRECTORIES>\",
  \"scene\": \"$<TARGET_FILE:assignment_scene>\",
  \"judge\": \"$<TARGET_FILE:assignment_judge>\",
  \"ctest\": \"${CMAKE_CTEST_COMMAND}\"
}")

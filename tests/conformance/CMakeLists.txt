# It needs only the `quadrille` target, and keeps the build's own optimisation level, so that it can
# be built in every configuration whose bytes must agree.
cmake_path(SET checkout NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(quadrille_conformance ${sources})
target_link_libraries(quadrille_conformance PRIVATE quadrille)
target_include_directories(quadrille_conformance PRIVATE ${checkout}/src)
# As one translation unit it builds in half the time. Only the file that names this checkout stays
# apart, so that a compiler cache can share the rest.
set_target_properties(quadrille_conformance PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(main.cpp PROPERTIES
    COMPILE_DEFINITIONS QUADRILLE_CHECKOUT="${checkout}" SKIP_UNITY_BUILD_INCLUSION ON)
if(COMMAND quadrille_own_target)
    quadrille_own_target(quadrille_conformance)
endif()

add_test(NAME Conformance.HashesMatchThePins COMMAND quadrille_conformance)

find_program(BASH bash REQUIRED)
if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME Conformance.APinCannotChangeWithinARevision COMMAND
        ${BASH} ${CMAKE_CURRENT_SOURCE_DIR}/revision_test.sh $<TARGET_FILE:quadrille_conformance>)
endif()
if(EXISTS ${checkout}/.git)
    add_test(NAME Conformance.NoPinWasEdited COMMAND
        ${BASH} ${CMAKE_CURRENT_SOURCE_DIR}/check_history.sh ${checkout})
endif()

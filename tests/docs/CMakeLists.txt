# One test for each page of the manual. README.md says what is checked.
set(checker ${QUADRILLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/checker)
set(description ${PROJECT_BINARY_DIR}/tests/docs/build.json)

function(quadrille_list_targets directory result)
    get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
    get_directory_property(subdirectories DIRECTORY ${directory} SUBDIRECTORIES)
    foreach(subdirectory IN LISTS subdirectories)
        quadrille_list_targets(${subdirectory} more)
        list(APPEND targets ${more})
    endforeach()
    set(${result} ${targets} PARENT_SCOPE)
endfunction()

# Tells the checker about this build, once all of its targets are known.
function(quadrille_describe_build)
    quadrille_list_targets(${PROJECT_SOURCE_DIR} targets)
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/tests/docs/build.json CONTENT "{
  \"root\": \"${PROJECT_SOURCE_DIR}\",
  \"cache\": \"${CMAKE_BINARY_DIR}/CMakeCache.txt\",
  \"programs\": \"$<TARGET_FILE_DIR:quadrille_cli>\",
  \"compiler\": \"${CMAKE_CXX_COMPILER}\",
  \"options\": \"$<TARGET_PROPERTY:quadrille,INTERFACE_COMPILE_OPTIONS>\",
  \"includes\": \"$<TARGET_PROPERTY:quadrille,INTERFACE_INCLUDE_DIRECTORIES>\",
  \"targets\": \"${targets}\"
}")
endfunction()
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR} CALL quadrille_describe_build)

file(GLOB_RECURSE pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page README.md tests/docs/README.md ${pages})
    add_test(NAME Docs.${page} COMMAND ${checker} ${description} ${PROJECT_SOURCE_DIR}/${page})
endforeach()

add_test(NAME Docs.checker
    COMMAND ${QUADRILLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/checker_test.py ${description})

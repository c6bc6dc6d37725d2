# quadrille_goldens(TARGET [FOLDER dir] [OUTPUT dir]) tells a test program where its goldens are,
# by default in goldens/ beside its CMakeLists.txt, and where to put the report, by default in
# golden-results/ at the top of the build. It also adds the target unused-goldens, which runs this
# file as a script.

if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(quadrille_goldens target)
        cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER;OUTPUT" "")
        get_target_property(type ${target} TYPE)
        if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT type STREQUAL "EXECUTABLE")
            message(FATAL_ERROR "Call it as quadrille_goldens(EXECUTABLE [FOLDER dir] [OUTPUT dir]).")
        endif()
        if(NOT DEFINED arg_FOLDER)
            set(arg_FOLDER goldens)
        endif()
        if(NOT DEFINED arg_OUTPUT)
            set(arg_OUTPUT "${CMAKE_BINARY_DIR}/golden-results")
        endif()
        cmake_path(ABSOLUTE_PATH arg_FOLDER NORMALIZE)
        cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)

        set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}_golden_folders.cpp")
        file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [=[
// Written by quadrille_goldens().
#include <quadrille/golden/golden.hpp>

[[maybe_unused]] static const bool folders_are_set =
    (quadrille::set_golden_folders(R"path(@arg_FOLDER@)path", R"path(@arg_OUTPUT@)path"), true);
]=])
        target_sources(${target} PRIVATE "${source}")

        if(NOT TARGET unused-goldens)
            add_custom_target(unused-goldens
                COMMAND "${CMAKE_COMMAND}" "-Dbuild=${CMAKE_BINARY_DIR}" "-Dconfig=$<CONFIG>"
                    "-Dfolders=$<TARGET_PROPERTY:unused-goldens,QUADRILLE_GOLDEN_FOLDERS>"
                    -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
                COMMENT "Running every test, to see which goldens they use"
                VERBATIM)
        endif()
        set_property(TARGET unused-goldens APPEND PROPERTY QUADRILLE_GOLDEN_FOLDERS "${arg_FOLDER}")
        add_dependencies(unused-goldens ${target})
    endfunction()
    return()
endif()

# Only a whole run can show that a golden is unused, so this makes one of its own.
cmake_minimum_required(VERSION 3.25)
set(log "${build}/used-goldens.txt")
file(WRITE "${log}" "")
set(ENV{QUADRILLE_GOLDEN_LOG} "${log}")
foreach(variable QUADRILLE_GOLDEN_UPDATE QUADRILLE_GOLDEN_FOLDER TESTBRIDGE_TEST_ONLY
        GTEST_FILTER GTEST_SHARD_INDEX GTEST_TOTAL_SHARDS GTEST_FLAGFILE)
    unset(ENV{${variable}})
endforeach()
if(config)
    set(config --build-config "${config}")
endif()
execute_process(
    COMMAND "${CMAKE_CTEST_COMMAND}" --test-dir "${build}" ${config} --verbose --no-tests=error
    RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(failed)
    message(FATAL_ERROR "Some tests fail, perhaps before they reach their goldens. Run ctest.")
endif()
file(READ "${log}" used)
if(used STREQUAL "")
    message(FATAL_ERROR "No test that CTest runs checks a golden.")
endif()

# Paths are kept in strings, as a CMake list cannot hold every file name.
set(unused "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
    file(REAL_PATH "${folder}" folder)
    string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${folder}")
    file(GLOB_RECURSE files "${pattern}/*.png")
    string(REPLACE ".png;/" ".png\n/" files "${files}\n")
    while(files MATCHES "^([^\n]+\n)(.*)")
        set(line "${CMAKE_MATCH_1}")
        set(files "${CMAKE_MATCH_2}")
        string(FIND "\n${used}${unused}" "\n${line}" at)
        if(at EQUAL -1)
            string(APPEND unused "${line}")
        endif()
    endwhile()
endforeach()

if(unused STREQUAL "")
    message("Every golden is in use.")
elseif(output MATCHES "tests did not run|SKIPPED|DISABLED TEST")
    message("Some tests were skipped or disabled, and may need these goldens, which no other uses:\n${unused}")
else()
    message("No test uses these goldens:\n${unused}")
    message(FATAL_ERROR "Delete them, or check them in a test.")
endif()

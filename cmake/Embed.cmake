# quadrille_embed(TARGET FUNCTION FOLDER) compiles FOLDER's HTML, CSS and scripts into TARGET, as
#
#   std::span<const EmbeddedFile> quadrille::detail::FUNCTION();
#
# Files are named by their paths from src/, as headers are. At build time this file runs as a
# script, which writes the source.

if(CMAKE_SCRIPT_MODE_FILE)
    set(entries "")
    foreach(file IN LISTS files)
        file(RELATIVE_PATH name "${root}" "${file}")
        file(SIZE "${file}" size)
        file(READ "${file}" bytes HEX)
        string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
        string(APPEND entries "        EmbeddedFile{\"${name}\", {\"${bytes}\", ${size}}},\n")
    endforeach()
    file(WRITE "${output}"
        "// Written by Embed.cmake.\n"
        "#include <array>\n\n"
        "#include \"page/embedded_file.hpp\"\n\n"
        "namespace quadrille::detail {\n\n"
        "std::span<const EmbeddedFile> ${function}() {\n"
        "    // NOLINTBEGIN\n"
        "    static constexpr std::array files{\n${entries}    };\n"
        "    // NOLINTEND\n"
        "    return files;\n"
        "}\n\n"
        "}  // namespace quadrille::detail\n")
    return()
endif()

function(quadrille_embed target function folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*")
    list(FILTER files INCLUDE REGEX "/[^./][^/]*\\.(html|css|js)$")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
    add_custom_command(
        OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-Dfiles=${files}" "-Droot=${PROJECT_SOURCE_DIR}/src"
            "-Dfunction=${function}" "-Doutput=${output}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS ${files} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        COMMENT "Embedding ${folder} as ${function}()"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()

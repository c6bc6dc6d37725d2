find_package(OpenGL REQUIRED COMPONENTS EGL)
find_library(GLES_LIBRARY GLESv2 REQUIRED)
find_package(Vulkan REQUIRED)
find_program(GLSLANG glslangValidator REQUIRED)

# Each shader file holds both stages. OpenGL is given each stage as text, and Vulkan as SPIR-V.
set(stages ${CMAKE_CURRENT_BINARY_DIR}/shaders)
set(extensions vert frag)
set(macros VERTEX FRAGMENT)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
file(READ shaders/common.glsl common)
list(FILTER shaders EXCLUDE REGEX "/common\\.glsl$")
foreach(shader IN LISTS shaders)
    cmake_path(GET shader STEM name)
    file(READ ${shader} body)
    foreach(extension macro IN ZIP_LISTS extensions macros)
        set(stage ${stages}/${name}.${extension})
        file(CONFIGURE OUTPUT ${stage} CONTENT "#version 310 es\n#define @macro@\n@common@@body@" @ONLY)
        add_custom_command(OUTPUT ${stage}.spv DEPENDS ${stage}
            COMMAND ${GLSLANG} --quiet -V ${stage} -o ${stage}.spv)
        list(APPEND spirv ${stage}.spv)
    endforeach()
endforeach()

add_executable(quadrille_peers main.cpp plan.cpp gl_objects.cpp gl_renderer.cpp
    vulkan_device.cpp vulkan_pass.cpp vulkan_renderer.cpp ${spirv})
target_include_directories(quadrille_peers PRIVATE ..)
target_compile_definitions(quadrille_peers PRIVATE
    QUADRILLE_PEER_SHADERS="${stages}" VULKAN_HPP_NO_STRUCT_CONSTRUCTORS)
target_link_libraries(quadrille_peers PRIVATE
    quadrille benchmark::benchmark OpenGL::EGL ${GLES_LIBRARY} Vulkan::Vulkan)
quadrille_own_target(quadrille_peers)

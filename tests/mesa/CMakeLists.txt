option(QUADRILLE_TEST_MESA "Test that Quadrille agrees with llvmpipe and lavapipe" OFF)
if(NOT QUADRILLE_TEST_MESA)
    return()
endif()

find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(Vulkan REQUIRED)
find_program(GLSLANG glslangValidator REQUIRED)
find_file(QUADRILLE_LAVAPIPE NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json
    PATH_SUFFIXES share/vulkan/icd.d REQUIRED DOC "The manifest of Mesa's Vulkan driver for CPUs")

# OpenGL compiles the text as it runs. Vulkan needs SPIR-V, for the shaders that its scenes use.
configure_file(shaders.glsl shaders.glsl COPYONLY)
file(READ shaders.glsl text)
file(CONFIGURE OUTPUT vulkan.glsl CONTENT "#version 450\n@text@" @ONLY)
set(extensions vert frag)
set(stages VERTEX FRAGMENT)
foreach(shader COLOR LINEAR FLAT POSITION FACING DERIVATIVES)
    foreach(extension stage IN ZIP_LISTS extensions stages)
        set(module ${shader}.${extension}.spv)
        add_custom_command(OUTPUT ${module} DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/vulkan.glsl
            COMMAND ${GLSLANG} --quiet -V -S ${extension} -D${stage} -D${shader} vulkan.glsl -o ${module})
        list(APPEND modules ${module})
    endforeach()
endforeach()

quadrille_add_tests(mesa quadrille::compare OpenGL::OpenGL OpenGL::EGL Vulkan::Vulkan)
target_sources(mesa_tests PRIVATE
    ../conformance/props.cpp ${PROJECT_SOURCE_DIR}/bench/peers/vulkan_device.cpp ${modules})
target_include_directories(mesa_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(mesa_tests PRIVATE VULKAN_HPP_NO_STRUCT_CONSTRUCTORS
    QUADRILLE_MESA_SHADERS="${CMAKE_CURRENT_BINARY_DIR}" QUADRILLE_LAVAPIPE="${QUADRILLE_LAVAPIPE}")
# The scenes are tiny, so the time goes into compiling.
target_compile_options(mesa_tests PRIVATE -O0)

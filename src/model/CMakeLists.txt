find_package(nlohmann_json REQUIRED)
find_package(tinyobjloader REQUIRED)
find_path(QUADRILLE_STB_IMAGE_DIR stb/stb_image.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
quadrille_add_library(model ${sources})
target_include_directories(quadrille_model SYSTEM PRIVATE ${QUADRILLE_STB_IMAGE_DIR})
target_link_libraries(quadrille_model
    PUBLIC quadrille
    PRIVATE quadrille_io quadrille_platform tinyobjloader::tinyobjloader_double
            $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

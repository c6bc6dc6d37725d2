include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
find_package(nlohmann_json 3.10 REQUIRED)
find_path(QUADRILLE_STB_FONT_DIR stb_easy_font.h PATH_SUFFIXES stb REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
quadrille_add_library(inspect ${sources})
quadrille_embed(quadrille_inspect inspector_files web)
target_include_directories(quadrille_inspect SYSTEM PRIVATE ${QUADRILLE_STB_FONT_DIR})
target_link_libraries(quadrille_inspect
    PUBLIC quadrille
    PRIVATE quadrille_io quadrille_page $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

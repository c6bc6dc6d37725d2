# What the inspector and the golden report share. It needs neither the engine nor its flags.
include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
find_package(nlohmann_json 3.10 REQUIRED)

quadrille_add_library(page base64.cpp page.cpp)
quadrille_embed(quadrille_page shared_page_files web)
target_link_libraries(quadrille_page PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

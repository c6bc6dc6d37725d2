# What the inspector and the golden report share. It needs neither the engine nor its flags.
include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
find_package(nlohmann_json 3.10 REQUIRED)

add_library(quadrille_page STATIC base64.cpp page.cpp)
quadrille_own_target(quadrille_page)
quadrille_embed(quadrille_page shared_page_files web)
target_compile_features(quadrille_page PUBLIC cxx_std_20)
target_compile_options(quadrille_page PRIVATE -O2)
target_include_directories(quadrille_page PRIVATE ..)
target_link_libraries(quadrille_page PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

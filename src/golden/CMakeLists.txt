find_package(nlohmann_json 3.10 REQUIRED)
include(QuadrilleGoldens.cmake)

# Comparing needs neither the engine nor its flags, so it can test any renderer.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
quadrille_add_library(compare ${sources})
quadrille_embed(quadrille_compare report_files web)
target_link_libraries(quadrille_compare PRIVATE
    quadrille_io quadrille_page quadrille_platform $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

quadrille_add_library(golden explain/losses.cpp explain/replay.cpp explain/writers.cpp)
target_link_libraries(quadrille_golden PUBLIC quadrille_compare quadrille_inspect)

# Users bring their own GoogleTest.
quadrille_add_library(gtest)
target_link_libraries(quadrille_gtest INTERFACE quadrille_compare)

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(quadrille_cli ${sources})
set_target_properties(quadrille_cli PROPERTIES OUTPUT_NAME quadrille)
target_include_directories(quadrille_cli PRIVATE ..)
target_link_libraries(quadrille_cli PRIVATE
    quadrille::quadrille quadrille::inspect quadrille::model quadrille::window
    quadrille_io quadrille_platform CLI11::CLI11 nlohmann_json::nlohmann_json)
if(TARGET quadrille::golden)
    target_link_libraries(quadrille_cli PRIVATE quadrille::golden)
endif()
quadrille_own_target(quadrille_cli)

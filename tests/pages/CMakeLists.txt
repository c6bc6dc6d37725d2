# Programs that write the pages which tests/pages/run opens.
find_package(nlohmann_json REQUIRED)

add_executable(echo_page echo_page.cpp)
quadrille_own_target(echo_page)
target_compile_options(echo_page PRIVATE -O0)
target_include_directories(echo_page PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(echo_page PRIVATE quadrille_page nlohmann_json::nlohmann_json)

add_executable(inspector_page inspector_page.cpp large_scenes.cpp ../inspect/scenes.cpp)
quadrille_own_target(inspector_page)
target_compile_options(inspector_page PRIVATE -O1)
target_include_directories(inspector_page PRIVATE ..)
target_link_libraries(inspector_page PRIVATE quadrille_inspect)

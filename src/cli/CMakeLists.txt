find_package(CLI11 REQUIRED)

add_executable(quadrille_cli
    camera.cpp
    command_line.cpp
    diff_command.cpp
    info_command.cpp
    main.cpp
    model_scene.cpp
    render_command.cpp
    showcase/lens.cpp
    showcase/set.cpp
    showcase/shapes.cpp
    showcase/showcase.cpp)
set_target_properties(quadrille_cli PROPERTIES OUTPUT_NAME quadrille)
target_include_directories(quadrille_cli PRIVATE ..)
target_compile_definitions(quadrille_cli PRIVATE QUADRILLE_CLI_VERSION="${PROJECT_VERSION}")
target_link_libraries(quadrille_cli PRIVATE quadrille::quadrille quadrille::model quadrille_io CLI11::CLI11)
foreach(optional quadrille::golden quadrille::inspect)
    if(TARGET ${optional})
        target_link_libraries(quadrille_cli PRIVATE ${optional})
    endif()
endforeach()
quadrille_own_target(quadrille_cli)

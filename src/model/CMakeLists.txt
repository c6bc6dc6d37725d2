find_package(PNG REQUIRED)
find_package(tinyobjloader REQUIRED)
find_path(QUADRILLE_STB_IMAGE_DIR stb/stb_image.h REQUIRED)

add_library(quadrille_model STATIC
    files.cpp
    images.cpp
    meshes.cpp
    messages.cpp
    model.cpp
    mtl.cpp
    mtl_screen.cpp
    normals.cpp
    obj.cpp
    obj_screen.cpp
    placement.cpp
    statements.cpp
    triangulate.cpp)
add_library(quadrille::model ALIAS quadrille_model)
target_include_directories(quadrille_model PRIVATE ..)
target_include_directories(quadrille_model SYSTEM PRIVATE ${QUADRILLE_STB_IMAGE_DIR})
target_link_libraries(quadrille_model
    PUBLIC quadrille
    PRIVATE quadrille_io PNG::PNG tinyobjloader::tinyobjloader_double)
quadrille_own_target(quadrille_model)

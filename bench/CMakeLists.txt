find_package(benchmark REQUIRED)

add_library(quadrille_frames STATIC uploads.cpp frames_wide.cpp frames_plain.cpp)
target_include_directories(quadrille_frames PUBLIC .)
target_link_libraries(quadrille_frames PUBLIC quadrille)
quadrille_own_target(quadrille_frames)

add_executable(quadrille_bench main.cpp)
target_link_libraries(quadrille_bench PRIVATE quadrille_frames benchmark::benchmark)
quadrille_own_target(quadrille_bench)

find_package(benchmark REQUIRED)

add_library(quadrille_frames STATIC uploads.cpp frames_wide.cpp frames_plain.cpp)
target_include_directories(quadrille_frames PUBLIC .)
target_link_libraries(quadrille_frames PUBLIC quadrille)
quadrille_own_target(quadrille_frames)

file(GLOB suite CONFIGURE_DEPENDS suite/*.cpp)
add_executable(quadrille_bench main.cpp stage.cpp ${suite})
target_link_libraries(quadrille_bench PRIVATE quadrille_frames benchmark::benchmark)
quadrille_own_target(quadrille_bench)
# These files only set cases up, so they gain nothing from the slower build that shaders deserve.
set_source_files_properties(main.cpp suite/geometry.cpp suite/output.cpp suite/transfers.cpp
    PROPERTIES COMPILE_OPTIONS -O1)

if(QUADRILLE_BENCH_PEERS)
    add_subdirectory(peers)
endif()

# The target always exists. Without SDL2, opening a window throws and says so.
find_package(SDL2 2.0.18 QUIET)

if(SDL2_FOUND)
    # SDL2 is loaded at run time, by its name on Linux and by its full path from Homebrew.
    set(sdl_library libSDL2-2.0.so.0)
    if(APPLE)
        set(sdl_library $<TARGET_FILE:SDL2::SDL2>)
    endif()
    quadrille_add_library(window sdl.cpp window.cpp)
    target_compile_definitions(quadrille_window PRIVATE QUADRILLE_SDL_LIBRARY="${sdl_library}")
    target_include_directories(quadrille_window SYSTEM PRIVATE ${SDL2_INCLUDE_DIRS})
    target_link_libraries(quadrille_window PRIVATE quadrille_platform)
else()
    message(STATUS "SDL2 was not found, so Quadrille will open no windows")
    quadrille_add_library(window without_sdl.cpp)
endif()
target_link_libraries(quadrille_window PUBLIC quadrille)

// SDL2, loaded when the first window opens. Linking it would load the dozens of libraries that it
// needs at every start of a program, even one that only writes a file.
#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>

namespace quadrille::detail {

/// Throws WindowError if SDL2 is not installed, or is too old to have the function.
void* find_sdl_function(const char* name);

}  // namespace quadrille::detail

/// One of SDL's functions, with its own type: `QUADRILLE_SDL(Delay)(10)`.
#define QUADRILLE_SDL(name) \
    reinterpret_cast<decltype(&SDL_##name)>(quadrille::detail::find_sdl_function("SDL_" #name))

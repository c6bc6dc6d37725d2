#include "window/sdl.hpp"

#include <dlfcn.h>

#include <quadrille/window.hpp>

#include "support/message.hpp"

namespace quadrille::detail {

void* find_sdl_function(const char* name) {
    static void* const library = dlopen(QUADRILLE_SDL_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    void* const function = library != nullptr ? dlsym(library, name) : nullptr;
    if (function == nullptr) {
        throw WindowError{message("cannot open a window: ", QUADRILLE_SDL_LIBRARY,
                                  " is missing or too old. Install SDL2.")};
    }
    return function;
}

}  // namespace quadrille::detail

#include "window/sdl.hpp"

#include <quadrille/window.hpp>

#include "support/message.hpp"
#include "support/platform.hpp"

namespace quadrille::detail {

void* find_sdl_function(const char* name) {
    static void* const library = load_library(QUADRILLE_SDL_LIBRARY);
    void* const function = library != nullptr ? find_function(library, name) : nullptr;
    if (function == nullptr) {
        throw WindowError{message("cannot open a window: ", QUADRILLE_SDL_LIBRARY,
                                  " is missing or too old. Install SDL2.")};
    }
    return function;
}

}  // namespace quadrille::detail

// A source file that cmake/Embed.cmake compiled into the library.
#pragma once

#include <span>
#include <string_view>

namespace quadrille::detail {

struct EmbeddedFile {
    std::string_view name;  ///< Its path from src/, such as "page/web/dom.js".
    std::string_view text;
};

}  // namespace quadrille::detail

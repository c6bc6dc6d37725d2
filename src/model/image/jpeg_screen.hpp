// Screens a JPEG file before stb_image sees it.
//
// Version 2.27 of that library writes beyond its arrays if a Huffman table has too many codes, and
// goes over the whole image for each scan, however short.
#pragma once

#include <string_view>

namespace quadrille::loader {

/// Throws `std::runtime_error` with the cause alone. Files of other formats pass.
void screen_jpeg(std::string_view bytes);

}  // namespace quadrille::loader

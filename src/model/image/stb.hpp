// JPEG, TGA, BMP, GIF, PSD and PNM, through stb_image. That library trusts its input, so what it
// would misread is refused here.
#pragma once

#include "model/image/decode.hpp"

namespace quadrille::loader {

ImageSize measure_with_stb(std::string_view bytes);
ModelImage decode_with_stb(std::string_view bytes);

}  // namespace quadrille::loader

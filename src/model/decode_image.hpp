// Turns an image file's bytes into pixels.
#pragma once

#include <string_view>

#include <quadrille/model/material.hpp>

namespace quadrille::loader {

/// Sets the size and the pixels. Throws `std::runtime_error` with the cause alone.
ModelImage decode_image(std::string_view bytes);

}  // namespace quadrille::loader

// Turns an image file's bytes into pixels. Errors are `std::runtime_error`s with the cause alone.
#pragma once

#include <cstdint>
#include <string_view>

#include <quadrille/model/material.hpp>

namespace quadrille::loader {

/// As a file's header claims it, so it may be anything.
struct ImageSize {
    std::int64_t width = 0, height = 0;
};

/// Takes no memory for the pixels. Throws if the size is not one that a texture can have.
ImageSize measure_image(std::string_view bytes);

/// Sets the size and the pixels, of an image that has been measured.
ModelImage decode_image(std::string_view bytes);

}  // namespace quadrille::loader

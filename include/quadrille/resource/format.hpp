// Texture formats. The names and their memory layouts are WebGPU's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace quadrille {

// clang-format off
enum class Format : std::uint8_t {
    r8unorm, r8snorm, r8uint, r8sint,
    rg8unorm, rg8snorm, rg8uint, rg8sint,
    rgba8unorm, rgba8snorm, rgba8uint, rgba8sint,
    rgba8unorm_srgb, bgra8unorm, bgra8unorm_srgb,

    r16unorm, r16snorm, r16uint, r16sint, r16float,
    rg16unorm, rg16snorm, rg16uint, rg16sint, rg16float,
    rgba16unorm, rgba16snorm, rgba16uint, rgba16sint, rgba16float,

    r32uint, r32sint, r32float,
    rg32uint, rg32sint, rg32float,
    rgba32uint, rgba32sint, rgba32float,

    rgb10a2unorm, rgb10a2uint, rg11b10ufloat, rgb9e5ufloat,

    stencil8,
    depth16unorm,
    depth24plus,            ///< Unorm in the low 24 bits of 32.
    depth24plus_stencil8,   ///< The same, with stencil in the top byte.
    depth32float,
    depth32float_stencil8,  ///< 8 bytes: the float, then the stencil byte and padding.
};
// clang-format on

inline constexpr std::size_t format_count =
    static_cast<std::size_t>(Format::depth32float_stencil8) + 1;

std::string_view name_of(Format format);
std::size_t bytes_per_texel(Format format);

namespace detail {
/// What a shader sees in a channel, or in a field of its own.
enum class ScalarType : std::uint8_t { f32, i32, u32, boolean, unsupported };
}  // namespace detail

}  // namespace quadrille

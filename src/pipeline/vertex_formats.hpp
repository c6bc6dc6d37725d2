// The vertex formats, which are decoded by the same code as texels.
#pragma once

#include <array>
#include <cstddef>

#include <quadrille/pipeline/attributes.hpp>

#include "resource/format_table.hpp"

namespace quadrille::detail {

/// In the order of `VertexFormat`.
inline constexpr std::array<FormatInfo, static_cast<std::size_t>(VertexFormat::bool8x4) + 1>
    vertex_format_table{{
        {"uint8", uniform(Encoding::uint, 1, 8)},
        {"uint8x2", uniform(Encoding::uint, 2, 8)},
        {"uint8x4", uniform(Encoding::uint, 4, 8)},
        {"sint8", uniform(Encoding::sint, 1, 8)},
        {"sint8x2", uniform(Encoding::sint, 2, 8)},
        {"sint8x4", uniform(Encoding::sint, 4, 8)},
        {"unorm8", uniform(Encoding::unorm, 1, 8)},
        {"unorm8x2", uniform(Encoding::unorm, 2, 8)},
        {"unorm8x4", uniform(Encoding::unorm, 4, 8)},
        {"snorm8", uniform(Encoding::snorm, 1, 8)},
        {"snorm8x2", uniform(Encoding::snorm, 2, 8)},
        {"snorm8x4", uniform(Encoding::snorm, 4, 8)},
        {"uint16", uniform(Encoding::uint, 1, 16)},
        {"uint16x2", uniform(Encoding::uint, 2, 16)},
        {"uint16x4", uniform(Encoding::uint, 4, 16)},
        {"sint16", uniform(Encoding::sint, 1, 16)},
        {"sint16x2", uniform(Encoding::sint, 2, 16)},
        {"sint16x4", uniform(Encoding::sint, 4, 16)},
        {"unorm16", uniform(Encoding::unorm, 1, 16)},
        {"unorm16x2", uniform(Encoding::unorm, 2, 16)},
        {"unorm16x4", uniform(Encoding::unorm, 4, 16)},
        {"snorm16", uniform(Encoding::snorm, 1, 16)},
        {"snorm16x2", uniform(Encoding::snorm, 2, 16)},
        {"snorm16x4", uniform(Encoding::snorm, 4, 16)},
        {"float16", uniform(Encoding::sfloat, 1, 16)},
        {"float16x2", uniform(Encoding::sfloat, 2, 16)},
        {"float16x4", uniform(Encoding::sfloat, 4, 16)},
        {"float32", uniform(Encoding::sfloat, 1, 32)},
        {"float32x2", uniform(Encoding::sfloat, 2, 32)},
        {"float32x3", uniform(Encoding::sfloat, 3, 32)},
        {"float32x4", uniform(Encoding::sfloat, 4, 32)},
        {"uint32", uniform(Encoding::uint, 1, 32)},
        {"uint32x2", uniform(Encoding::uint, 2, 32)},
        {"uint32x3", uniform(Encoding::uint, 3, 32)},
        {"uint32x4", uniform(Encoding::uint, 4, 32)},
        {"sint32", uniform(Encoding::sint, 1, 32)},
        {"sint32x2", uniform(Encoding::sint, 2, 32)},
        {"sint32x3", uniform(Encoding::sint, 3, 32)},
        {"sint32x4", uniform(Encoding::sint, 4, 32)},
        {"unorm10_10_10_2", packed(Encoding::unorm, {10, 10, 10, 2})},
        {"snorm10_10_10_2", packed(Encoding::snorm, {10, 10, 10, 2})},
        {"unorm8x4_bgra", bgra(Encoding::unorm)},
        {"bool8", uniform(Encoding::boolean, 1, 8)},
        {"bool8x2", uniform(Encoding::boolean, 2, 8)},
        {"bool8x3", uniform(Encoding::boolean, 3, 8)},
        {"bool8x4", uniform(Encoding::boolean, 4, 8)},
    }};

constexpr const FormatInfo& info(VertexFormat format) {
    return vertex_format_table.at(static_cast<std::size_t>(format));
}

}  // namespace quadrille::detail

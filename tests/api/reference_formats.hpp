// The number formats in double precision, worked out from their names alone.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace quadrille::reference {

using Color = std::array<double, 4>;

enum class Kind { unorm, snorm, uint, sint, sfloat, ufloat, srgb, shared_exponent };

struct Field {
    int offset, bits;
};

struct Layout {
    Kind kind;
    std::vector<Field> channels;

    [[nodiscard]] std::size_t bytes() const;
};

/// From a name such as "rgba16snorm".
Layout texel_layout(const std::string& name);
/// From a name such as "snorm16x4".
Layout vertex_layout(const std::string& name);

void set_code(std::uint8_t* texel, Field field, std::uint32_t code);

/// Missing channels read as (0, 0, 0, 1).
Color decode(const Layout& layout, const std::uint8_t* texel);

/// Whether writing `color` may leave these bytes.
bool is_encoding_of(const Layout& layout, const std::uint8_t* texel, const Color& color);

double linear_to_srgb(double x);

/// Whether the two are equal once `exact` is rounded to a float, give or take one step. NaN is NaN.
bool within_one_ulp(double actual, double exact);

}  // namespace quadrille::reference

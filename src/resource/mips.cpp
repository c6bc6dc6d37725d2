// Mip generation. Each texel is the average of the box that it covers in the level above, taken in
// linear light. Along an axis of odd size, that box takes in parts of three texels.
#include <array>
#include <vector>

#include <quadrille/math/float_parts.hpp>

#include "resource/codec.hpp"
#include "resource/texture_data.hpp"
#include "resource/transfer.hpp"
#include "support/message.hpp"

namespace quadrille {
namespace detail {
namespace {

std::size_t tap_count(std::uint32_t from, std::uint32_t to) {
    return from == to ? 1 : from == 2 * to ? 2 : 3;
}

/// The share of texel `2i + tap` in texel `i`, where `from` texels shrink to `to`.
template <FloatScalar F>
F tap_weight(std::uint32_t from, std::uint32_t to, const F& i, std::size_t tap) {
    if (tap_count(from, to) < 3) return from == to ? 1.0f : 0.5f;
    const auto n = static_cast<float>(to);
    return (tap == 0 ? n - i : tap == 1 ? F(n) : i + 1.0f) / static_cast<float>(from);
}

/// Small floats are encoded by rounding toward zero, which would darken every level, even of a
/// constant texture. Adding half of their last place first makes that round to nearest.
Color<> rounded_for(const Packing& packing, const Color<>& color) {
    const bool is_half = packing.encoding == Encoding::sfloat && packing.channels[0].bits == 16;
    if (!is_half && packing.encoding != Encoding::ufloat) return color;
    const auto rounded = [&](std::size_t c) {
        const int mantissa_bits = is_half ? 10 : packing.channels[c].bits - 5;
        const Floats power_of_two = bitcast<float>(bitcast<std::uint32_t>(color[c]) & 0x7f80'0000U);
        const Floats half_place = max(power_of_two, 0x1p-14f) * ldexp(0.5f, -mantissa_bits);
        return color[c] + select(color[c] < 0.0f, -half_place, half_place);
    };
    return {rounded(0), rounded(1), rounded(2), rounded(3)};
}

struct SourceRow {
    const std::byte* texels;
    float weight;
};

template <class Source>
[[gnu::flatten]] void shrink_row(Source source, std::span<const SourceRow> rows,
                                 std::uint32_t from_width, std::byte* out, std::uint32_t width) {
    const Packing& packing = source.get();
    // Columns `first`, `first + 2`, … and those between them, each summed down the rows.
    const auto column_sums = [&](std::size_t first) {
        std::array<Color<>, 2> sums;
        for (const SourceRow& row : rows) {
            const Words<> low = load_texels(row.texels + first * packing.bytes, packing.bytes);
            const Words<> high =
                load_texels(row.texels + (first + Group::size) * packing.bytes, packing.bytes);
            std::array<Words<>, 2> words;
            QUADRILLE_UNROLL
            for (std::size_t w = 0; w < 4; ++w) {
                const auto dealt = deinterleave<1>(low[w], high[w]);
                words[0][w] = dealt[0];
                words[1][w] = dealt[1];
            }
            sums[0] = fma(decode_as(source, words[0]), row.weight, sums[0]);
            sums[1] = fma(decode_as(source, words[1]), row.weight, sums[1]);
        }
        return sums;
    };
    const std::size_t taps = tap_count(from_width, width);
    for (std::size_t x = 0; x < width; x += Group::size) {
        const Floats i = to_float(to_int(lane_numbers() + x));
        const auto sums = column_sums(2 * x);
        Color<> color = sums[0] * tap_weight(from_width, width, i, 0);
        if (taps > 1) color = fma(sums[1], tap_weight(from_width, width, i, 1), color);
        if (taps > 2)
            color = fma(column_sums(2 * x + 2)[0], tap_weight(from_width, width, i, 2), color);
        store_texels(out + x * packing.bytes, packing.bytes,
                     encode_as(source, rounded_for(packing, color)), width - x);
    }
}

void shrink(const Packing& packing, const Surface& from, const Surface& to, bool is_volume) {
    for_each_row(to.rows(), 16 * to.row_bytes(), [&](std::size_t row) {
        const std::size_t y = row % to.height;
        const std::size_t z = row / to.height;
        std::array<SourceRow, 9> rows{};
        std::size_t count = 0;
        for (std::size_t k = 0; k < tap_count(from.images, to.images); ++k) {
            for (std::size_t j = 0; j < tap_count(from.height, to.height); ++j) {
                rows[count++] = {from.at(0, 2 * y + j, is_volume ? 2 * z + k : z),
                                 tap_weight(from.height, to.height, static_cast<float>(y), j) *
                                     tap_weight(from.images, to.images, static_cast<float>(z), k)};
            }
        }
        with_packing<Format::rgba8unorm, Format::rgba8unorm_srgb, Format::rgba16float>(
            packing, [&](auto source) {
                shrink_row(source, {rows.data(), count}, from.width, to.row(row), to.width);
            });
    });
}

}  // namespace

bool can_generate_mips(const AnyTexture& texture) {
    const FormatInfo& format = info(texture.format());
    return format.packing.scalar() == ScalarType::f32 && !format.has_stencil();
}

void check_can_generate_mips(const AnyTexture& texture) {
    if (!can_generate_mips(texture)) {
        fail(ErrorCode::texture_format, data_of(texture).name, ": format is ",
             name_of(texture.format()),
             ", whose integers cannot be averaged into mip levels. Write each level yourself.");
    }
}

}  // namespace detail

void AnyTexture::generate_mips() {
    detail::check_can_generate_mips(*this);
    handle_.resource->check_can_change();
    for (std::uint32_t level = 1; level < levels(); ++level) {
        detail::shrink(detail::packing_of(*this), detail::surface_of(*this, {}, level - 1),
                       detail::surface_of(*this, {}, level), dimension_ == Dimension::d3);
        detail::repeat_edges(*this, {}, level);
    }
}

}  // namespace quadrille

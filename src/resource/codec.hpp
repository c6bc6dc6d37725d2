// Between the bits of a format and the numbers that shaders see. Integers travel as the bits of the
// floats. The rules are Direct3D 11.3's, section 3.2.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <quadrille/math/half.hpp>

#include "resource/format_table.hpp"
#include "simd/movement.hpp"

namespace quadrille::detail {

template <class Shape = Group>
using Color = Vec<Lanes<float, Shape>, 4>;

/// The bits of each sRGB code's linear value.
extern const ByteTable srgb_to_linear;

/// code / max. The reciprocal is split in two so that the result is rounded only once.
template <FloatScalar F>
F divide_by_constant(const F& code, std::uint32_t max) {
    const double reciprocal = 1.0 / max;
    const auto high = static_cast<float>(reciprocal);
    return fma(code, high, code * static_cast<float>(reciprocal - double{high}));
}

/// One signed half of each lane holds an 8-bit code times `Scale`, a power of two. Returns the code
/// over 255. Once a code is tripled, a single product gives the nearest float for all 256.
template <class Shape, std::int32_t Scale = 1>
Lanes<float, Shape> as_fraction(const Word<Shape>& halves, std::uint32_t half) {
    constexpr auto three = static_cast<std::uint16_t>(Scale < 0 ? -3 : 3);
    return to_float(dot_halves<Shape>(to_int(halves), to_int(std::uint32_t{three} << 16 * half))) *
           (1.0f / (3 * 255 * abs(Scale)));
}

/// Rounds x·max to the nearest integer, for x from 0 to 1 and max below 2^24. The top `ignored`
/// bits of the result may hold anything.
template <FloatScalar F>
Like<F, std::uint32_t> quantize(const F& x, std::uint32_t max, std::uint32_t ignored = 0) {
    const auto scale = static_cast<float>(max);
    const auto low = bitcast<std::uint32_t>(fma(x, scale, 0x1p23f));
    if (max < 1U << 23U) return ignored >= 8 ? low : low & max;
    return select(x <= 0.5f, low - bitcast<std::uint32_t>(0x1p23f),
                  to_uint(nearest_int(x * scale)));
}

/// 1.055·2^(e/2.4), for each float exponent e from −15 to 0.
extern const std::array<std::uint32_t, 16> srgb_octaves;

/// For x from 0 to 1, within 1e-6. The power is that of x's exponent times that of its mantissa.
inline Floats linear_to_srgb(const Floats& x) {
    const Uints bits = bitcast<std::uint32_t>(x);
    const Floats octave = bitcast<float>(look_up_few<16>(srgb_octaves.data(), bits >> 23 & 15U));
    const Floats within =
        polynomial(to_float(to_int(bits & 0x7f'ffffU)) * 0x1p-23f, 1.00000024f, 0.416644633f,
                   -0.121149942f, 0.061629273f, -0.0330109037f, 0.013470931f, -0.00274452521f);
    return select(x <= 0.0031308f, x * 12.92f, fma(octave, within, -0.055f));
}

/// Toward zero, as attachments round.
inline Uints narrow_to_half(const Floats& x) {
    return Uints::apply([](auto part) { return simd::narrow_to_half(part); }, canonical(x));
}

template <class Shape>
Lanes<float, Shape> decode_channel(const Packing& packing, std::size_t c,
                                   const Words<Shape>& words) {
    using F = Lanes<float, Shape>;
    const Channel channel = packing.channels[c];
    if (channel.bits == 0) {
        const bool integer = packing.scalar() != ScalarType::f32;
        return c < 3 ? 0.0f : integer ? bitcast<float>(1U) : 1.0f;
    }
    const Word<Shape>& word = words[channel.word()];
    const Word<Shape> code = (word >> channel.shift()) & channel.max();
    const auto signed_code = [&] {
        return to_int(word << (32 - channel.shift() - channel.bits)) >> (32 - channel.bits);
    };
    const auto low_half = [](const Word<Shape>& bits) {
        return F::apply([](auto x) { return simd::widen_half<0>(x); }, bits);
    };
    switch (packing.encoding) {
        case Encoding::srgb:
            // Red and blue ask for the same pair, which the compiler looks up once.
            if (c < 3)
                return bitcast<float>(look_up_bytes(
                    srgb_to_linear, word >> channel.shift() % 16)[channel.shift() / 16]);
            [[fallthrough]];
        case Encoding::unorm:
            if (channel.bits != 8) return divide_by_constant(to_float(to_int(code)), channel.max());
            return as_fraction<Shape>(word >> channel.shift() % 16 & 0x00ff'00ffU,
                                      channel.shift() / 16);
        case Encoding::snorm:
            return max(divide_by_constant(to_float(signed_code()), channel.max() / 2), -1.0f);
        case Encoding::sint: return bitcast<float>(signed_code());
        case Encoding::sfloat:
            if (channel.bits == 32) return bitcast<float>(word);
            return channel.shift() == 0
                       ? low_half(word)
                       : F::apply([](auto x) { return simd::widen_half<1>(x); }, word);
        case Encoding::ufloat: return low_half(code << (15 - channel.bits));
        case Encoding::shared_exponent:
            return to_float(to_int(code)) * bitcast<float>(((word >> 27) + (127 - 24)) << 23);
        default: return bitcast<float>(code);
    }
}

/// Missing channels read as (0, 0, 0, 1).
template <class Shape>
Color<Shape> decode(const Packing& packing, const Words<Shape>& words) {
    return {decode_channel(packing, 0, words), decode_channel(packing, 1, words),
            decode_channel(packing, 2, words), decode_channel(packing, 3, words)};
}

/// What is known of a colour that is about to be encoded as unorm. Other encodings ignore it.
enum class Range : std::uint8_t { any, zero_to_one };

/// Valid once it is shifted into place.
inline Uints encode_channel(const Packing& packing, std::size_t c, const Floats& x,
                            Range range = Range::any) {
    const Channel channel = packing.channels[c];
    const auto largest_signed = static_cast<std::int32_t>(channel.max() / 2);
    switch (packing.encoding) {
        case Encoding::srgb:
            if (c < 3) return quantize(linear_to_srgb(saturate(x)), channel.max(), channel.shift());
            [[fallthrough]];
        case Encoding::unorm:
            return quantize(range == Range::any ? saturate(x) : x, channel.max(), channel.shift());
        case Encoding::snorm: {
            const Floats scaled = saturate(abs(x)) * static_cast<float>(largest_signed);
            const Floats whole = floor(scaled);
            const Ints away_from_zero = convert<std::int32_t>(whole + step(0.5f, scaled - whole));
            return to_uint(select(x < 0.0f, -away_from_zero, away_from_zero)) & channel.max();
        }
        case Encoding::sint:
            return to_uint(clamp(bitcast<std::int32_t>(x), -largest_signed - 1, largest_signed)) &
                   channel.max();
        case Encoding::sfloat:
            return channel.bits == 32 ? bitcast<std::uint32_t>(canonical(x)) : narrow_to_half(x);
        case Encoding::ufloat:
            return narrow_to_half(select(x <= 0.0f, 0.0f, x)) >> (15 - channel.bits);
        default: return min(bitcast<std::uint32_t>(x), channel.max());
    }
}

/// Three 9-bit mantissas that share the largest channel's exponent (Vulkan, "RGB to Shared Exponent
/// Conversion").
inline Uints encode_shared_exponent(const Color<>& color) {
    const auto rgb = clamp(color.rgb(), 0.0f, 65408.0f);
    // Adding half a step first carries into the exponent if the mantissa would round up to 512.
    const Uints largest = bitcast<std::uint32_t>(max(max(rgb.x, rgb.y), rgb.z)) + (1U << 14U);
    const Uints exponent = max(largest >> 23, 127U - 16) - (127U - 16);
    const auto mantissa = to_uint(fma(rgb, bitcast<float>(((127U + 24) - exponent) << 23), 0.5f));
    return mantissa.x | mantissa.y << 9 | mantissa.z << 18 | exponent << 27;
}

inline Words<> encode(const Packing& packing, const Color<>& color, Range range = Range::any) {
    if (packing.encoding == Encoding::shared_exponent) return {encode_shared_exponent(color)};
    Words<> words;
    QUADRILLE_UNROLL
    for (std::size_t c = 0; c < 4; ++c) {
        const Channel channel = packing.channels[c];
        if (channel.bits != 0)
            words[channel.word()] |= encode_channel(packing, c, color[c], range) << channel.shift();
    }
    return words;
}

/// 16 consecutive texels. Past the end of a row or of a resource, there is always room to read
/// them.
inline Words<> load_texels(const std::byte* from, std::size_t bytes) {
    switch (bytes) {
        case 1: return {load_widened<std::uint8_t>(from)};
        case 2: return {load_widened<std::uint16_t>(from)};
        case 4: return {load_uints(from)};
        case 8: {
            const auto halves = deinterleave<1>(load_uints(from), load_uints(from + 64));
            return {halves[0], halves[1]};
        }
        default: return load_records([from](std::size_t lane) { return from + 16 * lane; });
    }
}

/// The first `count` of 16 consecutive texels.
inline void store_texels(std::byte* to, std::size_t bytes, const Words<>& words,
                         std::size_t count) {
    std::array<std::byte, 16 * Group::size> partial;
    std::byte* whole = count < Group::size ? partial.data() : to;
    switch (bytes) {
        case 1: store_narrowed<std::uint8_t>(whole, words[0]); break;
        case 2: store_narrowed<std::uint16_t>(whole, words[0]); break;
        case 4: store_lanes(whole, words[0]); break;
        case 8: {
            const auto halves = interleave<1>(words[0], words[1]);
            store_lanes(whole, halves[0]);
            store_lanes(whole + 64, halves[1]);
            break;
        }
        default: store_records(words, [whole](std::size_t lane) { return whole + 16 * lane; });
    }
    if (count < Group::size) std::memcpy(to, whole, count * bytes);
}

// The same conversions out of line, since they hold the code for every format.
template <class Shape>
[[gnu::noinline, gnu::flatten]] Color<Shape> decode_any(const Packing& packing,
                                                        const Words<Shape>& words) {
    return decode(packing, words);
}
extern template Color<> decode_any(const Packing& packing, const Words<>& words);
Words<> encode_any(const Packing& packing, const Color<>& color);

/// Inline for a `KnownPacking`, and a call for any other.
template <class Source, class Shape>
Color<Shape> decode_as(const Source& source, const Words<Shape>& words) {
    if constexpr (std::is_same_v<Source, AnyPacking>) {
        return decode_any(source.get(), words);
    } else {
        return decode(source.get(), words);
    }
}

template <class Source>
Words<> encode_as(const Source& source, const Color<>& color, Range range = Range::any) {
    if constexpr (std::is_same_v<Source, AnyPacking>) {
        return encode_any(source.get(), color);
    } else {
        return encode(source.get(), color, range);
    }
}

/// Texels as an 8-bit RGBA picture shows them. 8-bit colour keeps its codes, sRGB or not. Anything
/// else is clamped to 0..1, or 0..255 for integers, and a single channel becomes grey.
Uints to_rgba8(const Packing& stored, const Words<>& texels);

using Texel = std::array<std::uint32_t, 4>;
Texel encode_clear(const Packing& packing, const std::array<double, 4>& rgba);

inline Words<> broadcast(const Texel& texel) { return {texel[0], texel[1], texel[2], texel[3]}; }

}  // namespace quadrille::detail

// The three kinds of number that texels are filtered in. Each has
//
//     Value texel(words)        a texel, decoded
//     Value mix(a, b, weight)   with the weight in 1/65536; exactly a if that is 0
//     Color finish(value)       what the shader sees
#pragma once

#include "sampling/source.hpp"

namespace quadrille::detail::sampling {

/// For 8-bit unorm formats: 16-bit fixed point, two channels to a lane.
template <class Format>
struct FixedPoint {
    using Value = Vec<U, 2>;  ///< The even bytes, and the odd ones.
    Format format;

    static Value texel(const Words<Wave>& words) {
        return {U::apply(simd::raise_low_bytes, words[0]), words[0] & 0xff00'ff00U};
    }

    static Value mix(const Value& a, const Value& b, const U& weight) {
        const U twice = weight | weight << 16;
        return {U::apply(simd::mix_halves, a.x, b.x, twice),
                U::apply(simd::mix_halves, a.y, b.y, twice)};
    }

    [[nodiscard]] Color<Wave> finish(const Value& value) const {
        const auto channel = [&](std::size_t c) -> F {
            const Channel stored = format.get().channels[c];
            if (stored.bits == 0) return c == 3 ? 1.0f : 0.0f;
            const U halves = stored.offset % 16 == 0 ? value.x : value.y;
            return divide_by_constant(
                to_float(to_int(stored.offset < 16 ? halves & 0xffffU : halves >> 16)), 255 * 256);
        };
        return {channel(0), channel(1), channel(2), channel(3)};
    }
};

template <class V>
V mix_floats(const V& a, const V& b, const U& weight) {
    // The select keeps an infinity with no weight from making a NaN.
    return select(weight == 0U, a, fma(b - a, to_float(to_int(weight)) * 0x1p-16f, a));
}

template <class Format>
struct FloatingPoint {
    using Value = Color<Wave>;
    Format format;

    [[nodiscard]] Value texel(const Words<Wave>& words) const { return decode_as(format, words); }
    static Value mix(const Value& a, const Value& b, const U& weight) {
        return mix_floats(a, b, weight);
    }
    static Color<Wave> finish(const Value& value) { return value; }
};

/// Each texel counts as 1 if `reference compare texel` holds, otherwise 0.
template <class Format>
struct Comparison {
    using Value = F;
    Format format;
    Compare compare;
    F reference;

    Comparison(Format stored, const Source& source, const Point& point)
        : format{stored},
          compare{source.sampler.compare},
          reference{stored.get().encoding == Encoding::unorm ? saturate(point.reference)
                                                             : point.reference} {}

    [[nodiscard]] Value texel(const Words<Wave>& words) const {
        const F depth = decode_as(format, words).x;
        const auto result_if = [this](Compare bit) {
            return static_cast<float>(
                (static_cast<unsigned>(compare) & static_cast<unsigned>(bit)) != 0);
        };
        // A NaN is unequal to everything, and neither less nor greater.
        const auto unordered =
            static_cast<float>(compare == Compare::not_equal || compare == Compare::always);
        return select(reference < depth, result_if(Compare::less),
                      select(reference > depth, result_if(Compare::greater),
                             select(reference == depth, result_if(Compare::equal), unordered)));
    }
    static Value mix(const Value& a, const Value& b, const U& weight) {
        return fma(b - a, to_float(to_int(weight)) * 0x1p-16f, a);
    }
    static Color<Wave> finish(const Value& value) { return {value, 0, 0, 1}; }
};

}  // namespace quadrille::detail::sampling

// The three kinds of number that texels are filtered in. Each has
//
//     decode(texels)        as Values
//     weight(position)      the fraction in the low 8 bits, as a Weight; share(x) for a constant
//     mix(a, b, weight)     exactly a if the weight is 0, or if b equals a
//     finish(value)         what the shader sees
#pragma once

#include <functional>

#include "sampling/source.hpp"

namespace quadrille::detail::sampling {

/// For 8-bit unorm formats: fixed point, two channels to a lane, each its code times −128.
template <class Format, class W>
struct FixedPoint {
    using Value = Vec<U<W>, 2>;  ///< The even bytes, and the odd ones.
    using Weight = U<W>;
    Format format;

    template <std::size_t N>
    static Several<Value, N> decode(const Several<Words<W>, N>& texels) {
        return several<N>([&](std::size_t i) {
            return Value{U<W>::apply([](auto x) { return simd::widen_bytes<0>(x); }, texels[i][0]),
                         U<W>::apply([](auto x) { return simd::widen_bytes<1>(x); }, texels[i][0])};
        });
    }

    static Weight weight(const I<W>& position) {
        return U<W>::apply([](auto x) { return simd::low_byte_to_both_halves(x); },
                           to_uint(position));
    }
    static Weight share(float x) { return static_cast<std::uint32_t>(x * 32768) * 0x1'0001U; }

    static Value mix(const Value& a, const Value& b, const Weight& weight) {
        const auto mix_halves = [](auto x, auto y, auto w) { return simd::mix_halves(x, y, w); };
        return {U<W>::apply(mix_halves, a.x, b.x, weight),
                U<W>::apply(mix_halves, a.y, b.y, weight)};
    }

    [[nodiscard]] Color<W> finish(const Value& value) const {
        const auto channel = [&](std::size_t c) -> F<W> {
            const Channel stored = format.get().channels[c];
            if (stored.bits == 0) return c == 3 ? 1.0f : 0.0f;
            const U<W> halves = stored.offset % 16 == 0 ? value.x : value.y;
            return as_fraction<W, -128>(halves, stored.offset / 16);
        };
        return {channel(0), channel(1), channel(2), channel(3)};
    }
};

template <class W>
struct FloatWeights {
    using Weight = F<W>;

    static Weight weight(const I<W>& position) { return to_float(position & 255) * (1.0f / 256); }
    static Weight share(float x) { return x; }
};

template <class Format, class W>
struct FloatingPoint : FloatWeights<W> {
    using Value = Color<W>;
    Format format;

    template <std::size_t N>
    [[nodiscard]] Several<Value, N> decode(const Several<Words<W>, N>& texels) const {
        return several<N>([&](std::size_t i) { return decode_as(format, texels[i]); });
    }

    template <class V>
    static V mix(const V& a, const V& b, const Component<V>& weight) {
        // The select keeps an infinity with no weight from making a NaN.
        return select(weight > 0.0f, fma(b - a, weight, a), a);
    }
    static Color<W> finish(const Value& value) { return value; }
};

/// Each texel counts as 1 if `reference compare texel` holds, otherwise 0.
template <class Format, class W>
struct Comparison : FloatWeights<W> {
    using Value = F<W>;
    Format format;
    Compare compare;
    F<W> reference;

    Comparison(Format stored, Compare how, const F<W>& depth)
        : format{stored},
          compare{how},
          reference{stored.get().encoding == Encoding::unorm ? saturate(depth) : depth} {}

    template <std::size_t N>
    [[nodiscard]] Several<Value, N> decode(const Several<Words<W>, N>& texels) const {
        const auto depths =
            several<N>([&](std::size_t i) { return decode_as(format, texels[i]).x; });
        const auto each = [&](auto holds) {
            return several<N>([&](std::size_t i) { return to_float(holds(reference, depths[i])); });
        };
        switch (compare) {
            case Compare::less: return each(std::less{});
            case Compare::less_equal: return each(std::less_equal{});
            case Compare::greater: return each(std::greater{});
            case Compare::greater_equal: return each(std::greater_equal{});
            case Compare::equal: return each(std::equal_to{});
            case Compare::not_equal: return each(std::not_equal_to{});
            default:
                return several<N>(
                    [&](std::size_t /*i*/) { return Value{to_float(compare == Compare::always)}; });
        }
    }

    static Value mix(const Value& a, const Value& b, const F<W>& weight) {
        return fma(b - a, weight, a);
    }
    static Color<W> finish(const Value& value) { return {value, 0, 0, 1}; }
};

}  // namespace quadrille::detail::sampling

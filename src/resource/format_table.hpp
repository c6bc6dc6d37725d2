// Every texture format, described by where its channels lie and what their bits mean.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <quadrille/resource/format.hpp>

namespace quadrille::detail {

enum class Encoding : std::uint8_t {
    unorm,
    snorm,
    uint,
    sint,
    sfloat,
    ufloat,
    srgb,
    shared_exponent,
    boolean
};

struct Channel {
    std::uint8_t offset = 0;  ///< In bits. No channel straddles two 32-bit words.
    std::uint8_t bits = 0;    ///< 0 if it is absent.

    [[nodiscard]] constexpr std::size_t word() const { return offset / 32U; }
    [[nodiscard]] constexpr std::uint32_t shift() const { return offset % 32U; }
    [[nodiscard]] constexpr std::uint32_t max() const {
        return static_cast<std::uint32_t>((std::uint64_t{1} << bits) - 1);
    }
    constexpr bool operator==(const Channel&) const = default;
};

struct Packing {
    Encoding encoding = Encoding::unorm;
    std::uint8_t bytes = 0;
    std::array<Channel, 4> channels{};  ///< Red, green, blue and alpha.

    [[nodiscard]] constexpr std::size_t words() const { return (bytes + 3U) / 4U; }
    [[nodiscard]] constexpr std::size_t channel_count() const {
        return channels[3].bits != 0   ? 4
               : channels[2].bits != 0 ? 3
               : channels[1].bits != 0 ? 2
                                       : 1;
    }
    /// What shaders see.
    [[nodiscard]] constexpr ScalarType scalar() const {
        switch (encoding) {
            case Encoding::uint: return ScalarType::u32;
            case Encoding::sint: return ScalarType::i32;
            case Encoding::boolean: return ScalarType::boolean;
            default: return ScalarType::f32;
        }
    }
    constexpr bool operator==(const Packing&) const = default;
};

/// Channels of these widths, one after another from bit 0.
constexpr Packing packed(Encoding encoding, std::array<std::uint8_t, 4> bits) {
    Packing packing{encoding};
    unsigned offset = 0;
    for (std::size_t c = 0; c < 4 && bits[c] != 0; offset += bits[c++]) {
        packing.channels[c] = {static_cast<std::uint8_t>(offset), bits[c]};
    }
    packing.bytes = static_cast<std::uint8_t>((offset + 7) / 8);
    return packing;
}

constexpr Packing uniform(Encoding encoding, std::size_t channels, std::uint8_t bits) {
    std::array<std::uint8_t, 4> widths{};
    for (std::size_t c = 0; c < channels; ++c) widths[c] = bits;
    return packed(encoding, widths);
}

constexpr Packing bgra(Encoding encoding) {
    return {encoding, 4, {{{16, 8}, {8, 8}, {0, 8}, {24, 8}}}};
}

struct FormatInfo {
    std::string_view name;
    Packing packing;  ///< Of the colour, or else the depth, or else the stencil.
    bool has_depth = false;
    Channel stencil{};

    [[nodiscard]] constexpr bool has_stencil() const { return stencil.bits != 0; }
    [[nodiscard]] constexpr bool is_color() const { return !has_depth && !has_stencil(); }
    [[nodiscard]] constexpr Packing stencil_packing() const {
        return {Encoding::uint, packing.bytes, {stencil}};
    }
};

/// In the order of `Format`.
inline constexpr std::array<FormatInfo, format_count> format_table{{
    {"r8unorm", uniform(Encoding::unorm, 1, 8)},
    {"r8snorm", uniform(Encoding::snorm, 1, 8)},
    {"r8uint", uniform(Encoding::uint, 1, 8)},
    {"r8sint", uniform(Encoding::sint, 1, 8)},
    {"rg8unorm", uniform(Encoding::unorm, 2, 8)},
    {"rg8snorm", uniform(Encoding::snorm, 2, 8)},
    {"rg8uint", uniform(Encoding::uint, 2, 8)},
    {"rg8sint", uniform(Encoding::sint, 2, 8)},
    {"rgba8unorm", uniform(Encoding::unorm, 4, 8)},
    {"rgba8snorm", uniform(Encoding::snorm, 4, 8)},
    {"rgba8uint", uniform(Encoding::uint, 4, 8)},
    {"rgba8sint", uniform(Encoding::sint, 4, 8)},
    {"rgba8unorm_srgb", uniform(Encoding::srgb, 4, 8)},
    {"bgra8unorm", bgra(Encoding::unorm)},
    {"bgra8unorm_srgb", bgra(Encoding::srgb)},
    {"r16unorm", uniform(Encoding::unorm, 1, 16)},
    {"r16snorm", uniform(Encoding::snorm, 1, 16)},
    {"r16uint", uniform(Encoding::uint, 1, 16)},
    {"r16sint", uniform(Encoding::sint, 1, 16)},
    {"r16float", uniform(Encoding::sfloat, 1, 16)},
    {"rg16unorm", uniform(Encoding::unorm, 2, 16)},
    {"rg16snorm", uniform(Encoding::snorm, 2, 16)},
    {"rg16uint", uniform(Encoding::uint, 2, 16)},
    {"rg16sint", uniform(Encoding::sint, 2, 16)},
    {"rg16float", uniform(Encoding::sfloat, 2, 16)},
    {"rgba16unorm", uniform(Encoding::unorm, 4, 16)},
    {"rgba16snorm", uniform(Encoding::snorm, 4, 16)},
    {"rgba16uint", uniform(Encoding::uint, 4, 16)},
    {"rgba16sint", uniform(Encoding::sint, 4, 16)},
    {"rgba16float", uniform(Encoding::sfloat, 4, 16)},
    {"r32uint", uniform(Encoding::uint, 1, 32)},
    {"r32sint", uniform(Encoding::sint, 1, 32)},
    {"r32float", uniform(Encoding::sfloat, 1, 32)},
    {"rg32uint", uniform(Encoding::uint, 2, 32)},
    {"rg32sint", uniform(Encoding::sint, 2, 32)},
    {"rg32float", uniform(Encoding::sfloat, 2, 32)},
    {"rgba32uint", uniform(Encoding::uint, 4, 32)},
    {"rgba32sint", uniform(Encoding::sint, 4, 32)},
    {"rgba32float", uniform(Encoding::sfloat, 4, 32)},
    {"rgb10a2unorm", packed(Encoding::unorm, {10, 10, 10, 2})},
    {"rgb10a2uint", packed(Encoding::uint, {10, 10, 10, 2})},
    {"rg11b10ufloat", packed(Encoding::ufloat, {11, 11, 10})},
    {"rgb9e5ufloat", packed(Encoding::shared_exponent, {9, 9, 9})},
    {"stencil8", uniform(Encoding::uint, 1, 8), false, {0, 8}},
    {"depth16unorm", uniform(Encoding::unorm, 1, 16), true},
    {"depth24plus", {Encoding::unorm, 4, {{{0, 24}}}}, true},
    {"depth24plus_stencil8", {Encoding::unorm, 4, {{{0, 24}}}}, true, {24, 8}},
    {"depth32float", uniform(Encoding::sfloat, 1, 32), true},
    {"depth32float_stencil8", {Encoding::sfloat, 8, {{{0, 32}}}}, true, {32, 8}},
}};

constexpr const FormatInfo& info(Format format) {
    return format_table.at(static_cast<std::size_t>(format));
}

// Kernels are written once, for a packing that `Source::get()` supplies. For the commonest formats
// that is a constant, and the compiler strips the kernel down to what they need.

template <Format Known>
struct KnownPacking {
    static constexpr Packing value = info(Known).packing;
    static constexpr KnownPacking from(const Packing& /*actual*/) { return {}; }
    static constexpr const Packing& get() { return value; }
};

struct AnyPacking {
    Packing value;
    static constexpr AnyPacking from(const Packing& actual) { return {actual}; }
    [[nodiscard]] constexpr const Packing& get() const { return value; }
};

/// Calls `kernel` with the first of `Common` that has this packing, or else with `AnyPacking`.
template <Format... Common, class Kernel>
void with_packing(const Packing& packing, Kernel kernel) {
    if (!((packing == KnownPacking<Common>::value && (kernel(KnownPacking<Common>{}), true)) ||
          ...)) {
        kernel(AnyPacking{packing});
    }
}

}  // namespace quadrille::detail

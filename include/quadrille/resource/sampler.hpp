// How a texture is filtered.
#pragma once

#include <cstdint>
#include <string>

namespace quadrille {

enum class Filter : std::uint8_t { nearest, linear };
enum class Wrap : std::uint8_t { clamp, repeat, mirror };

/// Bit 0 passes "less", bit 1 "equal" and bit 2 "greater".
enum class Compare : std::uint8_t {
    never,
    less,
    equal,
    less_equal,
    greater,
    not_equal,
    greater_equal,
    always
};

struct SamplerDesc {
    std::string label{};  ///< Appears in errors.
    Filter min_filter = Filter::linear;
    Filter mag_filter = Filter::linear;
    Filter mip_filter = Filter::linear;
    Wrap wrap_u = Wrap::clamp;
    Wrap wrap_v = Wrap::clamp;
    Wrap wrap_w = Wrap::clamp;
    float min_lod = 0.0f;   ///< In mip levels; 0 is the largest image.
    float max_lod = 32.0f;  ///< Must be at least min_lod.
    std::uint32_t max_anisotropy =
        1;  ///< Above 1, all three filters must be linear. 16 at most is used.
};

namespace detail {

struct SamplerState {
    Filter min_filter = Filter::linear, mag_filter = Filter::linear, mip_filter = Filter::linear;
    Wrap wrap_u = Wrap::clamp, wrap_v = Wrap::clamp, wrap_w = Wrap::clamp;
    std::uint8_t max_anisotropy = 1;
    Compare compare = Compare::always;
    float min_lod = 0.0f, max_lod = 32.0f;
};

SamplerState validated(const SamplerDesc& desc, Compare compare);

}  // namespace detail

/// A small immutable value. The default is trilinear, clamped to the edge.
class Sampler {
public:
    Sampler() = default;
    explicit Sampler(const SamplerDesc& desc) : state_{detail::validated(desc, Compare::always)} {}

    [[nodiscard]] const detail::SamplerState& state() const { return state_; }

private:
    detail::SamplerState state_;
};

/// For shadow maps: filters the results of `reference compare texel`, each 0 or 1.
class ComparisonSampler {
public:
    explicit ComparisonSampler(Compare compare, const SamplerDesc& desc = {})
        : state_{detail::validated(desc, compare)} {}

    [[nodiscard]] const detail::SamplerState& state() const { return state_; }

private:
    detail::SamplerState state_;
};

}  // namespace quadrille

// The conformance corpus: named cases whose bytes must be the same everywhere.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <quadrille/resource/buffer.hpp>
#include <quadrille/resource/texture.hpp>

namespace quadrille::conformance {

/// Ways of asking for the same bytes.
struct Variant {
    bool wide = true;
    bool shade_after_visibility = true;
};

using Outputs = std::vector<AnyTexture>;

struct Case {
    std::string name;
    /// Makes new outputs each time. It is called under odd rounding modes, so any arithmetic on
    /// the inputs is done beforehand, when the case is made.
    std::function<Outputs(Variant)> run;
};

using Corpus = std::vector<Case>;

void add_maths_cases(Corpus& corpus);
void add_geometry_cases(Corpus& corpus);
void add_fragment_cases(Corpus& corpus);
void add_sampling_cases(Corpus& corpus);
void add_compute_cases(Corpus& corpus);

/// Of the texels of every output.
std::uint64_t hash_of(const Outputs& outputs);

inline constexpr std::uint32_t results_per_row = 64;

/// A buffer of results as an image. It must hold whole rows.
AnyTexture as_image(const AnyBuffer& results, Format format);

/// An empty texture, read by shaders as whatever its format holds.
AnyTexture make_texture(const TextureDesc& desc, bool multisampled = false);

/// What shaders read from a format.
enum class Reads : std::uint8_t { floats, uints, ints };
Reads reads_of(Format format);

std::vector<Format> color_formats();
std::vector<Format> depth_formats();

}  // namespace quadrille::conformance

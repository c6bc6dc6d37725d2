// From clip space to the screen's fixed-point grid, and what can be told from the positions there.
#pragma once

#include <array>
#include <cstdint>

#include "geometry/chunk.hpp"
#include "simd/movement.hpp"

namespace quadrille::detail {

/// Triangles are cut at these lines far outside the largest target, not at the viewport. Within
/// them a coordinate has 23 bits, so differences are exact as floats and edge steps fit in 32 bits.
inline constexpr float guard_band_min = -8192, guard_band_max = 24575;

/// One bit for each plane that a vertex is outside. The first eight lie in the low byte of a shaded
/// vertex's x, and those of the clip distances in the low byte of its y.
enum ClipCode : std::uint32_t {
    beyond_near = 1,
    beyond_far = 2,
    beyond_left = 4,
    beyond_right = 8,
    beyond_bottom = 16,
    beyond_top = 32,
    behind_eye = 64,
    not_finite = 128,
};

/// The largest 1/w that is stored. It leaves room for interpolation's products.
inline constexpr float max_inverse_w = 0x1p100f;

struct ScreenMapping {
    ScreenMapping(const Viewport& v, const PipelineData& pipeline)
        : scale{128 * v.width, -128 * v.height, v.max_depth - v.min_depth},
          offset{256 * v.x + 128 * v.width, 256 * v.y + 128 * v.height, v.min_depth},
          clips_depth{!pipeline.desc.unclipped_depth} {
        // A point is dropped if its centre is outside the view, and an empty viewport has no band.
        if (pipeline.rasterized == PrimitiveKind::point || v.width < 1.0f / 256 ||
            v.height < 1.0f / 256)
            return;
        left = (256 * guard_band_min - offset.x) / scale.x;
        right = (256 * guard_band_max - offset.x) / scale.x;
        bottom = (256 * guard_band_max - offset.y) / scale.y;
        top = (256 * guard_band_min - offset.y) / scale.y;
    }

    Vec3 scale, offset;  ///< From NDC to 1/256 pixels and depth.
    bool clips_depth;
    float left = -1, right = 1, bottom = -1, top = 1;  ///< In NDC.
};

/// The three corners of 16 primitives, in 1/256 pixels.
struct Corners {
    Several<Ints, 3> x, y;
};

/// The first two words of each lane's `ScreenPosition`, from its offset in `vertices`.
inline Several<Uints, 2> load_screen_xy(const std::uint32_t* vertices, const Uints& offsets) {
    const Spilled offset{offsets};
    return load_pairs([&](std::size_t lane) { return vertices + offset[lane]; });
}

/// a·b − c·d for integers below 2^24, with the right sign and to 2 ULP however much cancels
/// (Kahan).
inline Floats difference_of_products(const Floats& a, const Floats& b, const Floats& c,
                                     const Floats& d) {
    const Floats rounded = c * d;
    return fma(a, b, -rounded) + fma(-c, d, rounded);
}

/// Twice the area: positive if the corners run anticlockwise in the image.
inline Floats signed_area(const Corners& c) {
    return difference_of_products(to_float(c.x[2] - c.x[0]), to_float(c.y[1] - c.y[0]),
                                  to_float(c.x[1] - c.x[0]), to_float(c.y[2] - c.y[0]));
}

struct PixelBounds {
    Ints min_x, min_y, max_x, max_y;

    [[nodiscard]] Mask has_pixels() const { return min_x <= max_x && min_y <= max_y; }
};

/// The pixels within `limit` that have a sample inside the primitive's bounding box.
inline PixelBounds pixel_bounds(PrimitiveKind kind, std::uint32_t samples, const Corners& c,
                                const PixelRect& limit) {
    // A triangle covers no sample on its right or bottom edge. A line reaches half a pixel beyond
    // its ends, and a point on a pixel's border belongs to the one above or to the left.
    const std::int32_t reach = samples == 1 ? 0 : 96;
    const std::int32_t before = kind == PrimitiveKind::triangle ? 127 - reach
                                : kind == PrimitiveKind::line   ? -129
                                                                : -1;
    const std::int32_t after = kind == PrimitiveKind::triangle ? reach - 129
                               : kind == PrimitiveKind::line   ? 128
                                                               : -1;
    const auto extreme = [kind](const Several<Ints, 3>& v, auto pick) {
        return pick(pick(v[0], v[1]), kind == PrimitiveKind::triangle ? v[2] : v[0]);
    };
    const auto least = [](const Ints& a, const Ints& b) { return min(a, b); };
    const auto most = [](const Ints& a, const Ints& b) { return max(a, b); };
    return {max((extreme(c.x, least) + before) >> 8, limit.min_x),
            max((extreme(c.y, least) + before) >> 8, limit.min_y),
            min((extreme(c.x, most) + after) >> 8, limit.max_x),
            min((extreme(c.y, most) + after) >> 8, limit.max_y)};
}

}  // namespace quadrille::detail

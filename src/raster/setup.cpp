#include "raster/setup.hpp"

#include "raster/edges.hpp"
#include "simd/movement.hpp"

namespace quadrille::detail {
namespace {

/// Which primitives of the group miss the tile, and which fill it.
struct Reach {
    Mask misses = false, fills = true;
    Ints step_bits{};  ///< The sizes of their steps, combined.
};

/// An edge function needs 47 bits. Pixels are 256 apart, so only its floor after dividing by 256
/// matters, and beyond ±2^30 that cannot change sign within a tile. A float gives the top bits of
/// this value, and wrapping integer arithmetic gives exactly what the float lost.
template <std::size_t Samples>
void set_edge(const HalfPlane& plane, Setup::Edge& edge, std::size_t first, Reach& reach) {
    const Ints& a = plane.normal_x;
    const Ints& b = plane.normal_y;
    const Ints dx = 128 - plane.x;
    const Ints dy = 128 - plane.y;
    const Floats estimate =
        (to_float(a) * to_float(dx) + to_float(b) * to_float(dy)) * (1.0f / 256);
    const Ints coarse = nearest_int(clamp(estimate, -0x1p30f, 0x1p30f));
    // The values are integers, so subtracting one turns "> 0" into ">= 0".
    const Ints rest = a * dx + b * dy - (coarse << 8) - to_int(!plane.inclusive);

    Ints best = INT32_MIN;
    Ints worst = INT32_MAX;
    QUADRILLE_UNROLL
    for (std::size_t sample = 0; sample < Samples; ++sample) {
        const IVec2 offset = sample_position(Samples, sample) - 128;
        const Ints value = coarse + ((rest + a * offset.x + b * offset.y) >> 8);
        store_lanes(&edge.at_origin[sample][first], value);
        best = sample == 0 ? value : max(best, value);
        worst = sample == 0 ? value : min(worst, value);
    }
    const Ints rising = max(a, 0) + max(b, 0);
    store_lanes(&edge.step_x[first], a);
    store_lanes(&edge.step_y[first], b);
    store_lanes(&edge.short_steps[first], (a & 0xffff) | b << 16);
    reach.step_bits |= abs(a) | abs(b);
    store_lanes(&edge.best_in_block[first], best + rising * 3);
    reach.misses |= best + rising * (tile_size - 1) < 0;
    reach.fills &= worst + (a + b - rising) * (tile_size - 1) >= 0;
}

/// How the weights of corners 1 and 2 change along x and y, each times `scale`.
struct Gradients {
    Vec<Floats, 2> first, second;
    Floats scale;

    /// The slopes of a value with these differences from corner 0.
    [[nodiscard]] Vec<Floats, 2> slopes_of(const Floats& to_first, const Floats& to_second) const {
        return Vec<Floats, 2>{difference_of_products(to_first, first.x, -to_second, second.x),
                              difference_of_products(to_first, first.y, -to_second, second.y)} *
               scale;
    }
};

template <PrimitiveKind Kind>
Gradients gradients_of(const Corners& c, const Floats& area) {
    const auto side = [&](std::size_t k) {
        return Vec<Floats, 2>{to_float(c.x[k] - c.x[0]), to_float(c.y[k] - c.y[0])};
    };
    if constexpr (Kind == PrimitiveKind::triangle) {
        return {{-side(2).y, side(2).x}, {side(1).y, -side(1).x}, 256.0f / area};
    } else if constexpr (Kind == PrimitiveKind::line) {
        return {side(1), {}, 256.0f / fma(side(1).y, side(1).y, side(1).x * side(1).x)};
    } else {
        return {};
    }
}

Floats depth_bias(const DepthState& depth, const Packing& format, const Several<Floats, 3>& z,
                  const Vec<Floats, 2>& slopes) {
    // The smallest step: fixed for unorm, and for floats the last place of the largest depth.
    const Floats largest = max(max(abs(z[0]), abs(z[1])), abs(z[2]));
    const Floats step =
        format.encoding == Encoding::sfloat
            ? bitcast<float>(bitcast<std::uint32_t>(largest) & 0x7f80'0000U) * 0x1p-23f
            : 1.0f / static_cast<float>(format.channels[0].max());
    Floats bias = step * static_cast<float>(depth.bias);
    if (depth.bias_slope_scale != 0)
        bias = fma(max(abs(slopes.x), abs(slopes.y)), depth.bias_slope_scale, bias);
    return depth.bias_clamp > 0   ? min(bias, depth.bias_clamp)
           : depth.bias_clamp < 0 ? max(bias, depth.bias_clamp)
                                  : bias;
}

template <PrimitiveKind Kind, std::size_t Samples>
auto edges_of(const Corners& c, const Floats& area) {
    if constexpr (Kind == PrimitiveKind::triangle) {
        return triangle_edges(c, area < 0.0f);
    } else if constexpr (Kind == PrimitiveKind::point) {
        return point_edges(c);
    } else {
        return Samples == 1 ? diamond_edges(c) : rectangle_edges(c);
    }
}

template <PrimitiveKind Kind, std::size_t Samples>
[[gnu::noinline, gnu::flatten]] void set_up_group(const Tile& tile, const Framebuffer& framebuffer,
                                                  const DrawState& state, Interpolant* primitives,
                                                  std::size_t first, Setup& setup) {
    const IVec2 origin = to_int(UVec2{tile.x, tile.y});
    Corners c;
    Several<Floats, 3> z;
    Several<Floats, 3> inverse_w;
    QUADRILLE_UNROLL
    for (std::size_t k = 0; k < 3; ++k) {
        const std::size_t corner = k <= static_cast<std::size_t>(Kind) ? k : 0;
        const Words<> position =
            load_records([&](std::size_t lane) { return primitives[lane].corners[corner]; });
        c.x[k] = (to_int(position[0]) >> 8) - 256 * origin.x;
        c.y[k] = (to_int(position[1]) >> 8) - 256 * origin.y;
        z[k] = bitcast<float>(position[2]);
        inverse_w[k] = bitcast<float>(position[3]);
    }

    const Floats area = signed_area(c);
    const auto edges = edges_of<Kind, Samples>(c, area);
    Reach reach;
    QUADRILLE_UNROLL
    for (std::size_t e = 0; e < (Kind == PrimitiveKind::triangle ? 3 : 4); ++e)
        set_edge<Samples>(edges[e], setup.edges[e], first, reach);
    setup.fills_tile |= to_bits(reach.fills) << first;
    setup.steps_are_short &= to_bits(reach.step_bits > INT16_MAX) == 0;

    const PixelRect& limit = state.outer_bounds;
    constexpr std::int32_t last = tile_size - 1;
    const PixelBounds box = pixel_bounds(
        Kind, Samples, c,
        {std::max(limit.min_x - origin.x, 0), std::max(limit.min_y - origin.y, 0),
         std::min(limit.max_x - origin.x, last), std::min(limit.max_y - origin.y, last)});
    const Ints columns = (box.max_x >> 2) - (box.min_x >> 2) + 1;
    const Mask reaches = box.has_pixels() && !reach.misses;
    store_lanes(&setup.first_block[first],
                select(reaches, (box.min_y >> 2) * blocks_across + (box.min_x >> 2), 0));
    store_lanes(&setup.block_columns[first], select(reaches, columns, 1));
    store_lanes(&setup.block_count[first],
                select(reaches, columns * ((box.max_y >> 2) - (box.min_y >> 2) + 1), 0));

    const Gradients gradients = gradients_of<Kind>(c, area);
    const Vec<Floats, 2> anchor = to_float(Vec<Ints, 2>{c.x[0], c.y[0]} - 128) * (1.0f / 256);
    // Unclipped depths can be huge. Scaling them down for the products keeps those finite.
    const Vec<Floats, 2> z_slopes =
        gradients.slopes_of((z[1] - z[0]) * 0x1p-24f, (z[2] - z[0]) * 0x1p-24f) * 0x1p24f;
    const DepthState& depth = state.pipeline->desc.depth;
    const bool biased = (depth.bias != 0 || depth.bias_slope_scale != 0) && framebuffer.has_depth();
    const Floats anchor_z =
        biased ? z[0] + depth_bias(depth, framebuffer.depth_stencil->packing, z, z_slopes) : z[0];
    store_lanes(&setup.x[first], anchor.x);
    store_lanes(&setup.y[first], anchor.y);
    store_lanes(&setup.z[first], anchor_z);
    store_lanes(&setup.z_step_x[first], z_slopes.x);
    store_lanes(&setup.z_step_y[first], z_slopes.y);
    if (state.shading == Shading::never) return;

    setup.has_perspective |=
        to_bits(inverse_w[0] != 1.0f || inverse_w[1] != 1.0f || inverse_w[2] != 1.0f) != 0;

    const auto store = [&](std::array<float, 4> Interpolant::*field, const Vec<Floats, 4>& value) {
        const auto bits = bitcast<std::uint32_t>(value);
        store_records({bits.x, bits.y, bits.z, bits.w},
                      [&](std::size_t lane) { return &(primitives[lane].*field); });
    };
    const Vec<Floats, 2> first_weight = gradients.first * gradients.scale;
    const Vec<Floats, 2> second_weight = gradients.second * gradients.scale;
    store(&Interpolant::anchor, {anchor, anchor_z, inverse_w[0]});
    store(&Interpolant::slopes, {z_slopes, gradients.slopes_of(inverse_w[1] - inverse_w[0],
                                                               inverse_w[2] - inverse_w[0])});
    store(&Interpolant::weights_over_w,
          {first_weight * inverse_w[1], second_weight * inverse_w[2]});
    if (state.pipeline->has_linear) store(&Interpolant::weights, {first_weight, second_weight});
}

template <std::size_t Samples>
auto choose_kernel(PrimitiveKind kind) {
    return kind == PrimitiveKind::triangle ? set_up_group<PrimitiveKind::triangle, Samples>
           : kind == PrimitiveKind::line   ? set_up_group<PrimitiveKind::line, Samples>
                                           : set_up_group<PrimitiveKind::point, Samples>;
}

}  // namespace

void set_up(const Tile& tile, const Framebuffer& framebuffer, const DrawState& state,
            Interpolant* primitives, std::size_t count, Setup& setup) {
    for (std::size_t spare = count; spare % Group::size != 0; ++spare)
        primitives[spare].corners = primitives[0].corners;
    const PrimitiveKind kind = state.pipeline->rasterized;
    const auto kernel = tile.samples == 1 ? choose_kernel<1>(kind) : choose_kernel<4>(kind);
    setup.fills_tile = 0;
    setup.has_perspective = false;
    setup.steps_are_short = true;
    for (std::size_t first = 0; first < count; first += Group::size)
        kernel(tile, framebuffer, state, primitives + first, first, setup);
}

}  // namespace quadrille::detail

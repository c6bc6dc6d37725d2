#include "inspect/measurements.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>

#include "inspect/lockstep.hpp"
#include "inspect/outline.hpp"

namespace quadrille::detail {
namespace {

constexpr float nothing = std::numeric_limits<float>::quiet_NaN();

template <class Measure>
std::vector<float> each_pixel(const PassRecord& pass, Measure of_pixel) {
    std::vector<float> values(pass.pixels.size());
    std::ranges::transform(pass.pixels, values.begin(), of_pixel);
    return values;
}

/// Calls `visit(pixel, lane)` for the part of a block that is in the target.
template <class Visit>
void each_lane(const PassRecord& pass, const PixelRegion& block, Visit visit) {
    for (std::uint32_t y = block.y; y < std::min(block.y + block.height, pass.height); ++y) {
        for (std::uint32_t x = block.x; x < std::min(block.x + block.width, pass.width); ++x) {
            visit(std::size_t{y} * pass.width + x, lane_at(block, x, y));
        }
    }
}

void paint(const PassRecord& pass, const WarpRecord& warp, LaneMask lanes,
           std::vector<float>& values) {
    const float value = warp.divergence == Divergence::not_recorded
                            ? nothing
                            : static_cast<float>(warp.cost.idle_share());
    each_lane(pass, warp.block, [&](std::size_t pixel, LaneMask lane) {
        if ((lanes & lane) != 0) values[pixel] = value;
    });
}

/// Beyond the detail only each pixel's visible fragment is known, so warps are made of those.
void paint_visible_fragments(const PassRecord& pass, WarpSize size, std::vector<float>& values) {
    std::map<std::uint32_t, Lockstep> locksteps;
    std::map<std::uint32_t, LaneMask> lanes_of_draw;
    WarpRecord warp{.block = warp_block(size, 0, 0)};
    for (; warp.block.y < pass.height; warp.block.y += warp.block.height) {
        for (warp.block.x = 0; warp.block.x < pass.width; warp.block.x += warp.block.width) {
            lanes_of_draw.clear();
            each_lane(pass, warp.block, [&](std::size_t index, LaneMask lane) {
                const PixelSummary& pixel = pass.pixels[index];
                if (pixel.draw == no_index || pass.draws[pixel.draw].steps.empty()) return;
                Lockstep& lockstep =
                    locksteps.try_emplace(pixel.draw, pass.draws[pixel.draw]).first->second;
                lockstep.add_lane(lane, pixel.path);
                lanes_of_draw[pixel.draw] |= lane;
            });
            for (const auto& [draw, lanes] : lanes_of_draw) {
                locksteps.at(draw).finish(warp);
                paint(pass, warp, lanes, values);
            }
        }
    }
}

/// A warp's fragments, less those at pixels that show another fragment.
LaneMask lanes_on_top(const PassRecord& pass, const WarpRecord& warp) {
    LaneMask lanes = 0;
    for (const std::uint32_t index : warp.quads) {
        const QuadRecord& quad = pass.quads[index];
        for (std::uint32_t i = 0; i < quad.lanes.size(); ++i) {
            if (quad.lanes[i].is_helper()) continue;
            const std::uint32_t x = quad.x + i % 2;
            const std::uint32_t y = quad.y + i / 2;
            const PixelSummary& pixel = pass.pixels[std::size_t{y} * pass.width + x];
            const bool is_visible = pixel.draw == quad.draw && pixel.primitive == quad.primitive;
            if (is_visible || pixel.draw == no_index) lanes |= lane_at(warp.block, x, y);
        }
    }
    return lanes;
}

std::vector<float> divergence(const PassRecord& pass, WarpSize size) {
    std::vector<float> values(pass.pixels.size(), nothing);
    const auto has_steps = [](const DrawRecord& draw) { return !draw.steps.empty(); };
    if (std::ranges::none_of(pass.draws, has_steps)) return values;
    paint_visible_fragments(pass, size, values);
    for (const WarpRecord& warp : warps(pass, size)) {
        paint(pass, warp, lanes_on_top(pass, warp), values);
    }
    return values;
}

std::vector<float> depth(const PassRecord& pass) {
    std::vector<float> values(pass.pixels.size(), nothing);
    const AttachmentRecord& last = pass.attachments.back();
    if (!last.is_depth || last.format == Format::stencil8) return values;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const bool untouched = last.is_cleared && last.after[i] == last.before[i];
        if (!untouched) values[i] = std::bit_cast<float>(last.after[i]);
    }
    return values;
}

std::vector<float> triangle_size(const PassRecord& pass) {
    const PrimitiveRecord* previous = nullptr;
    float area = nothing;
    return each_pixel(pass, [&](const PixelSummary& pixel) {
        if (pixel.draw == no_index) return nothing;
        const DrawRecord& draw = pass.draws[pixel.draw];
        const PrimitiveRecord& primitive = draw.primitives[pixel.primitive];
        if (primitive.vertices[2] == no_index) return nothing;
        if (&primitive != previous) area = static_cast<float>(area_of(outline_of(draw, primitive)));
        previous = &primitive;
        return area;
    });
}

float helper_share(const PixelSummary& pixel) {
    const std::uint32_t lanes = pixel.helpers + pixel.fragments;
    return lanes == 0 ? nothing : static_cast<float>(pixel.helpers) / static_cast<float>(lanes);
}

}  // namespace

std::vector<float> measure(const PassRecord& pass, OverlayKind kind, WarpSize size) {
    switch (kind) {
        case OverlayKind::overdraw:
            return each_pixel(pass, [](const PixelSummary& pixel) {
                return static_cast<float>(pixel.fragments);
            });
        case OverlayKind::helper_waste: return each_pixel(pass, helper_share);
        case OverlayKind::divergence: return divergence(pass, size);
        case OverlayKind::mip_level: return each_pixel(pass, &PixelSummary::level);
        case OverlayKind::depth: return depth(pass);
        case OverlayKind::triangle_size: break;
    }
    return triangle_size(pass);
}

}  // namespace quadrille::detail

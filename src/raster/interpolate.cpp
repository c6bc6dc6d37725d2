#include "raster/interpolate.hpp"

namespace quadrille::detail {
namespace {

using Offset2 = Vec<Floats, 2>;

/// The weights of corners 1 and 2, from their slopes and the offset from corner 0.
Offset2 weights_at(const Vec<Floats, 4>& slopes, const Offset2& offset) {
    return {fma(offset.y, slopes.y, offset.x * slopes.x),
            fma(offset.y, slopes.w, offset.x * slopes.z)};
}

/// From each pixel's centre to its centroid: the centre if every sample is covered, and otherwise
/// the first that is (Direct3D 11.3, 3.5.5).
Offset2 centroid_offset(Coverage coverage, std::uint32_t sample_mask) {
    const std::uint32_t enabled = sample_mask & 15U;
    Offset2 offset = enabled == 15 || enabled == 0 ? Vec2{} : sample_offset(4, lowest_of(enabled));
    LaneBits all = every_lane<Group>;
    for (std::size_t sample = 4; sample-- > 0; all &= lanes_of(coverage, sample)) {
        offset =
            select(from_bits<Group>(lanes_of(coverage, sample)), sample_offset(4, sample), offset);
    }
    return select(from_bits<Group>(all), 0.0f, offset);
}

/// Each variable is `f0 + w1·(f1 − f0) + w2·(f2 − f0)`, which is exact if all three corners agree.
template <class Site>
void interpolate_packet(const Site& site, const Packet& packet, std::size_t word,
                        const Offset2& weights, std::uint32_t* lanes) {
    const auto corner = [&](std::size_t k) {
        return bitcast<float>(
            site.fetch([&](const Interpolant& primitive) { return primitive.corners[k] + word; }));
    };
    const auto for_each_variable = [&](auto value_of) {
        const auto put = [&](auto k) {
            store_lanes(lanes + packet.rows[k] * (sizeof(Row) / 4), value_of(k));
        };
        put(std::integral_constant<std::size_t, 0>{});
        if (packet.count > 1) put(std::integral_constant<std::size_t, 1>{});
        if (packet.count > 2) put(std::integral_constant<std::size_t, 2>{});
        if (packet.count > 3) put(std::integral_constant<std::size_t, 3>{});
    };
    const Floats last = corner(2);
    if (packet.interpolation == Interpolation::flat)
        return for_each_variable([&](auto k) { return word_of_quads<k>(last); });
    const Floats base = corner(0);
    const Floats to_first = corner(1) - base;
    const Floats to_second = last - base;
    for_each_variable([&](auto k) {
        return fma(weights.y, word_of_quads<k>(to_second),
                   fma(weights.x, word_of_quads<k>(to_first), word_of_quads<k>(base)));
    });
}

/// `Ordinary` promises that everything is flat, or has perspective and is taken at the centre.
template <bool Ordinary>
[[gnu::noinline, gnu::flatten]] void fill_inputs(const Tile& tile, const FragmentBatch& batch,
                                                 std::optional<std::size_t> sample, Row* rows) {
    const PipelineData& pipeline = *batch.draw->state->pipeline;
    const std::span<const Packet> packets = pipeline.packets;
    const Vec2 to_sample = Ordinary || !sample ? Vec2{} : sample_offset(tile.samples, *sample);
    const Vec2 first_position = to_float(UVec2{tile.x, tile.y}) + 0.5f + to_sample;

    for_each_site(batch, [&](std::size_t group, const auto& site) {
        const std::size_t lane = group * Group::size;
        const Offset2 pixel = to_float(site.pixels());
        const Vec<Floats, 4> anchor = fetch_constants(site, &Interpolant::anchor);
        const Vec<Floats, 4> slopes = fetch_constants(site, &Interpolant::slopes);
        const auto inverse_w_at = [&](const Offset2& offset) {
            return depth_at(anchor.w, slopes.z, slopes.w, offset);
        };
        const auto perspective_at = [&](const Offset2& offset) {
            return weights_at(fetch_constants(site, &Interpolant::weights_over_w), offset) *
                   (1.0f / inverse_w_at(offset));
        };

        const Offset2 centre = pixel - anchor.xy();
        const Offset2 own = Ordinary ? centre : centre + to_sample;
        Offset2 weights = Ordinary ? perspective_at(centre) : Offset2{};
        store_lanes(&rows[0][lane], pixel.x + first_position.x);
        store_lanes(&rows[1][lane], pixel.y + first_position.y);
        store_lanes(&rows[2][lane], depth_at(anchor.z, slopes.x, slopes.y, own));
        store_lanes(&rows[3][lane], inverse_w_at(own));

        std::size_t word = 4;
        for (const Packet& packet : packets) {
            if constexpr (!Ordinary) {
                const bool centroid =
                    packet.location == Location::centroid && tile.samples > 1 && !sample;
                const Offset2 at = centroid ? centre + centroid_offset(batch.coverage[group],
                                                                       pipeline.desc.sample_mask)
                                   : packet.location == Location::centre ? centre
                                                                         : own;
                if (packet.interpolation == Interpolation::linear)
                    weights = weights_at(fetch_constants(site, &Interpolant::weights), at);
                if (packet.interpolation == Interpolation::perspective)
                    weights = perspective_at(at);
            }
            interpolate_packet(site, packet, std::exchange(word, word + 4), weights,
                               &rows[0][lane]);
        }
    });
}

[[gnu::noinline, gnu::flatten]] void fill_builtins(const FragmentBatch& batch, std::size_t sample,
                                                   ShaderBatch& rows) {
    for_each_site(batch, [&](std::size_t group, const auto& site) {
        const auto put = [&](Tag tag, const Uints& value) {
            store_lanes(&rows.builtin(tag)[group * Group::size], value);
        };
        const Identity identity = fetch_identity(site);
        put(Tag::primitive_index, identity.primitive_index);
        put(Tag::front_facing, to_uint(identity.front_facing));
        put(Tag::sample_index, sample);
        Uints mask;
        QUADRILLE_UNROLL
        for (std::uint32_t s = 0; s < 4; ++s)
            mask |= select(from_bits<Group>(lanes_of(batch.coverage[group], s)), 1U << s, 0U);
        put(Tag::sample_mask, mask);
    });
}

/// Integers and bools are flat, so theirs come out as zero.
[[gnu::noinline, gnu::flatten]] void fill_derivatives(Layout inputs, std::size_t groups,
                                                      Row* rows) {
    for (std::size_t row = 0; row < inputs.size(); ++row) {
        for (std::size_t lane = 0; lane < groups * Group::size; lane += Group::size) {
            const Floats value =
                inputs[row].type == ScalarType::f32 ? load_floats(&rows[row][lane]) : 0;
            store_lanes(&rows[inputs.size() + row][lane],
                        word_of_quads<1>(value) - word_of_quads<0>(value));
            store_lanes(&rows[2 * inputs.size() + row][lane],
                        word_of_quads<2>(value) - word_of_quads<0>(value));
        }
    }
}

}  // namespace

void interpolate(const Tile& tile, const FragmentBatch& batch, std::optional<std::size_t> sample,
                 ShaderBatch& rows) {
    const PipelineData& pipeline = *batch.draw->state->pipeline;
    const Shader& shader = pipeline.fragment;
    const bool ordinary =
        !pipeline.has_linear && (tile.samples == 1 || (!pipeline.has_centroid && !sample));
    if (!shader.inputs.empty())
        (ordinary ? fill_inputs<true> : fill_inputs<false>)(tile, batch, sample, rows.inputs());
    if (shader.builtins != TagSet{}) fill_builtins(batch, sample.value_or(0), rows);
    if (shader.takes_derivatives) fill_derivatives(shader.inputs, batch.groups, rows.inputs());
}

}  // namespace quadrille::detail

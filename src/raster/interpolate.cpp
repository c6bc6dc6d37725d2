// Each step is a short loop of its own over the batch. A CPU overlaps the turns of those far better
// than the turns of one long loop.
#include "raster/interpolate.hpp"

namespace quadrille::detail {
namespace {

using Floats2 = Vec<Floats, 2>;

void store_weights(WeightRows& rows, std::size_t group, const Floats2& weights) {
    store_lanes(&rows[0][group * Group::size], weights.x);
    store_lanes(&rows[1][group * Group::size], weights.y);
}

/// From the weights' slopes and the offset from corner 0.
Floats2 weights_at(const Vec<Floats, 4>& slopes, const Floats2& offset) {
    return {fma(offset.y, slopes.y, offset.x * slopes.x),
            fma(offset.y, slopes.w, offset.x * slopes.z)};
}

/// From each pixel's centre to its centroid: the centre if every sample is covered, and otherwise
/// the first that is (Direct3D 11.3, 3.5.5).
Floats2 centroid_offset(const FragmentBatch& batch, std::size_t group) {
    const std::uint32_t enabled = batch.draw->state->pipeline->desc.sample_mask & 15U;
    Floats2 offset = enabled == 15 || enabled == 0 ? Vec2{} : sample_offset(4, lowest_of(enabled));
    LaneBits all = every_lane<Group>;
    repeat<4>([&](std::size_t i) {
        const LaneBits covered = batch.coverage[3 - i][group];
        offset = select(from_bits<Group>(covered), sample_offset(4, 3 - i), offset);
        all &= covered;
    });
    return select(from_bits<Group>(all), 0.0f, offset);
}

template <bool DividesByW, bool AtCentre>
[[gnu::noinline, gnu::flatten]] void fill_weights(const FragmentBatch& batch,
                                                  std::array<float, 4> Interpolant::*field,
                                                  const std::optional<Vec2>& from_centre,
                                                  WeightRows& rows) {
    for_each_run(batch, [&](const auto& owners) {
        const Vec<Floats, 4> anchor = fetch_constants(owners, &Interpolant::anchor);
        const Vec<Floats, 4> slopes = fetch_constants(owners, &Interpolant::slopes);
        const Vec<Floats, 4> weight_slopes = fetch_constants(owners, field);
        return [=, &batch, &rows](std::size_t group, const auto& site) {
            const Floats2 centre = site.pixels() - anchor.xy();
            const Floats2 offset =
                AtCentre ? centre
                         : centre + (from_centre ? *from_centre : centroid_offset(batch, group));
            const Floats2 weights = weights_at(weight_slopes, offset);
            store_weights(rows, group,
                          DividesByW
                              ? weights * (1.0f / depth_at(anchor.w, slopes.z, slopes.w, offset))
                              : weights);
        };
    });
}

/// With one sample, every location is the centre. Per sample, the centroid is that sample.
void fill_weights_for(const Packet& packet, std::size_t samples, const FragmentBatch& batch,
                      const std::optional<std::size_t>& sample, WeightRows& rows) {
    const bool perspective = packet.interpolation == Interpolation::perspective;
    const auto field = perspective ? &Interpolant::weights_over_w : &Interpolant::weights;
    const bool divides = perspective && batch.has_perspective;
    if (packet.location == Location::centre || samples == 1) {
        return (divides ? fill_weights<true, true> : fill_weights<false, true>)(batch, field,
                                                                                std::nullopt, rows);
    }
    (divides ? fill_weights<true, false>
             : fill_weights<false, false>)(batch, field,
                                           sample ? std::optional{sample_offset(samples, *sample)}
                                                  : std::nullopt,
                                           rows);
}

/// Each variable is `f0 + w1·(f1 − f0) + w2·(f2 − f0)`, which is exact if all three corners agree.
template <std::size_t Count, bool IsFlat>
[[gnu::noinline, gnu::flatten]] void fill_packet(const FragmentBatch& batch, const Packet& packet,
                                                 std::size_t word, const WeightRows& weights,
                                                 Row* rows) {
    const auto out = several<Count>([&](std::size_t k) { return rows[packet.rows[k]].data(); });
    for_each_run(batch, [&](const auto& owners) {
        const auto corner = [&](std::size_t k) {
            return bitcast<float>(owners.fetch(
                [&](const Interpolant& primitive) { return primitive.corners[k] + word; }));
        };
        const Floats last = corner(2);
        const Floats first = IsFlat ? last : corner(0);
        const Vec<Floats, 4> base = spread_words(first);
        const Vec<Floats, 4> to_second = spread_words(corner(1) - first);
        const Vec<Floats, 4> to_last = spread_words(last - first);
        return [=, &weights](std::size_t group, const auto& /*site*/) {
            const std::size_t lane = group * Group::size;
            const Vec<Floats, 4> values =
                IsFlat ? base
                       : fma(to_last, load_floats(&weights[1][lane]),
                             fma(to_second, load_floats(&weights[0][lane]), base));
            repeat<Count>([&](std::size_t k) { store_lanes(out[k] + lane, values[k]); });
        };
    });
}

template <bool IsFlat>
constexpr std::array packet_kernels{fill_packet<1, IsFlat>, fill_packet<2, IsFlat>,
                                    fill_packet<3, IsFlat>, fill_packet<4, IsFlat>};

/// Packets that are interpolated alike are adjacent, and share their weights.
void fill_variables(const Tile& tile, const FragmentBatch& batch,
                    const std::optional<std::size_t>& sample, Row* rows) {
    WeightRows weights;
    const Packet* previous = nullptr;
    std::size_t word = 0;
    for (const Packet& packet : batch.draw->state->pipeline->packets) {
        const bool flat = packet.interpolation == Interpolation::flat;
        if (!flat && (previous == nullptr || previous->interpolation != packet.interpolation ||
                      previous->location != packet.location)) {
            fill_weights_for(packet, tile.samples, batch, sample, weights);
        }
        previous = &packet;
        (flat ? packet_kernels<true> : packet_kernels<false>)[packet.count - 1U](
            batch, packet, word += 4, weights, rows);
    }
}

[[gnu::noinline, gnu::flatten]] void fill_builtins(const FragmentBatch& batch, std::size_t sample,
                                                   ShaderBatch& rows) {
    for_each_run(batch, [&](const auto& owners) {
        return [&, identity = fetch_identity(owners)](std::size_t group, const auto& /*site*/) {
            const auto put = [&](Tag tag, const Uints& value) {
                store_lanes(&rows.builtin(tag)[group * Group::size], value);
            };
            put(Tag::primitive_index, identity.primitive_index);
            put(Tag::front_facing, to_uint(identity.front_facing));
            put(Tag::sample_index, sample);
            Uints mask;
            repeat<4>([&](std::size_t s) {
                mask |= select(from_bits<Group>(batch.coverage[s][group]), 1U << s, 0U);
            });
            put(Tag::sample_mask, mask);
        };
    });
}

/// Integers and bools are flat, so theirs come out as zero.
[[gnu::noinline, gnu::flatten]] void fill_derivatives(Layout inputs, std::size_t groups,
                                                      Row* rows) {
    for (std::size_t row = 0; row < inputs.size(); ++row) {
        const bool varies = inputs[row].type == ScalarType::f32;
        for (std::size_t lane = 0; lane < groups * Group::size; lane += Group::size) {
            const Vec<Floats, 4> quad = spread_words(varies ? load_floats(&rows[row][lane]) : 0);
            store_lanes(&rows[inputs.size() + row][lane], quad.y - quad.x);
            store_lanes(&rows[2 * inputs.size() + row][lane], quad.z - quad.x);
        }
    }
}

}  // namespace

void interpolate(const Tile& tile, const FragmentBatch& batch,
                 const std::optional<std::size_t>& sample, ShaderBatch& rows) {
    const Shader& shader = batch.draw->state->pipeline->fragment;
    fill_variables(tile, batch, sample, rows.inputs());
    if (shader.builtins != TagSet{}) fill_builtins(batch, sample.value_or(0), rows);
    if (shader.takes_derivatives) {
        interpolate_position(tile, batch, sample, rows.inputs());
        fill_derivatives(shader.inputs, batch.groups, rows.inputs());
    }
}

void interpolate_weights(const FragmentBatch& batch, WeightRows& rows) {
    fill_weights<true, true>(batch, &Interpolant::weights_over_w, std::nullopt, rows);
}

[[gnu::flatten]] void interpolate_position(const Tile& tile, const FragmentBatch& batch,
                                           const std::optional<std::size_t>& sample, Row* rows) {
    const Vec2 from_centre = sample ? sample_offset(tile.samples, *sample) : Vec2{};
    const Floats2 first_position = to_float(to_int(UVec2{tile.x, tile.y})) + 0.5f + from_centre;
    for_each_run(batch, [&](const auto& owners) {
        const Vec<Floats, 4> anchor = fetch_constants(owners, &Interpolant::anchor);
        const Vec<Floats, 4> slopes = fetch_constants(owners, &Interpolant::slopes);
        const Floats2 origin = anchor.xy() - from_centre;
        return [=](std::size_t group, const auto& site) {
            const Floats2 pixel = site.pixels();
            const Vec<Floats, 4> position{pixel + first_position,
                                          depth_at(anchor.z, slopes.x, slopes.y, pixel - origin),
                                          depth_at(anchor.w, slopes.z, slopes.w, pixel - origin)};
            repeat<4>(
                [&](std::size_t k) { store_lanes(&rows[k][group * Group::size], position[k]); });
        };
    });
}

}  // namespace quadrille::detail

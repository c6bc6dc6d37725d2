#include "geometry/culler.hpp"

#include "pipeline/observer.hpp"
#include "simd/movement.hpp"

namespace quadrille::detail {
namespace {

/// Up to 16 primitives on their way to becoming survivors.
struct Candidates {
    Several<Uints, 3> offsets;  ///< Of the corners' shaded vertices.
    Uints origin;
    Corners corners{};
    Uints outside_any{}, outside_all{};  ///< The corners' clip codes, combined.
};

class Culler {
public:
    Culler(const Clipper& clipper, const DrawState& state, std::uint32_t samples,
           Survivors& survivors)
        : clipper_{clipper},
          desc_{state.pipeline->desc},
          limit_{state.outer_bounds},
          samples_{samples},
          stride_{state.pipeline->vertex_words()},
          survivors_{survivors} {}

    template <PrimitiveKind Kind>
    void add(const Several<Uints, 3>& places, const Uints& origin, LaneBits lanes) {
        const Candidates group = load<Kind>(offsets_of(places, lanes), origin);
        lanes &=
            to_bits((group.outside_all | (group.outside_any & std::uint32_t{not_finite})) == 0U);
        for (LaneBits crossing = lanes & to_bits(group.outside_any != 0U); crossing != 0;
             crossing &= crossing - 1) {
            // The primitives before a clipped one go first, to keep the order.
            const std::size_t lane = lowest_of(crossing);
            keep<Kind>(group, lanes & first_lanes(lane));
            lanes &= ~first_lanes(lane + 1);
            add_clipped<Kind>(lane_of(places, lane), to_array(origin)[lane]);
        }
        keep<Kind>(group, lanes);
    }

    /// Culls triangles as usual, then passes on their edges as lines. A quad's diagonal is left
    /// out.
    [[gnu::noinline, gnu::flatten]] void add_wireframe(const Several<Uints, 3>& places,
                                                       const Uints& origin, LaneBits lanes) {
        const Candidates group = load<PrimitiveKind::triangle>(offsets_of(places, lanes), origin);
        lanes &= to_bits((group.outside_any & std::uint32_t{not_finite}) == 0U);
        auto winding = to_array(signed_area(group.corners));
        for (LaneBits crossing = lanes & to_bits(group.outside_any != 0U); crossing != 0;
             crossing &= crossing - 1) {
            // With no area it faces the front, as it would if it were not clipped.
            const double exact = clipper_.winding(lane_of(places, lowest_of(crossing)));
            winding[lowest_of(crossing)] = exact > 0 ? 1.0f : exact < 0 ? -1.0f : 0.0f;
        }
        const Mask back = is_back(load_floats(winding.data()));
        if (clipper_.observer != nullptr) note_facing(lanes, back);
        lanes &= to_bits(!is_culled(back));

        const std::array<Spilled<std::uint32_t, Group>, 4> words{
            Spilled{places[0]}, Spilled{places[1]}, Spilled{places[2]},
            Spilled{with_facing(origin, back)}};
        std::array<WordList<3 * Group::size>, 4> edges{};
        std::size_t count = 0;
        for (; lanes != 0; lanes &= lanes - 1) {
            const std::size_t lane = lowest_of(lanes);
            for (std::size_t edge = 0; edge < 3; ++edge) {
                edges[0][count] = words[(edge + 2) % 3][lane];
                edges[1][count] = words[edge][lane];
                edges[2][count] = words[2][lane];
                edges[3][count] = words[3][lane];
                count +=
                    desc_.topology == Topology::quads && edge == (lane % 2 == 0 ? 2 : 0) ? 0U : 1U;
            }
        }
        for (std::size_t i = 0; i < count; i += Group::size) {
            add<PrimitiveKind::line>(
                {load_uints(&edges[0][i]), load_uints(&edges[1][i]), load_uints(&edges[2][i])},
                load_uints(&edges[3][i]), first_lanes(count - i));
        }
    }

    std::size_t left_clipper = 0;
    Verdict verdict;  ///< Only for an observer.

private:
    static std::array<std::uint32_t, 3> lane_of(const Several<Uints, 3>& places, std::size_t lane) {
        return {to_array(places[0])[lane], to_array(places[1])[lane], to_array(places[2])[lane]};
    }

    static Uints with_facing(const Uints& origin, const Mask& back) {
        return select(back, origin | Primitive::back_facing_bit, origin);
    }

    [[nodiscard]] Several<Uints, 3> offsets_of(const Several<Uints, 3>& places,
                                               LaneBits lanes) const {
        const auto offset = [&](std::size_t k) {
            return select(from_bits<Group>(lanes), places[k] * stride_, 0U) +
                   clipper_.segment_start;
        };
        return {offset(0), offset(1), offset(2)};
    }

    template <PrimitiveKind Kind>
    [[nodiscard]] Candidates load(const Several<Uints, 3>& offsets, const Uints& origin) const {
        Candidates group{offsets, origin};
        group.outside_all = 0xffffU;
        const std::uint32_t* vertices = clipper_.vertices.at(0);
        constexpr std::size_t distinct = static_cast<std::size_t>(Kind) + 1;
        QUADRILLE_UNROLL
        for (std::size_t k = 0; k < distinct; ++k) {
            const auto xy = load_screen_xy(vertices, offsets[k]);
            group.corners.x[k] = to_int(xy[0]) >> 8;
            group.corners.y[k] = to_int(xy[1]) >> 8;
            const Uints codes = (xy[0] & 0xffU) | (xy[1] << 8 & 0xff00U);
            group.outside_any |= codes;
            group.outside_all &= codes;
        }
        if constexpr (Kind == PrimitiveKind::point) {
            group.corners.x[1] = group.corners.x[0];
            group.corners.y[1] = group.corners.y[0];
        }
        return group;
    }

    [[nodiscard]] Mask is_back(const Floats& area) const {
        return desc_.front_face == FrontFace::ccw ? area < 0.0f : area > 0.0f;
    }
    [[nodiscard]] Mask is_culled(const Mask& back) const {
        return desc_.cull == Cull::none ? Mask{false} : desc_.cull == Cull::back ? back : !back;
    }

    void note_facing(LaneBits lanes, const Mask& back) {
        verdict.is_back |= (lanes & to_bits(back)) != 0;
        verdict.is_culled |= (lanes & to_bits(is_culled(back))) != 0;
    }

    template <PrimitiveKind Kind>
    void keep(const Candidates& group, LaneBits lanes) {
        left_clipper += count_of(lanes);
        const Corners& c = group.corners;
        const PixelBounds bounds = pixel_bounds(Kind, samples_, c, limit_);
        Uints origin = group.origin;
        const Floats area = Kind == PrimitiveKind::triangle ? signed_area(c) : 1.0f;
        const LaneBits extended =
            lanes & to_bits(Kind == PrimitiveKind::line ? c.x[0] != c.x[1] || c.y[0] != c.y[1]
                                                        : area != 0.0f);
        if (clipper_.observer != nullptr) [[unlikely]] {
            verdict.left_clipper |= lanes != 0;
            verdict.has_extent |= extended != 0;
            if (Kind == PrimitiveKind::triangle) note_facing(extended, is_back(area));
        }
        lanes = extended & to_bits(bounds.has_pixels());
        if constexpr (Kind == PrimitiveKind::triangle) {
            lanes &= to_bits(!is_culled(is_back(area)));
            origin = with_facing(origin, is_back(area));
        }
        if (lanes == 0) return;
        const auto append = [lanes](WordBuffer& list, const Uints& values) {
            store_compressed(list.at(list.extend(count_of(lanes))), values, lanes);
        };
        QUADRILLE_UNROLL
        for (std::size_t k = 0; k < 3; ++k) append(survivors_.words[k], group.offsets[k]);
        append(survivors_.words[3], origin);
        append(survivors_.tiles,
               to_uint(bounds.min_x >> tile_shift | bounds.max_x >> tile_shift << 8 |
                       bounds.min_y >> tile_shift << 16 | bounds.max_y >> tile_shift << 24));
    }

    template <PrimitiveKind Kind>
    [[gnu::noinline, gnu::flatten]] void add_clipped(const std::array<std::uint32_t, 3>& places,
                                                     std::uint32_t origin) {
        const Clipped clipped = clipper_.clip(Kind, places);
        if (clipped.count == 0) return;
        const auto vertex = [&](const Uints& i) {
            return min(i, clipped.count - 1) * stride_ + clipped.first;
        };
        if constexpr (Kind == PrimitiveKind::triangle) {
            const Candidates fan = load<Kind>(
                {vertex(lane_numbers() + 1U), vertex(lane_numbers() + 2U), vertex(0U)}, origin);
            // Snapping can turn a sliver of the fan over. It would face the wrong way.
            const Floats areas = signed_area(fan.corners);
            double total = 0;
            for (const float area : to_array(areas)) total += area;
            keep<Kind>(fan, first_lanes(clipped.count - 2) &
                                to_bits(total > 0 ? areas >= 0.0f : areas <= 0.0f));
        } else {
            keep<Kind>(load<Kind>({vertex(0U), vertex(1U), vertex(0U)}, origin), 1);
        }
    }

    const Clipper& clipper_;
    const PipelineDesc& desc_;
    PixelRect limit_;
    std::uint32_t samples_, stride_;
    Survivors& survivors_;
};

}  // namespace

[[gnu::flatten]] std::size_t cull(const Assembly& assembly, const Clipper& clipper,
                                  const DrawState& state, std::uint32_t samples,
                                  std::uint32_t segment_number, Survivors& survivors) {
    Culler culler{clipper, state, samples, survivors};
    const PipelineData& pipeline = *state.pipeline;
    GeometryObserver* const observer = clipper.observer;
    const std::size_t step = observer != nullptr ? 1 : Group::size;
    for (std::size_t next = 0; next < assembly.primitive_count; next += step) {
        const std::size_t i = next - next % Group::size;
        const std::size_t first_survivor = survivors.size();
        const Several<Uints, 3> places{load_uints(&assembly.corners[0][i]),
                                       load_uints(&assembly.corners[1][i]),
                                       load_uints(&assembly.corners[2][i])};
        const Uints origin = load_uints(&assembly.face[i]) | segment_number
                                                                 << Primitive::segment_shift;
        const LaneBits lanes = observer != nullptr ? LaneBits{1} << (next - i)
                                                   : first_lanes(assembly.primitive_count - i);
        if (pipeline.rasterized == PrimitiveKind::triangle) {
            culler.add<PrimitiveKind::triangle>(places, origin, lanes);
        } else if (pipeline.desc.wireframe) {
            culler.add_wireframe(Several<Uints, 3>{places}, Uints{origin}, lanes);
        } else if (pipeline.rasterized == PrimitiveKind::line) {
            culler.add<PrimitiveKind::line>(places, origin, lanes);
        } else {
            culler.add<PrimitiveKind::point>(places, origin, lanes);
        }
        if (observer != nullptr) [[unlikely]]
            observer->culled(next, std::exchange(culler.verdict, {}), clipper, survivors,
                             first_survivor);
    }
    return culler.left_clipper;
}

}  // namespace quadrille::detail

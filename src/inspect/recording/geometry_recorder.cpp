#include "inspect/recording/geometry_recorder.hpp"

#include <algorithm>
#include <limits>

#include "geometry/culler.hpp"
#include "inspect/recording/numbers.hpp"

namespace quadrille::detail {
namespace {

static_assert(+near_plane == +beyond_near && +top_plane == +beyond_top &&
              +eye_plane == +behind_eye);

std::uint32_t codes_of(const std::uint32_t* vertex) {
    return (vertex[0] & 0xffU) | (vertex[1] & 0xffU) << 8U;
}

Vec2 pixel_of(const std::uint32_t* vertex) {
    return to_float(to_int(UVec2{vertex[0], vertex[1]}) >> 8) / 256.0f;
}

}  // namespace

GeometryRecorder::GeometryRecorder(const DrawState& state, DrawRecord& record, Budget& budget)
    : state_{state}, record_{record}, budget_{budget} {
    const Shader& shader = state.pipeline->vertex;
    record.vertices = {.input_fields = fields_of(shader.inputs),
                       .output_fields = fields_of(shader.outputs),
                       .input_width = shader.inputs.size(),
                       .output_width = shader.outputs.size()};
}

void GeometryRecorder::assembled(const Segment& segment, const Assembly& assembly) {
    segment_ = &segment;
    assembly_ = &assembly;
    first_row_ = next_index(record_.vertices.vertex_index);
}

void GeometryRecorder::shaded(std::size_t first, std::size_t count, ShaderBatch& rows,
                              const std::uint32_t* words) {
    const PipelineData& pipeline = *state_.pipeline;
    VertexTable& table = record_.vertices;
    const std::size_t row_bytes = (table.input_width + table.output_width) * sizeof(double) +
                                  2 * sizeof(std::uint32_t) + sizeof(Vec3);
    budget_.spend(count * row_bytes, "vertices");
    for (std::size_t lane = 0; lane < count; ++lane, words += pipeline.vertex_words()) {
        table.vertex_index.push_back(assembly_->vertex_index[first + lane]);
        table.instance_index.push_back(assembly_->instance_index[first + lane]);
        append_numbers(table.inputs, pipeline.vertex.inputs, rows.inputs(), lane);
        append_numbers(table.outputs, pipeline.vertex.outputs, rows.outputs(), lane);
        table.screen.push_back(codes_of(words) == 0
                                   ? Vec3{pixel_of(words), bitcast<float>(words[2])}
                                   : Vec3{std::numeric_limits<float>::quiet_NaN()});
    }
}

void GeometryRecorder::cut(std::size_t offset, const std::array<std::uint32_t, 3>& places,
                           const std::array<double, 3>& weights) {
    cuts_.push_back({offset, places, weights});
}

Vec3 GeometryRecorder::weights_of(std::size_t offset, const PrimitiveRecord& primitive,
                                  const Clipper& clipper) const {
    Vec3 weights;
    const auto add = [&](std::size_t place, double weight) {
        const auto& rows = primitive.vertices;
        const auto corner = std::find(rows.begin(), rows.end(), first_row_ + place) - rows.begin();
        weights[static_cast<std::size_t>(corner)] += static_cast<float>(weight);
    };
    const auto made = std::find_if(cuts_.begin(), cuts_.end(),
                                   [&](const Cut& cut) { return cut.offset == offset; });
    if (made == cuts_.end()) {
        add((offset - clipper.segment_start) / state_.pipeline->vertex_words(), 1);
    } else {
        for (std::size_t k = 0; k < 3; ++k) add(made->places[k], made->weights[k]);
    }
    return weights;
}

bool GeometryRecorder::is_outside_bounds(const PrimitiveRecord& primitive) const {
    Vec2 least{infinity};
    Vec2 most{-infinity};
    const auto include = [&](Vec2 point) {
        least = min(point, least);
        most = max(point, most);
    };
    for (const Vec2 point : primitive.clipped_outline) include(point);
    for (const std::uint32_t row : primitive.vertices) {
        if (row != no_index) include(record_.vertices.screen[row].xy());
    }
    const PixelRegion& bounds = record_.bounds;
    return bounds.width == 0 || bounds.height == 0 || most.x <= to_float(bounds.x) ||
           most.y <= to_float(bounds.y) || least.x >= to_float(bounds.x + bounds.width) ||
           least.y >= to_float(bounds.y + bounds.height);
}

void GeometryRecorder::culled(std::size_t primitive, const Verdict& verdict, const Clipper& clipper,
                              const Survivors& survivors, std::size_t first_survivor) {
    const PipelineData& pipeline = *state_.pipeline;
    PrimitiveRecord record{.index = segment_->first_primitive + assembly_->face[primitive],
                           .instance = assembly_->instance_index[assembly_->corners[0][primitive]],
                           .back_facing = verdict.is_back};
    std::uint32_t outside_any = 0;
    std::uint32_t outside_all = ~0U;
    const std::size_t corners = static_cast<std::size_t>(pipeline.assembled) + 1;
    for (std::size_t k = 0; k < corners; ++k) {
        // The engine keeps a triangle's provoking vertex last.
        const std::uint32_t place = assembly_->corners[corners == 3 ? (k + 2) % 3 : k][primitive];
        const std::uint32_t codes =
            codes_of(clipper.vertices.at(clipper.segment_start + place * pipeline.vertex_words()));
        record.vertices[k] = first_row_ + place;
        outside_any |= codes;
        outside_all &= codes;
    }
    for (const Cut& cut : cuts_)
        record.clipped_outline.push_back(pixel_of(clipper.vertices.at(cut.offset)));
    const bool is_finite = (outside_any & not_finite) == 0;
    if (is_finite)
        record.planes = static_cast<std::uint16_t>(outside_all != 0 ? outside_all : outside_any);

    const bool survives = survivors.size() > first_survivor;
    record.fate = !is_finite                  ? Fate::not_finite
                  : survives                  ? Fate::no_samples  // Until it covers one.
                  : verdict.is_culled         ? Fate::culled
                  : !verdict.left_clipper     ? Fate::clipped_away
                  : !verdict.has_extent       ? Fate::degenerate
                  : is_outside_bounds(record) ? Fate::outside_viewport
                                              : Fate::no_samples;
    for (std::size_t i = first_survivor; i < survivors.size(); ++i) {
        Piece piece{next_index(record_.primitives), {}};
        for (std::size_t k = 0; k < 3; ++k)
            piece.corners[k] = weights_of(*survivors.words[k].at(i), record, clipper);
        unpublished_.emplace_back(i, piece);
    }
    const std::size_t piece_bytes = sizeof(Identity) + sizeof(Piece) + entry_overhead;
    budget_.spend(sizeof(record) + heap_bytes(record.clipped_outline) +
                      (survivors.size() - first_survivor) * piece_bytes,
                  "primitives");
    record_.primitives.push_back(std::move(record));
    cuts_.clear();
}

void GeometryRecorder::published(const Chunk& chunk) {
    for (const auto& [place, piece] : unpublished_) {
        Identity identity{{}, record_.primitives[piece.primitive].index};
        for (std::size_t k = 0; k < 3; ++k)
            identity.first[k] = chunk.vertices + chunk.primitives[place].corners[k];
        pieces_.insert_or_assign(identity, piece);
    }
    unpublished_.clear();
}

const Piece& GeometryRecorder::piece_of(const Interpolant& primitive) const {
    return pieces_.at({primitive.corners, primitive.primitive_index});
}

}  // namespace quadrille::detail

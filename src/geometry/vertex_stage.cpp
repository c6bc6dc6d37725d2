#include "geometry/vertex_stage.hpp"

#include "geometry/fetch.hpp"
#include "pipeline/observer.hpp"

namespace quadrille::detail {
namespace {

Uints clip_codes(const Vec<Floats, 4>& clip, const ScreenMapping& mapping) {
    const auto code = [](const Mask& outside, ClipCode bit) {
        return select(outside, Uints{std::uint32_t{bit}}, 0U);
    };
    const Uints sides = code(clip.x < mapping.left * clip.w, beyond_left) |
                        code(clip.x > mapping.right * clip.w, beyond_right) |
                        code(clip.y < mapping.bottom * clip.w, beyond_bottom) |
                        code(clip.y > mapping.top * clip.w, beyond_top);
    const Uints depth = mapping.clips_depth
                            ? code(clip.z < 0.0f, beyond_near) | code(clip.z > clip.w, beyond_far)
                            : 0U;
    const auto size = bitcast<std::uint32_t>(abs(clip));
    const Mask wild =
        max(max(size.x, size.y), max(size.z, size.w)) >= bitcast<std::uint32_t>(infinity);
    return sides | depth | code(clip.w <= 0.0f, behind_eye) | code(wild, not_finite);
}

}  // namespace

[[gnu::flatten]] void VertexStage::project(const PipelineData& pipeline,
                                           const ScreenMapping& mapping, std::size_t first,
                                           std::size_t count, std::uint32_t* out) {
    const Row* rows = batch_.outputs();
    const std::size_t stride = pipeline.vertex_words();
    for (std::size_t i = 0; i < count; i += Group::size, out += Group::size * stride) {
        const auto keep = [&](std::size_t which, std::size_t row) {
            const Floats value = load_floats(&rows[row][i]);
            store_lanes(clip_values_.at(which * clip_stride_ + first + i), value);
            return value;
        };
        const Vec<Floats, 4> clip{keep(0, 0), keep(1, 1), keep(2, 2), keep(3, 3)};
        Uints codes = clip_codes(clip, mapping);
        Uints distance_codes;
        for (std::size_t k = 0; k < pipeline.clip_distance_rows.size(); ++k) {
            const Floats distance = keep(4 + k, pipeline.clip_distance_rows[k]);
            distance_codes |= select(distance < 0.0f, 1U << k, 0U);
            codes |= select(abs(distance) < infinity, 0U, std::uint32_t{not_finite});
        }
        const Vec<Floats, 3> screen = fma(clip.xyz() / clip.w, mapping.scale, mapping.offset);
        const Words<> position{to_uint(nearest_int(screen.x)) << 8 | codes,
                               to_uint(nearest_int(screen.y)) << 8 | distance_codes,
                               bitcast<std::uint32_t>(screen.z),
                               bitcast<std::uint32_t>(min(1.0f / clip.w, max_inverse_w))};
        store_records(position, [&](std::size_t lane) { return out + lane * stride; });

        std::uint32_t* field = out;
        for (const Packet& packet : pipeline.packets) {
            field += 4;
            const auto word = [&](std::size_t k) { return load_uints(&rows[packet.rows[k]][i]); };
            store_records({word(0), word(1), word(2), word(3)},
                          [&](std::size_t lane) { return field + lane * stride; });
        }
    }
}

std::size_t VertexStage::shade(const Draw& draw, const ScreenMapping& mapping,
                               const Assembly& assembly, WordBuffer& vertices) {
    const PipelineData& pipeline = *draw.state->pipeline;
    const std::size_t stride = pipeline.vertex_words();
    const std::size_t start = vertices.extend(assembly.vertex_count * stride, Group::size * stride);
    clip_stride_ = round_up(assembly.vertex_count, Group::size);
    clip_values_.shrink_to(0);
    clip_values_.extend(clip_stride_ * (4 + pipeline.clip_distance_rows.size()));
    batch_.prepare(pipeline.vertex);

    for (std::size_t first = 0; first < assembly.vertex_count; first += batch_lanes) {
        const std::size_t count = std::min(batch_lanes, assembly.vertex_count - first);
        const Steps steps{&assembly.vertex_index[first], &assembly.instance_index[first],
                          &assembly.face_index[first]};
        if (pipeline.vertex.builtins.has(Tag::vertex_index))
            std::copy_n(steps[0], count, batch_.builtin(Tag::vertex_index).begin());
        if (pipeline.vertex.builtins.has(Tag::instance_index))
            std::copy_n(steps[1], count, batch_.builtin(Tag::instance_index).begin());
        fetch_attributes(*draw.input, steps, count, batch_.inputs());
        batch_.run_all(pipeline.vertex, draw.bindings, count, draw.state->may_store);
        std::uint32_t* out = vertices.at(start + first * stride);
        project(pipeline, mapping, first, count, out);
        if (GeometryObserver* observer = draw.state->geometry_observer)
            observer->shaded(first, count, batch_, out);
    }
    return start;
}

}  // namespace quadrille::detail

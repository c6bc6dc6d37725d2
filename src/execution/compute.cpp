// Vertex capture and compute dispatch: the shader loop, with no rasterizer after it.
#include <quadrille/pipeline/compute.hpp>

#include "geometry/fetch.hpp"
#include "pipeline/bindings_store.hpp"
#include "pipeline/shader_batch.hpp"
#include "support/message.hpp"
#include "support/parallel.hpp"

namespace quadrille::detail {
namespace {

/// A kernel that owns its bindings.
struct KeptKernel {
    explicit KeptKernel(const Kernel& kernel)
        : shader{kernel.shader}, owner{kernel.owner}, bindings{store.keep(kernel.bindings, uses)} {}

    /// Calls `fill(batch, first, count)`, the shader, then `drain` likewise, for batches in
    /// parallel.
    template <class Fill, class Drain>
    void run(std::uint64_t invocations, const Fill& fill, const Drain& drain) const {
        // Long enough to make handing it out cheap, and short enough to share out a heavy shader.
        const std::size_t grain =
            batch_lanes * std::clamp<std::size_t>(invocations / batch_lanes / 256, 1, 16);
        parallel_ranges(invocations, grain, [&](std::size_t begin, std::size_t end) {
            const Scratch<ShaderBatch> batch;
            batch->prepare(shader);
            for (std::size_t first = begin; first < end; first += batch_lanes) {
                const std::size_t count = std::min(batch_lanes, end - first);
                fill(*batch, first, count);
                batch->run_all(shader, bindings, count, true);
                drain(*batch, first, count);
            }
        });
    }

    UseList uses;
    BindingsStore store;
    Shader shader;
    std::shared_ptr<const void> owner;
    const void* bindings;
};

/// Splits a batch into runs that lie in one line of a table `width` wide, and calls
/// `visit(lane, column, line)` for each group of each run. A group may overrun its run: the next
/// run overwrites that.
template <class Visit>
void for_each_group_in_lines(std::uint64_t first, std::size_t count, std::uint32_t width,
                             Visit visit) {
    std::uint64_t line = first / width;
    auto column = static_cast<std::uint32_t>(first % width);
    for (std::size_t lane = 0; lane < count; column = 0, ++line) {
        const std::size_t run = std::min<std::size_t>(count - lane, width - column);
        for (std::uint32_t i = 0; i < run; i += Group::size) visit(lane + i, column + i, line);
        lane += run;
    }
}

struct Capture {
    Capture(const Kernel& erased, const DrawCall& call, const AnyBuffer& buffer)
        : kernel{erased},
          input{"capture", erased.shader, call.attributes, kernel.uses},
          indices{call.indices.view()},
          output{buffer} {
        if (input.steps_per_face()) {
            fail(ErrorCode::attribute_layout,
                 "capture: an attribute's step is Step::face, but captured vertices form no faces. "
                 "Give it indices of its own instead.");
        }
        if (call.indices.handle()) kernel.uses.add(*call.indices.handle());
        if (call.indirect) {
            indirect = locate(*call.indirect, kernel.uses);
        } else {
            arguments = input.arguments_of(call, Topology::points);
        }
        kernel.uses.check("capture", {&output.handle(), 1});
        kernel.uses.close();
    }

    [[gnu::flatten]] void fill(const DrawArguments& draw, ShaderBatch& batch, std::uint64_t first,
                               std::size_t count) const {
        Row& vertex = batch.builtin(Tag::vertex_index);
        Row& instance = batch.builtin(Tag::instance_index);
        for_each_group_in_lines(
            first, count, draw.count,
            [&](std::size_t lane, std::uint32_t column, std::uint64_t line) {
                const std::uint32_t position = draw.first + column;
                store_lanes(&vertex[lane],
                            indices ? load_indices(indices, position) + to_uint(draw.base_vertex)
                                    : lane_numbers() + position);
                store_lanes(&instance[lane], Uints{draw.first_instance + line});
            });
        fetch_attributes(input, {vertex.data(), instance.data(), nullptr}, count, batch.inputs());
    }

    KeptKernel kernel;
    VertexInput input;
    Indices::View indices;
    AnyBuffer output;
    DrawArguments arguments;
    const std::byte* indirect = nullptr;
};

std::uint64_t count_of(const DrawArguments& draw) {
    return std::uint64_t{draw.count} * draw.instances;
}

}  // namespace

std::size_t invocation_count(const DrawCall& call, const Shader& shader) {
    UseList uses;
    if (call.indirect)
        return count_of(read_indirect(locate(*call.indirect, uses), call.indices.view()));
    return count_of(
        VertexInput{"draw", shader, call.attributes, uses}.arguments_of(call, Topology::points));
}

Command record_capture(const Kernel& kernel, const DrawCall& call, const AnyBuffer& output,
                       std::size_t element_size, Unpack unpack) {
    const auto capture = std::make_shared<const Capture>(kernel, call, output);
    check_range(output, element_size, 0, count_of(capture->arguments));
    return [capture, element_size, unpack] {
        const Resource& buffer = *capture->output.handle().resource;
        buffer.check_can_change();
        const DrawArguments draw = capture->indirect != nullptr
                                       ? read_indirect(capture->indirect, capture->indices)
                                       : capture->arguments;
        // An indirect capture stops where the buffer does.
        capture->kernel.run(
            std::min<std::uint64_t>(count_of(draw), buffer.size / element_size),
            [&](ShaderBatch& batch, std::uint64_t first, std::size_t count) {
                capture->fill(draw, batch, first, count);
            },
            [&](ShaderBatch& batch, std::uint64_t first, std::size_t count) {
                unpack(batch.outputs(), count, buffer.bytes + first * element_size);
            });
    };
}

Command record_dispatch(const Kernel& kernel, Grid grid) {
    const std::size_t axes = kernel.shader.inputs.size();
    if ((axes < 2 && grid.y > 1) || (axes < 3 && grid.z > 1)) {
        fail(ErrorCode::draw_range, "dispatch: the grid is ", grid.x, "x", grid.y, "x", grid.z,
             ", but the shader's place in it has ", axes, " components. Take a UVec2 or UVec3.");
    }
    constexpr std::uint64_t most = std::uint64_t{1} << 48U;
    if (grid.z != 0 && std::uint64_t{grid.x} * grid.y > most / grid.z) {
        fail(ErrorCode::draw_range, "dispatch: the grid is ", grid.x, "x", grid.y, "x", grid.z,
             ". Keep it within 2^48 invocations.");
    }
    const auto kept = std::make_shared<KeptKernel>(kernel);
    kept->uses.check("dispatch", {});
    kept->uses.close();
    return [kept, grid, axes] {
        kept->uses.check_storage_can_change();
        const auto fill = [&](ShaderBatch& batch, std::uint64_t first, std::size_t count) {
            for_each_group_in_lines(
                first, count, grid.x, [&](std::size_t lane, std::uint32_t x, std::uint64_t line) {
                    store_lanes(&batch.inputs()[0][lane], lane_numbers() + x);
                    if (axes > 1)
                        store_lanes(&batch.inputs()[1][lane],
                                    Uints{axes > 2 ? line % grid.y : line});
                    if (axes > 2) store_lanes(&batch.inputs()[2][lane], Uints{line / grid.y});
                });
        };
        kept->run(std::uint64_t{grid.x} * grid.y * grid.z, fill,
                  [](ShaderBatch& /*batch*/, std::uint64_t /*first*/, std::size_t /*count*/) {});
    };
}

}  // namespace quadrille::detail

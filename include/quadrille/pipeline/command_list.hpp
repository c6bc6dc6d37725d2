// Work that is recorded now and run later.
#pragma once

#include <concepts>
#include <initializer_list>
#include <span>
#include <vector>

#include <quadrille/pipeline/compute.hpp>
#include <quadrille/pipeline/pass.hpp>
#include <quadrille/resource/copy.hpp>

namespace quadrille {

/// Each member does what the function of the same name does, but only validates and records it.
/// Different threads may record different lists at once. A list keeps alive all that it uses, reads
/// buffers and textures when it runs, and can be submitted any number of times.
class CommandList {
public:
    template <std::invocable<RenderPass&> Record>
    void render(const PassDesc& desc, Record&& record) {
        commands_.emplace_back([pass = detail::record_pass(desc, [&](RenderPass& open) {
                                    record(open);
                                })] { detail::execute(*pass); });
    }

    void render(const PassDesc& desc) {
        render(desc, [](RenderPass& /*pass*/) {});
    }

    template <class T, class F, class Bindings = NoBindings>
    void capture(const Buffer<T>& output, const DrawCall& call, F shader,
                 const Bindings& bindings = {}) {
        if constexpr (detail::check_capture<T, F>() && detail::check_no_captures<F>()) {
            commands_.push_back(
                detail::record_capture(detail::make_kernel<detail::Stage::vertex>(shader, bindings),
                                       call, output, sizeof(T), detail::unpack<T>));
        }
    }

    template <class F, class Bindings = NoBindings>
    void dispatch(Grid grid, F shader, const Bindings& bindings = {}) {
        if constexpr (detail::check_compute<F>() && detail::check_no_captures<F>()) {
            commands_.push_back(detail::record_dispatch(
                detail::make_kernel<detail::Stage::compute>(shader, bindings), grid));
        }
    }

    void copy(const CopyEnd& source, const CopyEnd& destination);
    void generate_mips(const AnyTexture& texture);

    /// The values are copied now, and reach the buffer at this point of each run.
    template <class T>
    void write(const Buffer<T>& buffer, std::size_t first,
               std::type_identity_t<std::span<const T>> values) {
        detail::check_range(buffer, sizeof(T), first, values.size());
        copy(Buffer<T>(values), BufferSlice{buffer, first * sizeof(T)});
    }

    template <class T>
    void write(const Buffer<T>& buffer, std::size_t first,
               std::initializer_list<std::type_identity_t<T>> values) {
        write(buffer, first, std::span{values});
    }

    template <detail::PlainRange Range>
    void write(const AnyTexture& texture, const Range& texels, const Region& region = {}) {
        detail::check_texel_bytes(texture, region,
                                  std::size(texels) * sizeof(detail::ValueOf<Range>));
        copy(Buffer(texels), TextureSlice{texture, region});
    }

    /// Runs the commands in order, and returns when they have finished.
    friend void submit(const CommandList& list);

private:
    std::vector<detail::Command> commands_;
};

void submit(const CommandList& list);
/// Runs the lists one after another.
void submit(std::span<const CommandList> lists);

}  // namespace quadrille

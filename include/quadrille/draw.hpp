// The front door: a shader is a function that `draw()` calls `count` times.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <vector>

#include <quadrille/pipeline/compute.hpp>
#include <quadrille/pipeline/pass.hpp>

namespace quadrille {

/// What to draw: a number of vertices, or a whole `DrawCall`.
struct Vertices {
    DrawCall call;

    Vertices(DrawCall whole) : call{std::move(whole)} {}
    template <std::integral Count>
    Vertices(Count count) : call{.count = checked(static_cast<long long>(count))} {}

private:
    static std::uint32_t checked(long long count);
};

/// Where to draw: a texture, drawn over as it is, or a whole `PassDesc`.
struct Target {
    PassDesc pass;

    Target(PassDesc whole) : pass{std::move(whole)} {}
    Target(const AnyTexture& texture) : pass{.colors = {{texture}}} {}
};

namespace detail {

/// What `draw()` returns for a shader that has been reported, so that using it adds no more errors.
using NoResults = std::vector<float>;

/// An `Image` serves where the bindings are a `Texture2D`.
template <class Extra, class Bindings>
concept Binds = std::same_as<Extra, Bindings> || std::derived_from<Extra, Bindings>;

/// Throws if the shader reads no attribute from this one on: it was probably meant as something
/// else.
void check_is_read(std::size_t attribute, Layout inputs);

/// Sorts `draw()`'s trailing arguments by their types.
template <class Bindings>
struct Extras {
    DrawCall call;
    const Bindings* bindings = nullptr;
    PipelineDesc pipeline{};
    std::optional<std::size_t>
        last_given{};  ///< Where the last argument that is attributes starts.

    template <class Extra>
    void add(const Extra& extra) {
        if constexpr (Binds<Extra, Bindings>) {
            bindings = &extra;
        } else if constexpr (std::is_same_v<Extra, PipelineDesc>) {
            pipeline = extra;
        } else if constexpr (std::is_same_v<Extra, Indices>) {
            call.indices = extra;
        } else if constexpr (std::is_convertible_v<Extra, Attributes>) {
            last_given = call.attributes.list() ? call.attributes.list()->size() : 0;
            call.attributes = Attributes{call.attributes, extra};
        } else if constexpr (PlainRange<Extra>) {
            add(Buffer(extra));
        } else {
            static_assert(never<Extra>,
                          "After the shaders, draw() takes their bindings, attributes, Indices and "
                          "a PipelineDesc. This argument is none of those.");
        }
    }

    const Bindings& bound() const {
        if constexpr (std::is_same_v<Bindings, NoBindings>) {
            static constexpr NoBindings none;
            return none;
        } else {
            return *bindings;
        }
    }
};

template <class Bindings, class Vertex, class... Extra>
Extras<Bindings> sort_extras(DrawCall call, const Extra&... extras) {
    static_assert(
        std::is_same_v<Bindings, NoBindings> || (Binds<Extra, Bindings> + ... + 0) == 1,
        "The shader takes bindings: pass one value of that type to draw(), after the shaders.");
    Extras<Bindings> sorted{std::move(call)};
    (sorted.add(extras), ...);
    using Input = typename Signature<Vertex>::Input;
    if (sorted.last_given)
        check_is_read(*sorted.last_given,
                      input_is_index<Stage::vertex, Input> ? Layout{} : Layout{layout_of<Input>});
    return sorted;
}

}  // namespace detail

/// Runs a vertex shader and returns what it returned, in order. `extras` are its bindings and its
/// attributes: buffers, containers of vertices or `Attribute`s. `Result` is needed only where a
/// wide shader returns a struct, to name the plain struct with the same fields.
template <class Result = void, std::convertible_to<Vertices> What = DrawCall, class F,
          class... Extra>
auto draw(const What& vertices, F shader, const Extra&... extras) {
    if constexpr (detail::check_shader<detail::Stage::vertex, F>()) {
        using T = detail::UnlessVoid<
            Result, typename detail::Narrow<typename detail::Signature<F>::Output>::Type>;
        static_assert(!std::is_void_v<T>,
                      "With no target, draw() returns the shader's results, but this shader has "
                      "none. For effects alone, use dispatch().");
        if constexpr (!std::is_void_v<T> && detail::check_capture<T, F>()) {
            const auto sorted =
                detail::sort_extras<detail::BindingsOf<F>, F>(Vertices(vertices).call, extras...);
            const auto output = Buffer<T>::zeros(
                detail::invocation_count(sorted.call, detail::erase<detail::Stage::vertex>(shader)),
                "results");
            capture(output, sorted.call, std::move(shader), sorted.bound());
            return output.read();
        } else {
            return detail::NoResults{};
        }
    } else {
        return detail::NoResults{};
    }
}

/// Rasterizes: a pass with one draw, on the same engine as any other. `extras` may also hold
/// `Indices` and a `PipelineDesc`. It has finished when it returns, so the shaders may capture.
template <std::convertible_to<Target> Where = PassDesc,
          std::convertible_to<Vertices> What = DrawCall, class Vertex, class Fragment,
          class... Extra>
void draw(const Where& target, const What& vertices, Vertex vertex, Fragment fragment,
          const Extra&... extras) {
    if constexpr (detail::check_shaders<Vertex, Fragment>()) {
        const auto sorted = detail::sort_extras<detail::BindingsOf<Vertex, Fragment>, Vertex>(
            Vertices(vertices).call, extras...);
        const auto pipeline =
            detail::make_pipeline(detail::erase<detail::Stage::vertex>(vertex),
                                  detail::erase_fragment(fragment), sorted.pipeline, nullptr);
        render(Target(target).pass, [&](RenderPass& pass) {
            pass.draw_erased(pipeline, sorted.call, detail::BindingsRef{sorted.bound()});
        });
    }
}

}  // namespace quadrille

// Two shaders and all fixed state, so that nothing can be left over from another draw.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include <quadrille/pipeline/state.hpp>
#include <quadrille/shader/runner.hpp>

namespace quadrille {

namespace detail {

struct PipelineData;

/// `owner` keeps the shaders' callables alive. A `fragment` with nothing to run means none.
std::shared_ptr<const PipelineData> make_pipeline(const Shader& vertex, const Shader& fragment,
                                                  const PipelineDesc& desc,
                                                  std::shared_ptr<const void> owner);

/// Stands in for the fragment shader of a depth-only pipeline.
struct NoFragmentShader {
    void operator()() const {}
};

template <class T>
constexpr bool starts_with_position() {
    if constexpr (layout_of<T>.size() < 4) {
        return false;
    } else {
        return layout_of<T>[0] == Slot{.components = 4};
    }
}

template <class Vertex, class Fragment>
constexpr bool check_shaders() {
    // Separate branches, so that the second is not even compiled once the first has been reported.
    if constexpr (!check_shader<Stage::vertex, Vertex>()) {  // NOLINT(bugprone-branch-clone)
        return false;
    } else if constexpr (!check_shader<Stage::fragment, Fragment>()) {
        return false;
    } else {
        using V = Signature<Vertex>;
        using F = Signature<Fragment>;
        if constexpr (!starts_with_position<typename V::Output>()) {
            static_assert(never<V>,
                          "To be drawn, a vertex shader returns its clip-space position: a Vec4, "
                          "or a struct that starts with one.");
        } else if constexpr (!std::is_void_v<typename F::Input> &&
                             !std::equal(layout_of<typename F::Input>.begin(),
                                         layout_of<typename F::Input>.end(),
                                         layout_of<typename V::Output>.begin(),
                                         layout_of<typename V::Output>.end())) {
            static_assert(never<V>,
                          "A fragment shader's first parameter must have the same fields as what "
                          "the vertex shader returns.");
        } else if constexpr (!std::is_void_v<typename V::Bindings> &&
                             !std::is_void_v<typename F::Bindings> &&
                             !std::is_same_v<typename V::Bindings, typename F::Bindings>) {
            static_assert(never<V>,
                          "The vertex and fragment shaders share one struct of bindings.");
        } else {
            return true;
        }
        return false;
    }
}

template <class F>
struct DeclaredBindings {
    using Type = void;
};
template <HasSignature F>
struct DeclaredBindings<F> {
    using Type = typename Signature<F>::Bindings;
};

template <class T, class Otherwise>
using UnlessVoid = std::conditional_t<std::is_void_v<T>, Otherwise, T>;

/// The bindings that either shader takes.
template <class First, class Second = NoFragmentShader>
using BindingsOf = UnlessVoid<typename DeclaredBindings<First>::Type,
                              UnlessVoid<typename DeclaredBindings<Second>::Type, NoBindings>>;

template <class F>
constexpr bool check_no_captures() {
    constexpr bool none = std::is_empty_v<F> || std::is_pointer_v<F>;
    static_assert(none,
                  "A shader that is kept for later cannot capture variables, which might be gone "
                  "when it runs. Pass them as bindings.");
    return none;
}

template <class Fragment>
Shader erase_fragment(const Fragment& fragment) {
    if constexpr (std::is_same_v<Fragment, NoFragmentShader>) {
        return {};
    } else {
        return erase<Stage::fragment>(fragment);
    }
}

}  // namespace detail

/// Immutable, and cheap to copy. `Bindings` is deduced from the shaders.
template <class Bindings = NoBindings>
class Pipeline {
public:
    template <class Vertex, class Fragment>
    requires(!std::is_same_v<Fragment, PipelineDesc>)
        Pipeline(Vertex vertex, Fragment fragment, const PipelineDesc& desc = {}) {
        if constexpr (detail::check_shaders<Vertex, Fragment>() &&
                      detail::check_no_captures<Vertex>() &&
                      detail::check_no_captures<Fragment>()) {
            using Wanted = detail::BindingsOf<Vertex, Fragment>;
            static_assert(std::is_same_v<Wanted, Bindings> || std::is_same_v<Wanted, NoBindings>,
                          "The shaders take other bindings than this Pipeline<> names.");
            const auto shaders =
                std::make_shared<const std::pair<Vertex, Fragment>>(vertex, fragment);
            data_ = detail::make_pipeline(detail::erase<detail::Stage::vertex>(shaders->first),
                                          detail::erase_fragment(shaders->second), desc, shaders);
        }
    }

    /// With no fragment shader, it writes only depth and stencil.
    template <class Vertex>
    Pipeline(Vertex vertex, const PipelineDesc& desc)
        : Pipeline(vertex, detail::NoFragmentShader{}, desc) {}

    // There is no move, so no pipeline is ever empty.
    Pipeline(const Pipeline&) = default;
    Pipeline& operator=(const Pipeline&) = default;
    ~Pipeline() = default;

    [[nodiscard]] const std::shared_ptr<const detail::PipelineData>& data() const { return data_; }

private:
    std::shared_ptr<const detail::PipelineData> data_;
};

template <class Vertex, class Fragment>
Pipeline(Vertex, Fragment) -> Pipeline<detail::BindingsOf<Vertex, Fragment>>;
template <class Vertex, class Fragment>
Pipeline(Vertex, Fragment, const PipelineDesc&) -> Pipeline<detail::BindingsOf<Vertex, Fragment>>;
template <class Vertex>
Pipeline(Vertex, const PipelineDesc&) -> Pipeline<detail::BindingsOf<Vertex>>;

}  // namespace quadrille

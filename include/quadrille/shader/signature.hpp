// What a shader's parameters mean. The first is its input. The others may come in any order:
// built-ins, `Discard`, `Derivatives`, and at most one of any other type, which is the bindings.
#pragma once

#include <cstdint>
#include <type_traits>

#include <quadrille/shader/control_flow.hpp>
#include <quadrille/shader/derivatives.hpp>
#include <quadrille/shader/layout.hpp>

namespace quadrille {

/// The bindings of shaders that take none.
struct NoBindings {};

namespace detail {

enum class Stage : std::uint8_t { vertex, fragment, compute };
enum class Role : std::uint8_t { input, builtin, discard, derivatives, bindings };

template <class T>
inline constexpr bool is_derivatives = false;
template <class T>
inline constexpr bool is_derivatives<Derivatives<T>> = true;

template <class Parameter>
constexpr Role role_of(std::size_t position) {
    if (is_tagged<Parameter>) return Role::builtin;
    if (std::is_same_v<Parameter, Discard>) return Role::discard;
    if (is_derivatives<Parameter>) return Role::derivatives;
    return position == 0 ? Role::input : Role::bindings;
}

/// The type of the first parameter with this role, or void.
template <Role Wanted, std::size_t Position>
constexpr auto find_role(TypeList<> /*none*/) {
    return std::type_identity<void>{};
}

template <Role Wanted, std::size_t Position, class First, class... Rest>
constexpr auto find_role(TypeList<First, Rest...> /*parameters*/) {
    if constexpr (role_of<First>(Position) == Wanted) {
        return std::type_identity<First>{};
    } else {
        return find_role<Wanted, Position + 1>(TypeList<Rest...>{});
    }
}

template <class Returned, class... Declared>
struct SignatureOf {
    using Parameters = TypeList<std::remove_cvref_t<Declared>...>;
    template <Role Wanted>
    using Find = typename decltype(find_role<Wanted, 0>(Parameters{}))::type;

    using Output = std::remove_cvref_t<Returned>;
    using Input = Find<Role::input>;
    using Bindings = Find<Role::bindings>;
    using InputDerivatives = Find<Role::derivatives>;

    static constexpr bool discards = !std::is_void_v<Find<Role::discard>>;
    static constexpr bool read_only =
        (std::is_convertible_v<const std::remove_cvref_t<Declared>&, Declared> && ...);

    /// What the parameters other than the bindings add up to.
    struct Tally {
        Census scalars{};
        TagSet builtins{};
        int bindings = 0;
    };
    static constexpr Tally tally = []<std::size_t... I>(std::index_sequence<I...>) {
        Tally sum;
        [[maybe_unused]] const auto add = [&]<class P, Role R>(std::type_identity<P>,
                                                               std::integral_constant<Role, R>) {
            if constexpr (R == Role::builtin)
                sum.builtins = sum.builtins.with(tag_of(static_cast<P*>(nullptr)));
            if constexpr (R == Role::bindings) {
                ++sum.bindings;
            } else if constexpr (R != Role::discard) {
                sum.scalars.plain += census<P>.plain;
                sum.scalars.wide += census<P>.wide;
                sum.scalars.unsupported += census<P>.unsupported;
            }
        };
        (add(std::type_identity<std::remove_cvref_t<Declared>>{},
             std::integral_constant<Role, role_of<std::remove_cvref_t<Declared>>(I)>{}),
         ...);
        return sum;
    }
    (std::index_sequence_for<Declared...>{});

    static constexpr bool wide = tally.scalars.wide + census<Output>.wide > 0;
};

template <class R, class... P>
SignatureOf<R, P...> deduce_signature(R (*)(P...));
template <class C, class R, class... P>
SignatureOf<R, P...> deduce_signature(R (C::*)(P...) const);
template <class F>
auto deduce_signature(const F&) -> decltype(deduce_signature(&F::operator()));

template <class F>
using Signature = decltype(deduce_signature(std::declval<F>()));

template <class F>
concept HasSignature = requires {
    typename Signature<F>;
};

/// A vertex shader whose input is one integer is given the vertex index, not an attribute.
template <Stage S, class Input>
inline constexpr bool input_is_index = S == Stage::vertex&& IntegerScalar<Input>;

/// Reports the first thing wrong with a shader. Callers compile nothing more for it after that, so
/// that one mistake gives one message.
template <Stage S, class F>
constexpr bool check_shader() {
    if constexpr (!HasSignature<F>) {
        static_assert(never<F>,
                      "A shader is a function, or a lambda that is not mutable and whose "
                      "parameters have concrete types, not auto.");
    } else {
        using Shader = Signature<F>;
        constexpr TagSet vertex_builtins =
            TagSet{}.with(Tag::vertex_index).with(Tag::instance_index);
        constexpr TagSet fragment_builtins = TagSet{}
                                                 .with(Tag::primitive_index)
                                                 .with(Tag::front_facing)
                                                 .with(Tag::sample_index)
                                                 .with(Tag::sample_mask);
        constexpr TagSet allowed = S == Stage::vertex     ? vertex_builtins
                                   : S == Stage::fragment ? fragment_builtins
                                                          : TagSet{};
        constexpr bool derivatives = !std::is_void_v<typename Shader::InputDerivatives>;
        if constexpr (!Shader::read_only) {
            static_assert(never<F>,
                          "A shader takes its parameters by value or by const reference: it cannot "
                          "change them.");
        } else if constexpr (Shader::tally.bindings > 1) {
            static_assert(never<F>,
                          "A shader takes one input and one bindings parameter: gather the "
                          "uniforms, buffers and textures into one struct.");
        } else if constexpr (Shader::tally.scalars.unsupported > 0) {
            static_assert(never<F>,
                          "A shader's first parameter is its input, made of float, int32_t, "
                          "uint32_t and bool, in vectors, matrices, std::arrays and structs of up "
                          "to 20 fields. Bindings come second.");
        } else if constexpr (!ShaderData<typename Shader::Output>) {
            static_assert(
                never<F>,
                "A shader returns float, int32_t, uint32_t and bool, in vectors, matrices, "
                "std::arrays and structs of up to 20 fields. For a double, write 0.5f, not 0.5.");
        } else if constexpr (Shader::wide && Shader::tally.scalars.plain > 0) {
            static_assert(never<F>,
                          "This shader mixes the two spellings. In a wide one, every field of the "
                          "input and every built-in is Wide<>; only the bindings are plain.");
        } else if constexpr ((Shader::tally.builtins.bits & ~allowed.bits) != 0 ||
                             (S != Stage::fragment && (Shader::discards || derivatives))) {
            static_assert(never<F>,
                          "A parameter belongs to another stage. Vertex shaders may take "
                          "VertexIndex and InstanceIndex; the other built-ins, Discard and "
                          "Derivatives are for fragment shaders.");
        } else if constexpr (derivatives && !std::is_same_v<typename Shader::InputDerivatives*,
                                                            Derivatives<typename Shader::Input>*>) {
            static_assert(never<F>, "Derivatives<T> must name the type of the shader's input.");
        } else {
            return true;
        }
    }
    return false;
}

}  // namespace detail
}  // namespace quadrille

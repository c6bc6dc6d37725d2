// The shaders of the scenes, each written once for both spellings.
#include <quadrille/math.hpp>
#include <quadrille/shader/sampling.hpp>

#include "scene.hpp"

namespace quadrille::conformance {
namespace {

template <template <class> class S>
struct Shaders {
    static constexpr bool wide = !std::is_same_v<S<float>, float>;

    struct Colored {
        S<Vec4> position, color;
    };
    struct Varied {
        S<Vec4> position;
        S<Vec2> perspective;
        Linear<S<float>> linear;
        Centroid<S<float>> centroid;
        Linear<Centroid<S<float>>> linear_centroid;
        Flat<S<Vec2>> flat;
        S<std::uint32_t> vertex;
    };
    struct Clipped {
        S<Vec4> position;
        S<Vec3> color;
        S<ClipDistance> first, second;
    };
    struct Sampled {
        S<Vec4> position;
        PerSample<S<float>> perspective;
        Linear<PerSample<S<float>>> linear;
    };
    struct DepthAndMask {
        S<Vec4> color;
        S<FragDepth> depth;
        S<SampleMask> mask;
    };
    struct TwoSources {
        S<Vec4> color;
        S<SecondSource> second;
    };
    struct ThreeTargets {
        S<Vec4> floats;
        S<UVec2> uints;
        S<std::int32_t> ints;
    };

    static constexpr auto instanced = [](const Colored& in, S<InstanceIndex> instance) {
        const S<float> shift = to_float(instance.value) * 0.125f * in.position.w;
        return Colored{{in.position.x + shift, in.position.y, in.position.zw()}, in.color};
    };
    static constexpr auto varied = [](const Colored& in, S<VertexIndex> index) {
        const S<Vec4>& c = in.color;
        return Varied{in.position, c.xy(), c.x, c.y, {c.z}, c.zw(), index.value};
    };
    static constexpr auto clipped = [](const Colored& in) {
        return Clipped{in.position, in.color.rgb(), in.color.x - 0.3f, 0.8f - in.color.y};
    };
    static constexpr auto sampled = [](const Colored& in) {
        return Sampled{in.position, in.color.x, {in.color.y}};
    };

    static S<Vec4> shown(Show show, const Varied& in, const S<Vec4>& builtins) {
        switch (show) {
            case Show::flat: return {in.flat.value, to_float(in.vertex % 8U) / 8.0f, 1};
            case Show::position: return in.position * Vec4{0.01f, 0.01f, 1, 1};
            case Show::builtins: return builtins;
            default:
                return {in.perspective.x, in.linear.value, in.centroid.value,
                        in.linear_centroid.value.value};
        }
    }

    /// Also the plain shader, for all that needs no derivatives.
    static constexpr auto inputs = [](const Varied& in, const Uniforms& uniforms,
                                      S<PrimitiveIndex> primitive, S<FrontFacing> front,
                                      S<SampleMask> mask) -> S<Vec4> {
        if constexpr (wide) {
            const S<float>& x = in.perspective.x;
            if (uniforms.show == Show::derivatives)
                return S<Vec4>{dpdx(x), dpdy(x), fwidth(x), dpdx(in.linear.value)} * 20.0f;
            if (uniforms.show == Show::fine_derivatives)
                return S<Vec4>{dpdx_fine(x), dpdy_fine(x), fwidth_fine(x), 1} * 20.0f;
        }
        return shown(uniforms.show, in,
                     {to_float(primitive.value) / 32.0f, to_float(front.value),
                      to_float(mask.value) / 15.0f, 1});
    };
    static constexpr auto inputs_with_derivatives =
        [](const Varied& in, const Uniforms& uniforms, S<PrimitiveIndex> primitive,
           S<FrontFacing> front, S<SampleMask> mask, const Derivatives<Varied>& d) {
            if (uniforms.show != Show::derivatives)
                return inputs(in, uniforms, primitive, front, mask);
            const S<float> dx = d.dx.perspective.x, dy = d.dy.perspective.x;
            return S<Vec4>{dx, dy, abs(dx) + abs(dy), d.dx.linear.value} * 20.0f;
        };

    static auto textured() {
        if constexpr (wide) {
            return [](const Colored& in, const Uniforms& u) {
                if (u.show == Show::cube) return sample(u.cube, u.sampler, in.color.xyz());
                if (u.show == Show::texture) return sample(u.texture, u.sampler, in.color.xy());
                return sample(u.texture, u.sampler, in.color.xy(), Bias{in.color.x - 0.5f});
            };
        } else {
            return [](const Colored& in, const Uniforms& u, const Derivatives<Colored>& d) {
                const Vec3 dx = d.dx.color.xyz(), dy = d.dy.color.xyz();
                if (u.show == Show::cube)
                    return sample(u.cube, u.sampler, in.color.xyz(), Gradient{dx, dy});
                return sample(u.texture, u.sampler, in.color.xy(), Gradient{dx.xy(), dy.xy()});
            };
        }
    }

    static Pipeline<Uniforms> pipeline(Program program, const PipelineDesc& state) {
        switch (program) {
            case Program::color:
                return {instanced, [](const Colored& in) { return in.color; }, state};
            case Program::depth_only: return {instanced, state};
            case Program::inputs:
                if constexpr (wide) {
                    return {varied, inputs, state};
                } else {
                    return {varied, inputs_with_derivatives, state};
                }
            case Program::clipped:
                return {clipped, [](const Clipped& in) { return S<Vec4>{in.color, 1}; }, state};
            case Program::per_sample:
                return {sampled,
                        [](const Sampled& in, S<SampleIndex> index, S<SampleMask> mask) {
                            return S<Vec4>{in.perspective.value, in.linear.value.value,
                                           fract(in.position.x),
                                           to_float(index.value + mask.value) / 11.0f};
                        },
                        state};
            case Program::discarding:
                return {instanced,
                        [](const Colored& in, Discard discard) {
                            discard(fract(in.color.x * 5.0f) < 0.4f);
                            return in.color;
                        },
                        state};
            case Program::depth_and_mask:
                return {instanced,
                        [](const Colored& in) {
                            return DepthAndMask{in.color, in.color.x * 1.5f - 0.25f,
                                                to_uint(in.color.y * 24.0f)};
                        },
                        state};
            case Program::dual_source:
                return {instanced,
                        [](const Colored& in) {
                            return TwoSources{in.color, in.color.template swizzle<"gbar">()};
                        },
                        state};
            case Program::uints:
                return {instanced, [](const Colored& in) { return to_uint(in.color * 300.0f); },
                        state};
            case Program::ints:
                return {instanced, [](const Colored& in) { return to_int(in.color * 150.0f); },
                        state};
            case Program::three_targets:
                return {instanced,
                        [](const Colored& in) {
                            return ThreeTargets{in.color, to_uint(in.color.zw() * 255.0f),
                                                to_int(in.color.x * 200.0f - 50.0f)};
                        },
                        state};
            default: return {instanced, textured(), state};
        }
    }
};

}  // namespace

Pipeline<Uniforms> make_pipeline(Program program, bool wide, const PipelineDesc& state) {
    return wide ? Shaders<Wide>::pipeline(program, state)
                : Shaders<Plain>::pipeline(program, state);
}

}  // namespace quadrille::conformance

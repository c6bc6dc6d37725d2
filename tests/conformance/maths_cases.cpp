// Every maths function, run as a shader over awkward and random operands.
#include <quadrille/math.hpp>
#include <quadrille/pipeline/compute.hpp>

#include "corpus.hpp"
#include "inputs.hpp"

namespace quadrille::conformance {
namespace {

/// As bits, which each function reads as the type that it takes.
template <template <class> class S>
struct Operands {
    S<UVec4> a, b, c;
};

constexpr std::uint32_t operand_count = 64 * results_per_row;

/// Every pair of awkward values, and then random ones at ever larger scales.
Buffer<Operands<Plain>> make_operands(bool floats) {
    // clang-format off
    constexpr std::array<std::uint32_t, awkward_count / 2> awkward_integers{
        0, 1, 2, 3, 6, 7, 8, 16, 24, 30, 31, 32, 33, 127, 128, 255, 256, 0xffff, 0x00ff'ffff,
        0x0100'0001, 0x7c00'7e00, 0x7fff'ffff};
    // clang-format on
    const auto awkward = [&](std::uint32_t i) {
        const std::uint32_t integer = awkward_integers[i % awkward_count / 2];
        return floats ? bitcast<std::uint32_t>(awkward_float(i)) : i % 2 == 0 ? integer : ~integer;
    };
    Random random{1};
    const auto any = [&](std::uint32_t i) {
        constexpr std::array scales{1.0f, 1.0f, 0.001f, 4.0f, 4.0f, 150.0f, 1e5f};
        if (i < awkward_count * awkward_count && random.below(3) == 0)
            return awkward(random.bits());
        const std::uint32_t band = i / 256 % 8;
        if (band == scales.size()) return random.bits();
        if (floats) return bitcast<std::uint32_t>(random.between(-1, 1) * scales[band]);
        const std::uint32_t shift = random.below(32);
        return random.bits() >> shift;
    };
    std::vector<Operands<Plain>> operands(operand_count);
    for (std::uint32_t i = 0; i < operand_count; ++i) {
        for (UVec4* operand : {&operands[i].a, &operands[i].b, &operands[i].c})
            *operand = {any(i), any(i), any(i), any(i)};
        if (i >= awkward_count * awkward_count) continue;
        operands[i].a.x = awkward(i);
        operands[i].b.x = awkward(i / awkward_count);
    }
    return Buffer(operands);
}

/// The first components of `bits`, as the plain or wide form of `T`.
template <class T>
auto operand(const auto& bits) {
    if constexpr (detail::size_of<T> == 1) {
        return bitcast<T>(bits.x);
    } else if constexpr (detail::size_of<T> == 2) {
        return bitcast<detail::Component<T>>(bits.xy());
    } else if constexpr (detail::size_of<T> == 3) {
        return bitcast<detail::Component<T>>(bits.xyz());
    } else {
        return bitcast<detail::Component<T>>(bits);
    }
}

/// `F` of as many operands as it takes.
template <class T, class F, template <class> class S>
auto apply(const Operands<S>& in) {
    if constexpr (std::invocable<F, S<T>>) {
        return F{}(operand<T>(in.a));
    } else if constexpr (std::invocable<F, S<T>, S<T>>) {
        return F{}(operand<T>(in.a), operand<T>(in.b));
    } else {
        return F{}(operand<T>(in.a), operand<T>(in.b), operand<T>(in.c));
    }
}

/// Captures the results, which gives every NaN the same bits.
template <class Result, class Shader>
Outputs evaluate(const DrawCall& call, Shader shader) {
    const auto results = Buffer<Result>::zeros(operand_count);
    capture(results, call, shader);
    return {as_image(results, FloatOperand<Result> ? Format::r32float : Format::rgba8unorm)};
}

class MathsCases {
public:
    explicit MathsCases(Corpus& corpus) : corpus_{corpus} {}

    /// `F` takes from one to three `T`s. Only the plain shader is given its own loop, which the
    /// compiler may vectorise; the wide ones share a few, to keep the build short.
    template <class T, class F>
    void add(const char* name, F /*function*/) {
        using Result = decltype(apply<T, F, Plain>({}));
        add(name, FloatOperand<T> ? floats_ : integers_, [](const DrawCall& call, bool wide) {
            if (wide) return evaluate<Result>(call, apply<T, F, Wide>);
            return evaluate<Result>(
                call, [](const Operands<Plain>& in) { return apply<T, F, Plain>(in); });
        });
    }

    /// For a function that takes only plain values. Those that it refuses give zeros.
    void add_plain(const char* name, Mat4 (*function)(Vec4, Vec4)) {
        const auto apply = [function](const Operands<Plain>& in) {
            try {
                return function(operand<Vec4>(in.a), operand<Vec4>(in.b)) * operand<Vec4>(in.c);
            } catch (const ValidationError&) {
                return Vec4{};
            }
        };
        corpus_.push_back({std::string{"maths/"} + name, [apply, call = floats_](Variant) {
                               return evaluate<Vec4>(call, apply);
                           }});
    }

private:
    [[gnu::noinline]] void add(const char* name, const DrawCall& call,
                               Outputs (*run)(const DrawCall&, bool wide)) {
        corpus_.push_back({std::string{"maths/"} + name,
                           [call, run](Variant variant) { return run(call, variant.wide); }});
    }

    Corpus& corpus_;
    DrawCall floats_{.attributes = make_operands(true)};
    DrawCall integers_{.attributes = make_operands(false)};
};

/// Several results of one type, as the components of one.
template <class First, class... Rest>
Vec<First, 1 + sizeof...(Rest)> several(const First& first, const Rest&... rest) {
    return {first, rest...};
}

auto comparisons(const auto& a, const auto& b) {
    return to_uint(a < b) | to_uint(a <= b) << 1U | to_uint(a == b) << 2U | to_uint(a != b) << 3U |
           to_uint(a >= b) << 4U | to_uint(a > b) << 5U;
}

void add_exact(MathsCases& m) {
    m.add<float>("arithmetic", [](auto a, auto b) { return several(a + b, a - b, a * b, a / b); });
    m.add<float>("fma_negated", [](auto a, auto b, auto c) {
        return several(-fma(a, b, c), -fma(a, b, -(a * b)));
    });
    m.add<float>("fma", [](auto a, auto b, auto c) { return several(fma(a, b, c), a * b + c); });
    m.add<float>("fma_cancelling", [](auto a, auto b) { return fma(a, b, -(a * b)); });
    m.add<float>("roots", [](auto a) { return several(sqrt(a), inverse_sqrt(a)); });
    m.add<float>("rounding", [](auto a) { return several(floor(a), ceil(a), trunc(a), round(a)); });
    m.add<float>("sign", [](auto a) { return several(abs(a), sign(a), -a, saturate(a)); });
    m.add<float>("min_max", [](auto a, auto b, auto c) {
        return several(min(a, b), max(a, b), clamp(a, b, c), step(a, b));
    });
    m.add<float>("remainders",
                 [](auto a, auto b) { return several(fract(a), modulo(a, b), mod(a, b)); });
    m.add<float>("mix",
                 [](auto a, auto b, auto c) { return several(mix(a, b, c), smoothstep(a, b, c)); });
    m.add<float>("parts", [](auto a) {
        return several(modf(a).fract, modf(a).whole, frexp(a).fract, to_float(frexp(a).exp));
    });
    m.add<float>("ldexp", [](auto a, auto b) { return ldexp(a, to_int(b)); });
    m.add<float>("quantize_to_f16", [](auto a) { return quantize_to_f16(a); });
    m.add<float>("comparisons", [](auto a, auto b) { return comparisons(a, b); });
    m.add<float>("to_integers", [](auto a) { return several(to_uint(a), to_uint(to_int(a))); });
    m.add<std::uint32_t>("to_float",
                         [](auto a) { return several(to_float(a), to_float(to_int(a))); });
}

void add_approximate(MathsCases& m) {
    m.add<float>("exp", [](auto a) { return exp(a); });
    m.add<float>("exp2", [](auto a) { return exp2(a); });
    m.add<float>("log", [](auto a) { return log(a); });
    m.add<float>("log2", [](auto a) { return log2(a); });
    m.add<float>("pow_whole", [](auto a) { return several(pow(a, 5), pow(a, -32)); });
    m.add<float>("pow", [](auto a, auto b) { return pow(a, b); });
    m.add<float>("sin", [](auto a) { return sin(a); });
    m.add<float>("cos", [](auto a) { return cos(a); });
    m.add<float>("tan", [](auto a) { return tan(a); });
    m.add<float>("asin", [](auto a) { return asin(a); });
    m.add<float>("acos", [](auto a) { return acos(a); });
    m.add<float>("atan", [](auto a) { return atan(a); });
    m.add<float>("atan2", [](auto a, auto b) { return atan2(a, b); });
    m.add<float>("sinh", [](auto a) { return sinh(a); });
    m.add<float>("cosh", [](auto a) { return cosh(a); });
    m.add<float>("tanh", [](auto a) { return tanh(a); });
    m.add<float>("asinh", [](auto a) { return asinh(a); });
    m.add<float>("acosh", [](auto a) { return acosh(a); });
    m.add<float>("atanh", [](auto a) { return atanh(a); });
    m.add<float>("angles", [](auto a) { return several(radians(a), degrees(a)); });
}

template <class V>
auto matrix_of(const V& a, const V& b, const V& c) {
    return Mat<detail::Component<V>, 4, 4>{a, b, c, b.template swizzle<"wxzy">()};
}

void add_geometric(MathsCases& m) {
    m.add<Vec4>("dot",
                [](auto a, auto b) { return several(dot(a, b), length(a), distance(a, b)); });
    m.add<Vec3>("cross", [](auto a, auto b) { return cross(a, b); });
    m.add<Vec3>("normalize", [](auto a) { return normalize(a); });
    m.add<Vec2>("reflect", [](auto a, auto b) { return reflect(a, b); });
    m.add<Vec2>("refract", [](auto a, auto b, auto c) { return refract(a, b, c.x); });
    m.add<Vec2>("face_forward", [](auto a, auto b, auto c) { return face_forward(a, b, c); });
    // Compilers are tempted to turn this into one fused multiply, add and subtract.
    m.add<Vec2>("rotate_2d", [](auto a, auto b) {
        return several(a.x * b.x - a.y * b.y, a.y * b.x + a.x * b.y);
    });
    m.add<Vec2>("all_any", [](auto a, auto b) {
        return to_uint(all(a < b)) | to_uint(any(equal(a, b))) << 1U | to_uint(a != b) << 2U;
    });
    m.add<Vec4>("matrix_times_vector",
                [](auto a, auto b, auto c) { return matrix_of(a, b, c) * a; });
    m.add<Vec2>("matrix_operators", []<class V>(V a, V b, V c) {
        const Mat<detail::Component<V>, 2, 2> p{a, b}, q{c, a};
        return b * (p * q + transpose(p) * c.y - inverse(q));
    });
    m.add<Vec4>("determinant",
                [](auto a, auto b, auto c) { return determinant(matrix_of(a, b, c)); });
    m.add<Vec4>("normal_matrix",
                [](auto a, auto b, auto c) { return normal_matrix(matrix_of(a, b, c)) * c.xyz(); });
    m.add_plain("inverse", [](Vec4 a, Vec4 b) { return inverse(matrix_of(a, b, a * b)); });
    m.add_plain("perspective",
                [](Vec4 a, Vec4) { return perspective(mod(a.x, pi), a.y, abs(a.z), abs(a.w)); });
    m.add_plain("orthographic",
                [](Vec4 a, Vec4 b) { return orthographic(a.x, b.x, a.y, b.y, a.z, b.z); });
    m.add_plain("look_at", [](Vec4 a, Vec4 b) { return look_at(a.xyz(), b.xyz()); });
    m.add_plain("rotation", [](Vec4 a, Vec4 b) { return rotation(a.xyz(), b.x); });
    m.add_plain("translation_scaling",
                [](Vec4 a, Vec4 b) { return translation(a.xyz()) * scaling(b.xyz()); });
}

void add_integers(MathsCases& m) {
    const auto both = [&](const std::string& name, auto function) {
        m.add<std::uint32_t>(("uint_" + name).c_str(), function);
        m.add<std::int32_t>(("int_" + name).c_str(), function);
    };
    both("divide", [](auto a, auto b) { return several(divide(a, b), modulo(a, b)); });
    both("shift", [](auto a, auto b) { return several(shift_left(a, b), shift_right(a, b)); });
    both("min_max", [](auto a, auto b, auto c) {
        return several(min(a, b), max(a, b), clamp(a, b, c), abs(a) ^ sign(b));
    });
    both("comparisons", [](auto a, auto b) { return comparisons(a, b); });
    both("find_bits", [](auto a) {
        return several(first_leading_bit(a), first_trailing_bit(a), count_leading_zeros(a),
                       count_trailing_zeros(a));
    });
    both("extract_bits", [](auto a, auto b, auto c) { return extract_bits(a, b, c); });
    // Only in vectors do plain signed integers wrap.
    m.add<IVec2>("int_wrapping",
                 [](auto a, auto b) { return several((a + b).x, (a - b).x, (-a).x, dot(a, b)); });
    m.add<std::uint32_t>("logic", [](auto a, auto b) { return several(a & b, a | b, a ^ b, ~a); });
    m.add<std::uint32_t>("count_reverse",
                         [](auto a) { return several(count_one_bits(a), reverse_bits(a)); });
    m.add<UVec2>("insert_bits",
                 [](auto a, auto b, auto c) { return insert_bits(a.x, c.x, b.x, c.y & 63U); });
    m.add<std::uint32_t>("dot4_packed", [](auto a, auto b) {
        return several(dot4_u8_packed(a, b), to_uint(dot4_i8_packed(a, b)));
    });
}

void add_packing(MathsCases& m) {
    m.add<Vec4>("pack4x8", [](auto a) { return several(pack4x8unorm(a), pack4x8snorm(a)); });
    m.add<Vec2>("pack2x16", [](auto a) {
        return several(pack2x16unorm(a), pack2x16snorm(a), pack2x16float(a));
    });
    m.add<UVec4>("pack4x_integers", [](auto a) {
        return several(pack4x_u8(a), pack4x_u8_clamp(a), pack4x_i8(to_int(a)),
                       pack4x_i8_clamp(to_int(a)));
    });
    m.add<std::uint32_t>("unpack4x8unorm", [](auto a) { return unpack4x8unorm(a); });
    m.add<std::uint32_t>("unpack4x8snorm", [](auto a) { return unpack4x8snorm(a); });
    m.add<std::uint32_t>("unpack2x16unorm", [](auto a) { return unpack2x16unorm(a); });
    m.add<std::uint32_t>("unpack2x16snorm", [](auto a) { return unpack2x16snorm(a); });
    m.add<std::uint32_t>("unpack2x16float", [](auto a) { return unpack2x16float(a); });
    m.add<std::uint32_t>("unpack4x_u8", [](auto a) { return unpack4x_u8(a); });
    m.add<std::uint32_t>("unpack4x_i8", [](auto a) { return unpack4x_i8(a); });
}

void add_control_flow(MathsCases& m) {
    m.add<Vec2>("select", [](auto a, auto b, auto c) { return select(a < b, a, c); });
    m.add<std::uint32_t>("branch_in_loop", []<class U>(U start) {
        U steps = 0U;
        const U last = loop(
            U{start & 1023U}, [&](const U& n) { return n > 1U && steps < 24U; },
            [&](const U& n) {
                steps += 1U;
                return branch((n & 1U) == 0U, [&] { return n >> 1U; }, [&] { return n * 3U + 1U; });
            });
        return several(steps, last);
    });
}

}  // namespace

void add_maths_cases(Corpus& corpus) {
    MathsCases cases{corpus};
    add_exact(cases);
    add_approximate(cases);
    add_geometric(cases);
    add_integers(cases);
    add_packing(cases);
    add_control_flow(cases);
}

}  // namespace quadrille::conformance

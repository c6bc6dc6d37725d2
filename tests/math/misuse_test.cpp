// Mistakes that must fail to compile. Each is paired with a correct form, which shows that the
// expression is refused for the reason given.
#include <concepts>
#include <cstdint>

#include <quadrille/math.hpp>
#include <quadrille/resource/buffer.hpp>
#include <quadrille/shader/storage.hpp>

namespace quadrille {
namespace {

template <class A, class B>
concept Multiplies = requires(A a, B b) {
    a* b;
};
template <class T>
concept HasSin = requires(T x) {
    sin(x);
};
template <class T>
concept HasRound = requires(T x) {
    round(x);
};
template <class T>
concept HasAsinh = requires(T x) {
    asinh(x);
};
template <class A, class B>
concept HasPow = requires(A a, B b) {
    pow(a, b);
};
template <class A, class B>
concept HasAtan2 = requires(A a, B b) {
    atan2(a, b);
};
template <class A, class B>
concept HasLdexp = requires(A a, B b) {
    ldexp(a, b);
};
template <class A, class B>
concept HasDot = requires(A a, B b) {
    dot(a, b);
};
template <class T>
concept HasDeterminant = requires(T m) {
    determinant(m);
};

// A plain shader would compute in double, and a wide one could not. Vectors and wide values refuse
// with a message of their own, which tests/mistakes checks.
static_assert(Multiplies<Mat4, float> && !Multiplies<Mat4, double>);

// The C library's results vary by platform.
static_assert(HasSin<float> && !HasSin<double> && !HasSin<int>);
static_assert(HasRound<float> && HasRound<Wide<Vec2>> && !HasRound<double>);
static_assert(HasAsinh<float> && !HasAsinh<double>);
static_assert(HasPow<float, float> && !HasPow<float, double> && !HasPow<double, double>);
static_assert(HasAtan2<Wide<float>, float> && !HasAtan2<float, double>);

// Lanes can disagree, so a wide value is not one number.
static_assert(std::convertible_to<bool, Wide<bool>> && !std::convertible_to<Wide<bool>, bool>);
static_assert(std::constructible_from<Wide<Vec3>, Vec3> &&
              !std::constructible_from<Vec3, Wide<Vec3>>);
static_assert(!std::constructible_from<float, Wide<float>>);

// Conversions that lose something are spelled out.
static_assert(Multiplies<Wide<int>, int> && !Multiplies<Wide<int>, float>);
static_assert(!Multiplies<Wide<int>, Wide<float>>);
static_assert(std::constructible_from<Vec2, IVec2> && !std::constructible_from<IVec2, Vec2>);
static_assert(HasLdexp<Vec2, IVec2> && !HasLdexp<Vec2, Vec2>);

// A buffer that is left out of the bindings must not read as zeros.
template <class T>
concept CanBeLeftOut = requires(void (*use)(T)) {
    use({});
};
static_assert(CanBeLeftOut<Vec3> && !CanBeLeftOut<Buffer<float>>);

// Assigning to a copy would change nothing.
template <class Holder, class Index, class T>
concept SetsElement = requires(Holder& holder, Index i, T value) {
    holder[i] = value;
};
template <class T>
concept SetsThroughSwizzle = requires(Vec<T, 4> v, T value) {
    v.rgb().x = value;
}
|| requires(Vec<T, 4> v, T value) { v.rgb()[0] = value; };
static_assert(SetsElement<Mat4, int, Vec4> && !SetsElement<Buffer<Mat4>, int, Mat4>);
static_assert(SetsElement<Wide<Vec4>, int, float> && !SetsElement<Buffer<float>, Wide<int>, float>);
static_assert(!SetsElement<Storage<Mat4>, unsigned, Mat4> &&
              !SetsElement<Storage<float>, Wide<int>, float>);
static_assert(!SetsThroughSwizzle<float> && !SetsThroughSwizzle<Wide<float>>);

// Sizes must match.
static_assert(std::constructible_from<Vec4, Vec3, float> && !std::constructible_from<Vec4, Vec3>);
static_assert(HasDot<Vec3, Vec3> && !HasDot<Vec3, Vec4>);
static_assert(Multiplies<Mat4, Vec4> && !Multiplies<Mat4, Vec3> && !Multiplies<Mat4, Mat3>);
static_assert(HasDeterminant<Mat3> && !HasDeterminant<Mat<float, 3, 2>>);

}  // namespace
}  // namespace quadrille

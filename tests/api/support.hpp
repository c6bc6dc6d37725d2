// What the API tests share.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <ostream>
#include <random>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include <quadrille/quadrille.hpp>

/// Like `TEST`, but the body runs twice: with `S` as `Plain`, and with `S` as `Wide`.
#define TEST_IN_BOTH_SPELLINGS(suite, name)                 \
    struct suite##name {                                    \
        template <template <class> class S>                 \
        static void run();                                  \
    };                                                      \
    TEST(suite, name##Plain) { suite##name::run<Plain>(); } \
    TEST(suite, name##Wide) { suite##name::run<Wide>(); }   \
    template <template <class> class S>                     \
    void suite##name::run()

/// The statement must throw a `ValidationError` with this code, whose message has all the phrases.
#define EXPECT_REFUSED(statement, code, ...) \
    expect_refused([&] { statement; }, ErrorCode::code, {__VA_ARGS__}, __FILE__, __LINE__)

namespace quadrille {

using std::int32_t, std::size_t, std::uint16_t, std::uint32_t, std::uint8_t, std::vector;

template <class T, size_t N>
void PrintTo(const Vec<T, N>& v, std::ostream* out) {
    for (size_t i = 0; i < N; ++i) *out << (i == 0 ? "(" : ", ") << v[i];
    *out << ')';
}

void expect_refused(const std::function<void()>& statement, ErrorCode code,
                    std::initializer_list<std::string_view> phrases, const char* file, int line);

/// The same numbers with every standard library, which its distributions do not promise.
class Random {
public:
    explicit Random(uint32_t seed) : engine_{seed} {}

    uint32_t bits() { return static_cast<uint32_t>(engine_()); }
    /// Both ends included.
    int32_t between(int32_t low, int32_t high) {
        return low + to_int(bits() % to_uint(high - low + 1));
    }
    /// A multiple of 1/4096, so that scaling it by a texture's size is exact.
    float number(int32_t low, int32_t high) {
        return to_float(between(low * 4096, high * 4096)) / 4096;
    }
    vector<uint8_t> bytes(size_t count);

private:
    std::mt19937 engine_;
};

template <template <class> class S>
struct Screen {
    S<Vec4> position;
    S<Vec2> uv;  ///< From (0, 0) at the top left to (1, 1) at the bottom right.
};

/// Six vertices of this shader fill the target with two triangles.
template <template <class> class S>
inline constexpr auto fill_screen = [](S<uint32_t> v) {
    const S<Vec2> uv = to_float(S<UVec2>{(0b010110U >> v) & 1U, (0b110100U >> v) & 1U});
    return Screen<S>{{uv.x * 2.0f - 1.0f, 1.0f - uv.y * 2.0f, 0.25f, 1}, uv};
};

/// Any wide fragment shader. Sharing one type keeps the tests quick to compile.
using Painter = std::function<Wide<Vec4>(const Screen<Wide>&, Discard)>;

/// Runs `painter` on every pixel of the target.
void paint(const Target& target, const Painter& painter);
/// The same on a new float texture, whose texels it returns.
vector<Vec4> painted(uint32_t width, uint32_t height, const Painter& painter);

/// A pipeline that fills the target with the colour in its bindings, from six vertices.
Pipeline<Vec4> solid_pipeline(const PipelineDesc& desc = {});

/// A pipeline that fills the target with a texture's first level, from six vertices.
Pipeline<Texture2D> blit_pipeline();

inline constexpr Vec4 red{1, 0, 0, 1}, green{0, 1, 0, 1}, blue{0, 0, 1, 1};
inline constexpr Rgba8 red8{255, 0, 0, 255}, green8{0, 255, 0, 255}, blue8{0, 0, 255, 255};

}  // namespace quadrille

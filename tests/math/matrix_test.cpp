// Matrices and the camera helpers.
#include <cmath>
#include <limits>

#include <gtest/gtest.h>

#include "inputs.hpp"
#include "spellings.hpp"

namespace quadrille::math_test {
namespace {

template <std::size_t N>
void expect_near(const Vec<float, N>& actual, const Vec<float, N>& expected,
                 double tolerance = 1e-6) {
    for (std::size_t i = 0; i < N; ++i)
        EXPECT_NEAR(actual[i], expected[i], tolerance) << "component " << i;
}

template <std::size_t C, std::size_t R>
void expect_equal(const Mat<float, C, R>& actual, const Mat<float, C, R>& expected) {
    for (std::size_t c = 0; c < C; ++c) expect_near(actual[c], expected[c], 0);
}

TEST(Matrix, ProductsTreatArgumentsAsColumns) {
    const Mat<float, 3, 2> m{{1, 2}, {3, 4}, {5, 6}};
    EXPECT_EQ((m * Vec3{1, 10, 100}), (Vec2{531, 642}));
    EXPECT_EQ((Vec2{1, 10} * m), (Vec3{21, 43, 65}));
    expect_equal(transpose(m), {{1, 3, 5}, {2, 4, 6}});
    expect_equal(m * transpose(m), {{35, 44}, {44, 56}});
    expect_equal(Mat2{{0, 1}, {2, 0}} * m, {{4, 1}, {8, 3}, {12, 5}});
    expect_equal(m * Mat3::identity(), m);
}

TEST(Matrix, SumsAndScalarProducts) {
    Mat2 m{{1, 2}, {3, 4}};
    expect_equal(m + Mat2{{10, 20}, {30, 40}}, {{11, 22}, {33, 44}});
    expect_equal(m - Mat2::identity(), {{0, 2}, {3, 3}});
    expect_equal(0.5f * m, {{0.5, 1}, {1.5, 2}});
    expect_equal(m *= 2, {{2, 4}, {6, 8}});
    expect_equal(m += Mat2::identity(), {{3, 4}, {6, 9}});
    expect_equal(m -= Mat2{{3, 4}, {6, 9}}, {});
}

TEST(Matrix, PlainMatricesMixWithWideOperands) {
    const auto f = [](const auto& v) {
        return (Mat2{{1, 2}, {3, 4}} * v.x + Mat2::identity()) * v;
    };
    EXPECT_EQ(evaluate(f, std::vector<Vec2>{{1, 0}, {2, 1}}),
              (std::vector<Vec2>{{2, 2}, {12, 17}}));
}

/// Laplace expansion down the columns from `column`, over the rows whose bits are clear in `used`.
template <std::size_t N>
double expand(const Mat<float, N, N>& m, std::size_t column = 0, unsigned used = 0) {
    if (column == N) return 1;
    double sum = 0;
    double sign = 1;
    for (std::size_t row = 0; row < N; ++row) {
        if (((used >> row) & 1) != 0) continue;
        sum += sign * m[column][row] * expand(m, column + 1, used | 1U << row);
        sign = -sign;
    }
    return sum;
}

template <std::size_t N>
void expect_determinants_and_inverses() {
    using Square = Mat<float, N, N>;
    const auto columns = random_vectors<N>(1, 1);
    for (std::size_t i = 0; i + N <= columns.size(); i += N) {
        const Square m = Square::from_columns([&](std::size_t c) { return columns[i + c]; });
        const double exact = expand(m);
        EXPECT_NEAR(determinant(m), exact, 5e-7);
        for (std::size_t c = 0; c < N; ++c) {
            expect_near(m * inverse(m)[c], Square::identity()[c], 1e-6 / std::fabs(exact));
        }
    }
}

TEST(Matrix, DeterminantsAndInverses) {
    expect_determinants_and_inverses<2>();
    expect_determinants_and_inverses<3>();
    expect_determinants_and_inverses<4>();
    EXPECT_FALSE(std::isfinite(inverse(Mat2{{1, 2}, {2, 4}})[0][0]));
}

TEST(Matrix, WideInverseGivesThePlainBits) {
    const auto f = []<class T>(const Vec<T, 4>& a, const Vec<T, 4>& b) {
        const Mat<T, 4, 4> m{a, b, a * b, a * a};
        return inverse(m) * b * determinant(m);
    };
    evaluate(f, random_vectors<4>(2, 1), random_vectors<4>(2, 2));
}

TEST(Matrix, NormalMatrixKeepsNormalsPerpendicular) {
    const Mat4 stretch = translation({5, 6, 7}) * scaling({2, 4, -8});
    expect_equal(to_mat3(stretch), {{2, 0, 0}, {0, 4, 0}, {0, 0, -8}});
    expect_equal(normal_matrix(stretch), {{0.5, 0, 0}, {0, 0.25, 0}, {0, 0, -0.125}});
    const Mat4 model = rotation({1, 2, 3}, 1) * stretch;
    const Vec3 tangent{1, 1, 1};
    const Vec3 normal{1, 2, -3};
    EXPECT_NEAR(dot(to_mat3(model) * tangent, normal_matrix(model) * normal), 0, 2e-6);
}

Vec3 project(const Mat4& m, Vec3 point) {
    const Vec4 clip = m * Vec4{point, 1};
    return clip.xyz() / clip.w;
}

TEST(Camera, PerspectiveMapsTheFrustumToDepthZeroToOne) {
    const Mat4 m = perspective(radians(90.0f), 2, 1, 9);
    expect_near(project(m, {2, 1, -1}), {1, 1, 0});
    expect_near(project(m, {-18, -9, -9}), {-1, -1, 1});
    expect_near(project(m, {0, 0, -3}), {0, 0, 0.75});
    expect_near(project(perspective(radians(60.0f), 1, 1, 9), {0, 1, -1}), {0, std::sqrt(3.0), 0});
}

TEST(Camera, OrthographicMapsTheBoxToDepthZeroToOne) {
    const Mat4 m = orthographic(1, 5, -2, 6, 3, 7);
    expect_near(project(m, {1, -2, -3}), {-1, -1, 0});
    expect_near(project(m, {5, 6, -7}), {1, 1, 1});
}

TEST(Camera, LookAtFacesDownNegativeZ) {
    const Mat4 m = look_at({4, 2, 3}, {1, 2, 3});
    expect_near(project(m, {1, 2, 3}), {0, 0, -3});
    expect_near(project(m, {4, 3, 3}), {0, 1, 0});
    expect_near(project(m, {4, 2, 2}), {1, 0, 0});
}

TEST(Camera, LookAtWorksAlongUp) {
    const Mat4 down = look_at({0, 10, 0}, {0, 0, 0});
    expect_near(project(down, {1, 0, -2}), {1, 2, -10});
    expect_near(project(look_at({0, -10, 0}, {0, 0, 0}), {1, 0, 2}), {1, 2, -10});
    expect_near(project(look_at({0, 0, 10}, {0, 0, 0}, {0, 0, 1}), {1, 2, 0}), {1, 2, -10});
    for (const Vec3 up : {Vec3{1, 2, 3}, Vec3{0, 0.7f, -0.7f}, Vec3{-3, 0, 0}}) {
        const Mat4 m = look_at(up * 0.3f, {0, 0, 0}, up);
        expect_near(project(m, {0, 0, 0}), {0, 0, -0.3f * length(up)});
        EXPECT_NEAR(determinant(m), 1, 1e-6);
    }
}

TEST(Camera, LookAtStaysSquareNearUp) {
    for (int step = 0; step < 40; ++step) {
        const float nudge = 1e-7f * pow(1.5f, step);
        const Mat4 m = look_at({7 + nudge, 6, 5}, {0, 0, 0}, {7, 6, 5});
        EXPECT_NEAR(dot(m.row(0).xyz(), m.row(2).xyz()), 0, 2e-5) << nudge;
    }
}

TEST(Camera, TheFarPlaneMayBeInfiniteOrTheNearer) {
    const Mat4 endless = perspective(1, 1, 2, std::numeric_limits<float>::infinity());
    expect_near(project(endless, {0, 0, -2}), {0, 0, 0});
    expect_near(project(endless, {0, 0, -8}), {0, 0, 0.75});
    expect_near(project(perspective(1, 1, 9, 1), {0, 0, -1}), {0, 0, 1});
}

TEST(Camera, ModelTransforms) {
    expect_near(project(translation({1, 2, 3}) * scaling({2, 3, 4}), {1, 1, 1}), {3, 5, 7});
    expect_near(project(rotation({0, 0, 5}, pi / 2), {1, 0, 2}), {0, 1, 2});
    expect_near(project(rotation({1, 1, 1}, 2 * pi / 3), {1, 2, 3}), {3, 1, 2});
    expect_equal(rotation({0, 1, 0}, 0), Mat4::identity());
}

}  // namespace
}  // namespace quadrille::math_test

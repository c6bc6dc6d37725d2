// GLM's types as attributes, uniforms, varyings and results, and converted both ways.
#include <vector>

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <quadrille/quadrille.hpp>

#include "expect.hpp"

using namespace quadrille;

namespace {

struct Uniforms {
    glm::mat4 transform;
    glm::vec3 tint;
};

void convert() {
    const Vec3 ours = glm::vec3{1, 2, 3};
    const glm::ivec2 theirs = IVec2{-4, 5};
    expect(ours == Vec3{1, 2, 3} && theirs == glm::ivec2{-4, 5}, "vectors convert");

    const glm::mat2x3 two_columns{1, 2, 3, 4, 5, 6};
    const Mat<float, 2, 3> matrix = two_columns;
    expect(matrix[1] == Vec3{4, 5, 6}, "a matrix keeps its columns");
    expect(glm::mat2x3(matrix) == two_columns, "a matrix converts back");
    static_assert(!std::is_convertible_v<glm::vec4, Vec3> &&
                  !std::is_convertible_v<Mat4, glm::mat3>);
}

void shade_vertices() {
    const Uniforms uniforms{glm::translate(glm::mat4{1}, {10, 20, 30}), {}};
    const std::vector<glm::vec3> points{{1, 2, 3}, {4, 5, 6}};
    const auto plain = [](const glm::vec3& point, const Uniforms& u) {
        return u.transform * glm::vec4{point, 1};
    };
    const auto wide = [](const Wide<Vec3>& point, const Uniforms& u) {
        return Mat4{u.transform} * Wide<Vec4>{point, 1};
    };
    expect(draw(2, plain, uniforms, points)[1] == glm::vec4{14, 25, 36, 1}, "a plain shader");
    expect(draw(2, wide, uniforms, points)[1] == Vec4{14, 25, 36, 1}, "a wide shader");

    struct Posed {
        glm::vec3 point;
        glm::mat4 pose;
    };
    const auto pose = [](const Posed& in) { return in.pose * glm::vec4{in.point, 1}; };
    const Buffer<glm::mat4> poses{glm::mat4{2}, uniforms.transform};
    const auto posed = draw(2, pose, points, poses);
    expect(posed[0] == glm::vec4{2, 4, 6, 2} && posed[1] == glm::vec4{14, 25, 36, 1},
           "matrices as attributes");
}

void rasterize() {
    struct Vertex {
        glm::vec2 position;
        glm::vec3 color;
    };
    struct Varyings {
        glm::vec4 position;
        glm::vec3 color;
    };
    const std::vector<Vertex> corners{
        {{-1, -1}, {1, 1, 0}}, {{3, -1}, {1, 1, 0}}, {{-1, 3}, {1, 1, 0}}};
    const Image image{4, 4, glm::vec4{0, 0, 1, 1}};
    draw(
        image, 3,
        [](const Vertex& in, const Uniforms& u) {
            return Varyings{u.transform * glm::vec4{in.position, 0, 1}, in.color};
        },
        [](const Varyings& in, const Uniforms& u) {
            return glm::vec4{in.color * u.tint, 1};
        },
        corners, Uniforms{glm::translate(glm::mat4{1}, {1, 0, 0}), {0.2, 1, 1}});
    expect(image.at(1, 2) == Rgba8{0, 0, 255, 255}, "the left half is clear");
    expect(image.at(2, 2) == Rgba8{51, 255, 0, 255}, "the right half is drawn");
}

}  // namespace

int main() {
    convert();
    shade_vertices();
    rasterize();
}

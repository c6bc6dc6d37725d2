#include <cmath>
#include <numbers>

#include "model_fixture.hpp"

namespace quadrille::model_test {
namespace {

/// One face through `points`, starting at the one numbered `start`.
std::string face(const std::vector<Vec3>& points, std::size_t start = 0) {
    std::string vertices;
    std::string corners = "f";
    for (std::size_t i = 0; i < points.size(); ++i) {
        vertices += 'v';
        for (std::size_t k = 0; k < 3; ++k) vertices += ' ' + std::to_string(points[i][k]);
        vertices += '\n';
        corners += ' ' + std::to_string((start + i) % points.size() + 1);
    }
    return vertices + corners;
}

// Signed areas always add up to the polygon's. If none is negative, the triangles tile it.
void expect_tiling(const Model& model, const Vec3& normal, double area) {
    double total = 0;
    for (const Vec3& triangle_area : area_vectors(model)) {
        EXPECT_GE(dot(triangle_area, normal), 0);
        total += length(triangle_area);
    }
    EXPECT_NEAR(total, area, area * 1e-5);
}

using ObjPolygons = ModelTest;

TEST_F(ObjPolygons, NotchStaysOpenFromEveryStartInEveryPlane) {
    const std::vector<Vec2> outline{{0, 0}, {4, 0}, {4, 4}, {2, 1}, {0, 4}};
    const std::array axes{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};
    for (const Vec3& right : axes) {
        for (const Vec3& up : axes) {
            if (right == up) continue;
            std::vector<Vec3> points(outline.size());
            for (std::size_t i = 0; i < points.size(); ++i) {
                points[i] = right * outline[i].x + up * outline[i].y;
            }
            for (std::size_t start = 0; start < points.size(); ++start) {
                expect_tiling(load(face(points, start)), cross(right, up), 10);
            }
        }
    }
}

TEST_F(ObjPolygons, HoleJoinedToTheOutlineStaysOpen) {
    const std::vector<Vec3> frame{{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {0, 3, 0}, {0, 0, 0},
                                  {1, 1, 0}, {1, 2, 0}, {2, 2, 0}, {2, 1, 0}, {1, 1, 0}};
    for (std::size_t start = 0; start < frame.size(); ++start) {
        expect_tiling(load(face(frame, start)), {0, 0, 1}, 9 - 1);
    }
}

TEST_F(ObjPolygons, RepeatedAndCollinearCornersDoNoHarm) {
    const std::vector<Vec3> ell{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {2, 1, 0}, {1, 1, 0},
                                {1, 1, 0}, {1, 2, 0}, {0, 2, 0}, {0, 1, 0}, {0, 0, 0}};
    for (std::size_t start = 0; start < ell.size(); ++start) {
        expect_tiling(load(face(ell, start)), {0, 0, 1}, 3);
    }
}

TEST_F(ObjPolygons, RandomStarsWithHundredsOfCornersAreTiled) {
    std::mt19937 random{1};
    for (const std::size_t count : {7U, 40U, 256U, 700U}) {
        const double step = 2 * std::numbers::pi / static_cast<double>(count);
        std::vector<double> radii(count);
        for (double& radius : radii) radius = static_cast<double>(10 + random() % 90);
        std::vector<Vec3> points;
        double area = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const double angle = step * static_cast<double>(i);
            points.emplace_back(radii[i] * std::cos(angle), radii[i] * std::sin(angle), 0);
            area += radii[i] * radii[(i + 1) % count] * std::sin(step) / 2;
        }
        const Model model = load(face(points));
        EXPECT_EQ(model.meshes[0].indices.size(), 3 * (count - 2));
        expect_tiling(model, {0, 0, 1}, area);
    }
}

TEST_F(ObjPolygons, SpiralIsTiledFromEitherEnd) {
    // A square spiral, one unit wide, whose outline goes out along one side and back by the other.
    std::vector<Vec3> points, way_back;
    double area = 0;
    Vec3 corner{1, 1, 0};
    for (int i = 0; i <= 200; ++i, corner = {-corner.y, corner.x, 0}) {
        const auto reach = static_cast<float>(2 + (i - i % 4) * 0.5);
        const Vec3 middle = corner * reach + Vec3{i % 4 == 3 ? 2 : 0, 0, 0};
        points.push_back(middle + corner * 0.5f);
        way_back.push_back(middle - corner * 0.5f);
    }
    points.insert(points.end(), way_back.rbegin(), way_back.rend());
    for (std::size_t i = 0; i < points.size(); ++i)
        area += cross(points[i], points[(i + 1) % points.size()]).z / 2;
    for (const std::size_t start : {0U, 201U})
        expect_tiling(load(face(points, start)), {0, 0, 1}, area);
}

TEST_F(ObjPolygons, FaceMayHave65536Corners) {
    std::string obj = three_vertices + "f 1 2";
    for (int i = 2; i < 65536; ++i) obj += " 3";
    EXPECT_EQ(area_vectors(load(obj)).size(), 65534U);
    EXPECT_THAT(error_of(write("a.obj", obj + " 3")),
                testing::HasSubstr("a.obj:4: a face has 65537 corners, and the most is 65536"));
}

TEST_F(ObjPolygons, CrossedAndFlattenedPolygonsStillLoad) {
    EXPECT_EQ(area_vectors(load(face({{0, 0, 0}, {1, 1, 0}, {1, 0, 0}, {0, 1, 0}}))).size(), 2U);
    EXPECT_EQ(area_vectors(load(face({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}}))).size(), 2U);
}

}  // namespace
}  // namespace quadrille::model_test

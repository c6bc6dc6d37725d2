#include "raster/reference_geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace quadrille::test {
namespace {

using Real = long double;

/// Vertex numbers, the provoking one first.
using Face = std::vector<std::uint32_t>;

/// The faces of a run of indices that has no restart.
void add_faces(Topology topology, const std::vector<std::uint32_t>& v, std::vector<Face>& faces) {
    for (std::size_t i = 0; i < v.size(); ++i) {
        const std::size_t left = v.size() - i;
        if (topology == Topology::points) {
            faces.push_back({v[i]});
        } else if (left >= 2 && (topology == Topology::line_strip ||
                                 (topology == Topology::lines && i % 2 == 0))) {
            faces.push_back({v[i], v[i + 1]});
        } else if (left >= 3 && topology == Topology::triangles && i % 3 == 0) {
            faces.push_back({v[i], v[i + 1], v[i + 2]});
        } else if (left >= 3 && topology == Topology::triangle_strip) {
            faces.push_back({v[i], v[i + 1 + i % 2], v[i + 2 - i % 2]});
        } else if (left >= 4 && topology == Topology::quads && i % 4 == 0) {
            faces.push_back({v[i], v[i + 1], v[i + 2], v[i + 3]});
        }
    }
}

std::vector<Face> assemble(const SceneDraw& draw) {
    std::vector<Face> faces;
    std::vector<std::uint32_t> run(draw.indices.empty() ? draw.vertices.size() : 0);
    std::iota(run.begin(), run.end(), 0U);
    for (const std::uint32_t index : draw.indices) {
        if (index == restart) {
            add_faces(draw.state.topology, run, faces);
            run.clear();
        } else {
            run.push_back(index);
        }
    }
    add_faces(draw.state.topology, run, faces);
    return faces;
}

/// Everything that varies linearly in clip space. A value that is linear on the screen does so once
/// it is multiplied by w.
enum Field : std::uint8_t { x, y, z, w, distance_0, distance_1, value, value_times_w, field_count };

struct ClipVertex {
    std::array<Real, field_count> fields{};
    std::optional<Vec4> original{};  ///< Its position, unless the clipper made it.
};
using Polygon = std::vector<ClipVertex>;

/// Keeps the side where `sign · (field − limit · w)` is not negative.
struct Plane {
    Field field;
    Real limit, sign;

    [[nodiscard]] Real distance(const ClipVertex& v) const {
        return sign * (v.fields[field] - limit * v.fields[w]);
    }
};

Polygon cut(const Polygon& polygon, const Plane& plane, bool closed) {
    Polygon kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const ClipVertex& a = polygon[i];
        const ClipVertex& b = polygon[(i + 1) % polygon.size()];
        const Real to_a = plane.distance(a);
        const Real to_b = plane.distance(b);
        if (to_a >= 0) kept.push_back(a);
        if (to_a * to_b >= 0 || (!closed && i + 1 == polygon.size())) continue;
        ClipVertex& crossing = kept.emplace_back();
        for (std::size_t f = 0; f < field_count; ++f)
            crossing.fields[f] = (to_a * b.fields[f] - to_b * a.fields[f]) / (to_a - to_b);
        crossing.fields[plane.field] = plane.limit * crossing.fields[w];
    }
    return kept;
}

class Geometry {
public:
    explicit Geometry(const SceneDraw& draw) : draw_{draw} {
        const Viewport& v = draw.viewport;
        scale_ = {128 * v.width, -128 * v.height, v.max_depth - v.min_depth};
        offset_ = {256 * v.x + 128 * v.width, 256 * v.y + 128 * v.height, v.min_depth};
        // Points are clipped by the view, and all else by the guard band.
        const auto side = [&](Field axis, float pixel, Real sign) {
            const bool points = draw.state.topology == Topology::points;
            return Plane{axis, points ? -sign : (256 * pixel - offset_[axis]) / scale_[axis], sign};
        };
        if (!draw.state.unclipped_depth) planes_ = {{z, 0, 1}, {z, 1, -1}};
        planes_.insert(planes_.end(), {side(x, -8192, 1), side(x, 24575, -1), side(y, 24575, 1),
                                       side(y, -8192, -1)});
        if (draw.program != Program::simple)
            planes_.insert(planes_.end(), {{distance_0, 0, 1}, {distance_1, 0, 1}});
    }

    void add_face(const Face& face, std::uint32_t instance, std::uint32_t index) {
        next_ = {{}, face[0], instance, index};
        Polygon v;
        for (const std::uint32_t number : face) v.push_back(shade(number, instance));
        if (v.size() < 3) return add_point_or_line(v);
        const bool quad = v.size() == 4;
        add_triangle({v[0], v[1], v[2]}, {true, true, !quad});
        if (quad) add_triangle({v[0], v[2], v[3]}, {false, true, true});
    }

    std::vector<ScreenPrimitive> primitives;

private:
    [[nodiscard]] ClipVertex shade(std::uint32_t number, std::uint32_t instance) const {
        const Vertex& v = draw_.vertices[number];
        Vec4 p = v.position;
        p.x += static_cast<float>(instance) * instance_step * p.w;
        return {{p.x, p.y, p.z, p.w, v.distances.x, v.distances.y, v.value, Real{v.value} * p.w},
                p};
    }

    static bool is_finite(const Polygon& polygon) {
        return std::all_of(polygon.begin(), polygon.end(), [](const ClipVertex& v) {
            return std::isfinite(v.fields[x] + v.fields[y] + v.fields[z] + v.fields[w]);
        });
    }

    /// The vertex shader's own vertices are mapped in float, and the clipper's more precisely.
    [[nodiscard]] ScreenVertex project(const ClipVertex& v) const {
        const auto mapped = [&](Field axis) -> Real {
            if (!v.original) return v.fields[axis] / v.fields[w] * scale_[axis] + offset_[axis];
            return std::fma((*v.original)[axis] / v.original->w, scale_[axis], offset_[axis]);
        };
        return {{std::llrint(mapped(x)), std::llrint(mapped(y))},
                static_cast<float>(mapped(z)),
                static_cast<double>(1 / v.fields[w]),
                static_cast<double>(v.fields[value]),
                static_cast<double>(v.fields[value_times_w] / v.fields[w])};
    }

    [[nodiscard]] std::vector<ScreenVertex> clip(Polygon polygon) const {
        const bool closed = polygon.size() == 3;
        if (!is_finite(polygon)) return {};
        for (const Plane& plane : planes_) polygon = cut(polygon, plane, closed);
        std::vector<ScreenVertex> corners;
        for (const ClipVertex& v : polygon) {
            if (v.fields[w] <= 0) return {};
            corners.push_back(project(v));
        }
        return corners;
    }

    void add_point_or_line(const Polygon& ends) {
        next_.corners = clip(ends);
        if (next_.corners.size() == ends.size()) primitives.push_back(next_);
    }

    /// Notes the facing, and says whether it is culled.
    bool is_culled(Real winding) {
        next_.front_facing = draw_.state.front_face == FrontFace::ccw ? winding >= 0 : winding <= 0;
        return draw_.state.cull == (next_.front_facing ? Cull::front : Cull::back);
    }

    /// A wireframe's edges are clipped one by one, so its facing comes from the whole triangle.
    [[nodiscard]] Real wireframe_winding(const Polygon& v) const {
        const auto keeps_all = [&](const Plane& p) {
            return std::min({p.distance(v[0]), p.distance(v[1]), p.distance(v[2])}) >= 0;
        };
        if (std::all_of(planes_.begin(), planes_.end(), keeps_all))
            return static_cast<Real>(area(project(v[0]).at, project(v[1]).at, project(v[2]).at));
        Real determinant = 0;
        for (std::size_t k = 0; k < 3; ++k) {
            const auto& a = v[(k + 1) % 3].fields;
            const auto& b = v[(k + 2) % 3].fields;
            determinant += v[k].fields[w] * (a[x] * b[y] - b[x] * a[y]);
        }
        return determinant;
    }

    void add_triangle(const Polygon& v, std::array<bool, 3> is_outline) {
        if (draw_.state.wireframe) {
            if (!is_finite(v) || is_culled(wireframe_winding(v))) return;
            for (std::size_t k = 0; k < 3; ++k) {
                if (is_outline[k]) add_point_or_line({v[k], v[(k + 1) % 3]});
            }
            return;
        }
        // What is left is a fan, less any sliver that snapping has turned over.
        const std::vector<ScreenVertex> fan = clip(v);
        const auto blade = [&](std::size_t i) {
            return static_cast<Real>(area(fan[0].at, fan[i - 1].at, fan[i].at));
        };
        Real total = 0;
        for (std::size_t i = 2; i < fan.size(); ++i) total += blade(i);
        for (std::size_t i = 2; i < fan.size(); ++i) {
            if (blade(i) * total <= 0 || is_culled(total)) continue;
            next_.corners = {fan[0], fan[i - 1], fan[i]};
            primitives.push_back(next_);
        }
    }

    const SceneDraw& draw_;
    std::array<float, 3> scale_{}, offset_{};
    std::vector<Plane> planes_;
    ScreenPrimitive next_{};
};

}  // namespace

std::vector<ScreenPrimitive> screen_primitives(const SceneDraw& draw) {
    const std::vector<Face> faces = assemble(draw);
    Geometry geometry{draw};
    for (std::uint32_t instance = 0; instance < draw.instances; ++instance) {
        for (std::uint32_t i = 0; i < faces.size(); ++i) geometry.add_face(faces[i], instance, i);
    }
    return geometry.primitives;
}

}  // namespace quadrille::test

#include "inspect/warnings.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "inspect/explanation.hpp"
#include "inspect/names.hpp"
#include "inspect/outline.hpp"
#include "support/message.hpp"

namespace quadrille::detail {
namespace {

/// Some of a draw's triangles, as they lie on the screen.
struct Sheet {
    double area = 0, volume = 0;

    [[nodiscard]] double mean_depth() const { return volume / area; }
};

/// A closed mesh covers the screen equally with the triangles that face each way. If it is wound
/// correctly, the culled ones are the further.
bool is_inside_out(const DrawRecord& draw) {
    // Culling the front is how a far side is drawn on purpose, as in a shadow map.
    if (draw.pipeline.cull != Cull::back || draw.pipeline.wireframe) return false;
    Sheet front;
    Sheet back;
    for (const PrimitiveRecord& primitive : draw.primitives) {
        if (primitive.planes != 0 || primitive.vertices[2] == no_index) continue;
        const double area = area_of(outline_of(draw, primitive));
        if (area == 0) continue;
        Sheet& sheet = primitive.back_facing ? back : front;
        sheet.area += area;
        for (const std::uint32_t row : primitive.vertices)
            sheet.volume += area * draw.vertices.screen[row].z / 3;
    }
    const bool is_nearly_closed = std::abs(front.area - back.area) < 0.05 * front.area;
    if (!is_nearly_closed) return false;

    const Compare compare = draw.pipeline.depth.compare;
    const bool is_reversed = compare == Compare::greater || compare == Compare::greater_equal;
    const double gap = front.mean_depth() - back.mean_depth();
    constexpr double rounding = 1e-7;  // The two sides of a flat card differ by less.
    return (is_reversed ? -gap : gap) > rounding;
}

using Warning = std::optional<std::string>;

Warning stray_index(const DrawRecord& draw) {
    if (!draw.vertices_stored || draw.vertices.size() == 0) return std::nullopt;
    const std::uint32_t highest = std::ranges::max(draw.vertices.vertex_index);
    if (highest < *draw.vertices_stored) return std::nullopt;
    return message("It read vertex ", highest, " from a buffer of ", *draw.vertices_stored,
                   ", which gives zeros. Indices count from 0: check them, and base_vertex.");
}

Warning opengl_depth(const DrawRecord& draw) {
    std::uint64_t cut = 0;
    bool any_is_left = false;
    for (const PrimitiveRecord& primitive : draw.primitives) {
        cut += (primitive.planes & near_plane) != 0 ? 1 : 0;
        any_is_left |= primitive.fate > Fate::clipped_away;
    }
    // If none is left, the draw's explanation says the same.
    if (cut == 0 || !any_is_left || !fits_opengl_depth(draw)) return std::nullopt;
    return message("The near plane cut or removed ",
                   counted(cut, primitive_noun(draw.pipeline.topology)), ". ", opengl_depth_advice);
}

Warning wrong_winding(const DrawRecord& draw) {
    if (!is_inside_out(draw)) return std::nullopt;
    return "The triangles that were culled are nearer than those that were drawn, so the mesh may "
           "be inside out. Reverse its corners or change front_face, or look for a matrix that "
           "mirrors it.";
}

Warning blank_texture(const ProbeSite& site) {
    if (!site.texture) return std::nullopt;
    const auto highest = static_cast<std::uint32_t>(std::ceil(site.texture->highest_level));
    const std::uint32_t blank = site.texture->first_blank_level;
    if (highest < blank) return std::nullopt;
    if (blank == 0) {
        return message("It read ", site.name, ", which holds only zeros. ",
                       "Check that this is the right texture, and that it was written first.");
    }
    return message("It read ", site.name, " as far as mip level ", highest, ", but level ", blank,
                   " holds only zeros, which sample as black. "
                   "Call generate_mips() after writing the texture or drawing into it.");
}

}  // namespace

std::vector<std::string> warnings_about(const DrawRecord& draw) {
    std::vector<std::string> warnings;
    const auto add = [&](Warning warning) {
        if (warning) warnings.push_back(std::move(*warning));
    };
    add(stray_index(draw));
    add(opengl_depth(draw));
    add(wrong_winding(draw));
    for (const ProbeSite& site : draw.probes) add(blank_texture(site));
    return warnings;
}

}  // namespace quadrille::detail

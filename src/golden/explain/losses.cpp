// What is missing from a picture cannot be found among its writers, so one pixel is looked at
// closely.

#include <algorithm>
#include <cmath>

#include <quadrille/inspect/diagnosis.hpp>

#include "golden/explain/writers.hpp"
#include "support/message.hpp"

namespace quadrille::detail {
namespace {

constexpr std::size_t most_losses = 4;

/// Surfaces closer together than this are taken for one, such as the two sides of a leaf.
constexpr double depth_margin = 1e-6;

struct Loss {
    std::size_t primitive = no_index;
    const char* cause = nullptr;
};

Vec2 centre_of(PixelPosition pixel) {
    return {static_cast<float>(pixel.x) + 0.5f, static_cast<float>(pixel.y) + 0.5f};
}

bool covers(const DrawRecord& draw, const PrimitiveRecord& primitive, Vec2 point) {
    std::vector<Vec2> outline = primitive.clipped_outline;
    if (outline.empty()) {
        for (const std::uint32_t row : primitive.vertices) {
            if (row == no_index) return false;
            outline.emplace_back(draw.vertices.screen[row].x, draw.vertices.screen[row].y);
        }
    }
    std::size_t left = 0, right = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 edge = outline[(i + 1) % outline.size()] - outline[i], to = point - outline[i];
        left += edge.x * to.y >= edge.y * to.x;
        right += edge.x * to.y <= edge.y * to.x;
    }
    return left == outline.size() || right == outline.size();
}

/// The depth there, negated under reversed Z so that less is nearer. NaN for a point or a line, and
/// for a triangle that the clipper cut.
double distance_at(const DrawRecord& draw, std::size_t primitive, Vec2 point) {
    const PrimitiveRecord& triangle = draw.primitives[primitive];
    if (triangle.vertices[2] == no_index) return NAN;
    double sum = 0, area = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const auto corner = [&](std::size_t step) {
            return draw.vertices.screen[triangle.vertices[(i + step) % 3]];
        };
        const Vec2 p = corner(1).xy() - point, q = corner(2).xy() - point;
        const double weight = double{p.x} * q.y - double{p.y} * q.x;
        sum += weight * corner(0).z;
        area += weight;
    }
    const Compare test = draw.pipeline.depth.compare;
    return test == Compare::greater || test == Compare::greater_equal ? -sum / area : sum / area;
}

/// A mesh that is wound the wrong way loses its near side, and shows its far side instead. So it
/// may well write the pixel, or fail the depth test there, but culling is the cause.
Loss loss_to_winding(const DrawRecord& draw, Vec2 point) {
    std::size_t nearest_culled = no_index;
    double culled = HUGE_VAL, drawn = HUGE_VAL;
    for (std::size_t i = 0; i < draw.primitives.size(); ++i) {
        const PrimitiveRecord& primitive = draw.primitives[i];
        if (primitive.fate != Fate::culled && primitive.fate != Fate::drawn) continue;
        if (!covers(draw, primitive, point)) continue;
        const double depth = distance_at(draw, i, point);
        if (std::isnan(depth)) return {};
        if (primitive.fate == Fate::drawn) {
            drawn = std::min(drawn, depth);
        } else if (depth < culled) {
            culled = depth;
            nearest_culled = i;
        }
    }
    if (drawn == HUGE_VAL || culled > drawn - depth_margin) return {};
    return {nearest_culled,
            "was culled for the way it faces, but the far side of its mesh was not. If the mesh "
            "is inside out, reverse its winding, or change front_face or cull"};
}

/// Whether what the quad wrote was then hidden by something behind it.
bool is_painted_over(const PassRecord& pass, const QuadRecord& quad, PixelPosition at) {
    const PixelSummary& last = pass.pixels[std::size_t{at.y} * pass.width + at.x];
    if (last.draw == no_index || std::ranges::any_of(pass.attachments, &AttachmentRecord::is_depth))
        return false;
    return distance_at(pass.draws[quad.draw], quad.primitive, centre_of(at)) <
           distance_at(pass.draws[last.draw], last.primitive, centre_of(at)) - depth_margin;
}

/// Why a draw's nearest surface is not at this pixel. No cause if it is, or if it never came near.
Loss loss_of(const PassRecord& pass, std::size_t draw, PixelPosition at) {
    constexpr std::array causes{"was discarded", "was masked out", "failed the stencil test",
                                "failed the depth test"};
    const Vec2 centre = centre_of(at);
    Loss loss = loss_to_winding(pass.draws[draw], centre);
    if (loss.cause != nullptr) return loss;
    bool wrote = false;
    for (const QuadRecord& quad : pass.quads) {
        if (quad.draw != draw || at.x - quad.x > 1 || at.y - quad.y > 1) continue;
        for (const SampleRecord& sample : quad.lanes[2 * (at.y - quad.y) + at.x - quad.x].samples) {
            if (sample.outcome != Outcome::passed) {
                loss = {quad.primitive, causes.at(static_cast<std::size_t>(sample.outcome))};
            } else if (is_painted_over(pass, quad, at)) {
                return {quad.primitive,
                        "was painted over by a farther one: the pass has no depth attachment"};
            } else {
                wrote = true;
            }
        }
    }
    if (wrote) return {};
    const std::vector<PrimitiveRecord>& primitives = pass.draws[draw].primitives;
    for (std::size_t i = 0; i < primitives.size() && loss.cause == nullptr; ++i) {
        if (primitives[i].fate == Fate::culled && covers(pass.draws[draw], primitives[i], centre)) {
            loss = {i, "was culled for the way it faces"};
        }
    }
    return loss;
}

}  // namespace

std::vector<std::string> describe_losses(const AnyTexture& target, const Inspection& frame,
                                         std::size_t pixel) {
    const std::size_t width = target.width();
    const PixelPosition compared{static_cast<std::uint32_t>(pixel % width),
                                 static_cast<std::uint32_t>(pixel / width)};
    const PixelPosition drawn{compared.x, compared.y % target.height()};
    std::vector<std::string> lines;
    for (const Visit& visit : visits_to(target, frame)) {
        const PassRecord& pass = frame.passes[visit.pass];
        if (pixel - visit.first_pixel >= pass.pixels.size()) continue;
        if (pass.attachments[visit.attachment].is_cleared) lines.clear();
        for (std::size_t draw = 0; draw < pass.draws.size() && lines.size() < most_losses; ++draw) {
            const Loss loss = loss_of(pass, draw, drawn);
            if (loss.cause == nullptr) continue;
            lines.push_back(
                message("At ", compared, ", ", name_draw(frame, visit.pass, draw), ", primitive ",
                        name_primitive(pass.draws[draw], loss.primitive), ' ', loss.cause, '.'));
        }
    }
    return lines;
}

std::vector<std::string> describe_lost_draws(const Inspection& frame) {
    std::vector<std::string> lines;
    for (std::size_t pass = 0; pass < frame.passes.size(); ++pass) {
        const std::vector<Diagnosis> draws = diagnose(frame.passes[pass]);
        for (std::size_t draw = 0; draw < draws.size() && lines.size() < most_losses; ++draw) {
            // Such a draw has no place on the screen, so no pixel could lead to it.
            const std::optional<LossStage> stage = draws[draw].lost_at;
            if (stage >= LossStage::vertex_shader && stage <= LossStage::zero_area)
                lines.push_back(message("Nothing came of ", name_draw(frame, pass, draw), ". ",
                                        draws[draw].explanation));
        }
    }
    return lines;
}

}  // namespace quadrille::detail

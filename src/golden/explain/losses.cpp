// What is missing from a picture cannot be found among its writers, so one pixel is looked at
// closely.

#include <quadrille/inspect/diagnosis.hpp>

#include "golden/explain/writers.hpp"
#include "support/message.hpp"

namespace quadrille::detail {
namespace {

constexpr std::size_t most_losses = 4;

struct Loss {
    std::size_t primitive = no_index;
    const char* cause = nullptr;
};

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

/// Why a draw left this pixel alone. No cause if it wrote it, or never came near.
Loss loss_of(const PassRecord& pass, std::size_t draw, PixelPosition at) {
    constexpr std::array causes{"was discarded", "was masked out", "failed the stencil test",
                                "failed the depth test"};
    Loss loss;
    for (const QuadRecord& quad : pass.quads) {
        if (quad.draw != draw || at.x - quad.x > 1 || at.y - quad.y > 1) continue;
        for (const SampleRecord& sample : quad.lanes[2 * (at.y - quad.y) + at.x - quad.x].samples) {
            if (sample.outcome == Outcome::passed) return {};
            loss = {quad.primitive, causes.at(static_cast<std::size_t>(sample.outcome))};
        }
    }
    const std::vector<PrimitiveRecord>& primitives = pass.draws[draw].primitives;
    const Vec2 centre{static_cast<float>(at.x) + 0.5f, static_cast<float>(at.y) + 0.5f};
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

#include "golden/explain/writers.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "inspect/names.hpp"
#include "resource/picture.hpp"
#include "resource/texture_data.hpp"
#include "support/message.hpp"

namespace quadrille::detail {
namespace {

constexpr std::size_t most_draws = 6, most_primitives = 4;

std::string labelled(const char* kind, std::size_t index, const std::string& label) {
    return named(message(kind, ' ', index), label);
}

std::string pixels(std::size_t count) { return counted(count, "pixel"); }

/// Those that wrote the most first, and otherwise in their own order.
template <class Key>
std::vector<std::pair<Key, std::size_t>> ranked(const std::map<Key, std::size_t>& counts) {
    std::vector<std::pair<Key, std::size_t>> list{counts.begin(), counts.end()};
    std::ranges::stable_sort(list, std::greater{}, &std::pair<Key, std::size_t>::second);
    return list;
}

/// Works back from the end of the frame, and gives each pixel to the first writer that it meets.
class Tally {
public:
    Tally(const Inspection& frame, std::vector<PixelMark> marks)
        : frame_{frame}, open_{std::move(marks)} {}

    /// Takes the pixels that are no longer as the visit left them.
    void add_overwritten(const Visit& visit, const std::vector<std::uint32_t>& picture) {
        const auto& after = frame_.passes[visit.pass].attachments[visit.attachment].after;
        for (std::size_t i = 0; i < after.size(); ++i) {
            if (after[i] != picture[i]) outside_ += take(visit, i);
        }
    }

    void add(const Visit& visit) {
        const PassRecord& pass = frame_.passes[visit.pass];
        const auto credit = [&](std::size_t pixel, std::size_t draw, std::size_t primitive) {
            if (!take(visit, pixel)) return;
            ++by_draw_[{visit.pass, draw}];
            ++by_primitive_[{visit.pass, draw}][primitive];
        };
        if (std::ranges::all_of(pass.draws, &DrawRecord::writes_are_complete)) {
            for (std::size_t d = pass.draws.size(); d-- > 0;) {
                for (const PixelWrite& write : pass.draws[d].writes[visit.attachment]) {
                    credit(write.pixel, d, write.primitive);
                }
            }
        } else {
            // This is always complete, though it does not tell the attachments apart.
            for (std::size_t i = 0; i < pass.pixels.size(); ++i) {
                if (pass.pixels[i].draw != no_index)
                    credit(i, pass.pixels[i].draw, pass.pixels[i].primitive);
            }
        }
        if (!pass.attachments[visit.attachment].is_cleared) return;
        for (std::size_t i = 0; i < pass.pixels.size(); ++i) {
            if (take(visit, i)) ++cleared_[visit.pass];
        }
    }

    [[nodiscard]] std::vector<std::string> sentences() const {
        std::vector<std::string> lines;
        const auto draws = ranked(by_draw_);
        std::size_t rest = 0;
        for (const auto& [draw, count] : draws) {
            if (lines.size() == most_draws) {
                rest += count;
                continue;
            }
            lines.push_back(message(pixels(count), " came from ",
                                    name_draw(frame_, draw.first, draw.second), ", ",
                                    primitives_of(draw), '.'));
        }
        if (rest != 0) lines.push_back(message(pixels(rest), " came from other draws."));
        for (const auto& [pass, count] : cleared_) {
            lines.push_back(message(pixels(count), " came from the clear of ",
                                    name_pass(frame_, pass), ": no draw wrote there."));
        }
        const auto left = static_cast<std::size_t>(std::ranges::count(open_, PixelMark::off));
        if (left + outside_ != 0) {
            lines.push_back(message(pixels(left + outside_),
                                    " came from no pass of the frame, but "
                                    "from before it, or from a copy, a fill or a storage write."));
        }
        return lines;
    }

private:
    using DrawKey = std::pair<std::size_t, std::size_t>;

    bool take(const Visit& visit, std::size_t pixel) {
        return std::exchange(open_[visit.first_pixel + pixel], PixelMark::same) == PixelMark::off;
    }

    [[nodiscard]] std::string primitives_of(DrawKey key) const {
        const DrawRecord& draw = frame_.passes[key.first].draws[key.second];
        const auto list = ranked(by_primitive_.at(key));
        if (list.size() == 1) return "primitive " + name_primitive(draw, list[0].first);
        std::string text = "primitives ";
        for (std::size_t i = 0; i < std::min(list.size(), most_primitives); ++i) {
            text += message(i == 0 ? "" : ", ", name_primitive(draw, list[i].first), " (",
                            pixels(list[i].second), ')');
        }
        if (list.size() > most_primitives)
            text += message(" and ", list.size() - most_primitives, " more");
        return text;
    }

    const Inspection& frame_;
    std::vector<PixelMark> open_;
    std::map<DrawKey, std::size_t> by_draw_;
    std::map<DrawKey, std::map<std::size_t, std::size_t>> by_primitive_;
    std::map<std::size_t, std::size_t> cleared_;
    std::size_t outside_ = 0;
};

}  // namespace

std::vector<Visit> visits_to(const AnyTexture& target, const Inspection& frame) {
    const Surface whole = surface_of(target);
    std::vector<Visit> visits;
    for (std::size_t p = 0; p < frame.passes.size(); ++p) {
        for (std::size_t a = 0; a < frame.passes[p].attachments.size(); ++a) {
            const AttachmentRecord& attachment = frame.passes[p].attachments[a];
            for (const auto& texture : {attachment.texture, attachment.resolve}) {
                if (!texture || !attachment.is_stored) continue;
                const Surface drawn = surface_of(*texture);
                for (std::size_t image = 0; image < whole.images; ++image) {
                    for (std::size_t sample = 0; sample < drawn.images; ++sample) {
                        if (whole.at(0, 0, image) != drawn.at(0, 0, sample)) continue;
                        visits.push_back({p, a, image * whole.width * whole.height});
                    }
                }
            }
        }
    }
    return visits;
}

std::string name_pass(const Inspection& frame, std::size_t pass) {
    return labelled("pass", pass, frame.passes[pass].label);
}

std::string name_draw(const Inspection& frame, std::size_t pass, std::size_t draw) {
    return message(name_pass(frame, pass), ", ",
                   labelled("draw", draw, frame.passes[pass].draws[draw].pipeline.label));
}

std::string name_primitive(const DrawRecord& draw, std::size_t primitive) {
    const PrimitiveRecord& record = draw.primitives[primitive];
    const bool has_instances = record.instance != 0 || draw.primitives.back().instance != 0;
    return has_instances ? message(record.index, " of instance ", record.instance)
                         : message(record.index);
}

std::vector<std::string> describe_writers(const AnyTexture& target, const Inspection& frame,
                                          const std::vector<PixelMark>& marks) {
    Tally tally{frame, marks};
    std::vector<Visit> visits = visits_to(target, frame);
    std::ranges::reverse(visits);
    // Only such a target's picture has the same form as that of an attachment.
    const bool has_picture =
        info(target.format()).is_color() && target.dimension() != Dimension::multisampled;
    std::set<std::size_t> images_seen;
    for (const Visit& visit : visits) {
        const std::size_t image = visit.first_pixel / target.width() / target.height();
        if (has_picture && images_seen.insert(image).second)
            tally.add_overwritten(visit, picture_of(target, image));
        tally.add(visit);
    }
    return tally.sentences();
}

}  // namespace quadrille::detail

#include "inspect/recording/blank_levels.hpp"

#include <algorithm>
#include <span>

#include <quadrille/inspect/records.hpp>

#include "resource/texture_data.hpp"

namespace quadrille::detail {
namespace {

bool is_blank(const Surface& level) {
    for (std::size_t row = 0; row < level.rows(); ++row) {
        const std::span bytes{level.row(row), level.row_bytes()};
        if (std::ranges::any_of(bytes, [](std::byte byte) { return byte != std::byte{0}; }))
            return false;
    }
    return true;
}

std::uint32_t find_first_blank(const AnyTexture& view) {
    for (std::uint32_t level = 0; level < view.levels(); ++level) {
        if (is_blank(surface_of(view, {}, level))) return level;
    }
    return no_index;
}

}  // namespace

std::uint32_t BlankLevels::first_in(const AnyTexture& view) {
    for (const Answer& answer : answers_) {
        if (is_same_view(answer.view, view.handle())) return answer.level;
    }
    answers_.push_back({view.handle(), find_first_blank(view)});
    return answers_.back().level;
}

}  // namespace quadrille::detail

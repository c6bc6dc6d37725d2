#include "inspect/recording/ledger.hpp"

#include <algorithm>
#include <tuple>

#include "inspect/recording/numbers.hpp"
#include "simd/group.hpp"

namespace quadrille::detail {
namespace {

/// The region's edges lie on this grid, so that it cuts no warp in two.
constexpr std::uint32_t cell = 8;

/// A pass's quads take at most one part in this many of the spare bytes, to leave some for the
/// rest.
constexpr std::size_t quad_share = 4;

std::size_t bytes_of(const QuadRecord& quad) {
    std::size_t bytes = sizeof(quad);
    for (const LaneRecord& lane : quad.lanes) {
        bytes += heap_bytes(lane.samples) + heap_bytes(lane.inputs) + heap_bytes(lane.outputs) +
                 heap_bytes(lane.probes);
        for (const SampleRecord& sample : lane.samples)
            bytes += heap_bytes(sample.before) + heap_bytes(sample.after);
        for (const Probed& probed : lane.probes) bytes += heap_bytes(probed.values);
    }
    return bytes;
}

}  // namespace

Ledger::Ledger(PassRecord& pass, const InspectOptions& options, Budget& budget,
               std::size_t& writes_left)
    : pass_{pass},
      budget_{budget},
      max_quads_{options.max_quads},
      max_quad_bytes_{budget.spare() / quad_share},
      writes_left_{writes_left},
      last_write_(pass.attachments.size(), std::vector<std::uint32_t>(pass.pixels.size())) {
    const PixelRegion wanted = options.region.value_or(PixelRegion{0, 0, pass.width, pass.height});
    if (max_quads_ == 0 || wanted.width == 0 || wanted.height == 0 || wanted.x >= pass.width ||
        wanted.y >= pass.height)
        return;
    const auto whole_cells = [](std::uint32_t first, std::uint32_t size, std::uint32_t limit) {
        const std::uint32_t end = first + std::min(size, limit - first);
        first -= first % cell;
        return std::pair{first, std::min(round_up(end, cell), limit) - first};
    };
    std::tie(pass.detail.x, pass.detail.width) = whole_cells(wanted.x, wanted.width, pass.width);
    std::tie(pass.detail.y, pass.detail.height) = whole_cells(wanted.y, wanted.height, pass.height);
}

bool Ledger::wants_quad_at(UVec2 pixel) const {
    const PixelRegion& detail = pass_.detail;
    return pixel.x - detail.x < detail.width && pixel.y - detail.y < detail.height;
}

/// Takes an eighth off each side, in whole cells, and ends with nothing.
void Ledger::shrink_detail() {
    PixelRegion& detail = pass_.detail;
    const auto shrink = [](std::uint32_t& first, std::uint32_t& size) {
        const std::uint32_t cells = (size + cell - 1) / cell;
        const std::uint32_t margin = std::max(cells / 8, 1U);
        if (cells > 2) first += margin * cell;
        size = cells > 2 ? (cells - 2 * margin) * cell : std::min(size, cell);
    };
    if (detail.width <= cell && detail.height <= cell) detail = {};
    shrink(detail.x, detail.width);
    shrink(detail.y, detail.height);
    std::erase_if(pass_.quads, [&](const QuadRecord& quad) {
        return !wants_quad_at({quad.x, quad.y});
    });
    quad_bytes_ = 0;
    for (const QuadRecord& quad : pass_.quads) quad_bytes_ += bytes_of(quad);
}

void Ledger::add_quad(QuadRecord quad) {
    if (!wants_quad_at({quad.x, quad.y})) return;
    quad_bytes_ += bytes_of(quad);
    pass_.quads.push_back(std::move(quad));
    while (pass_.quads.size() > max_quads_ || quad_bytes_ > max_quad_bytes_) shrink_detail();
}

void Ledger::add_write(std::uint32_t draw, std::size_t attachment, const PixelWrite& write) {
    pass_.attachments[attachment].after[write.pixel] = write.value;
    std::vector<PixelWrite>& writes = pass_.draws[draw].writes[attachment];
    std::uint32_t& last = last_write_[attachment][write.pixel];
    if (last < writes.size() && writes[last].pixel == write.pixel) {
        writes[last] = write;
    } else if (writes_left_ == 0 || budget_.spare() < sizeof(write)) {
        pass_.draws[draw].writes_are_complete = false;
    } else {
        --writes_left_;
        budget_.spend(sizeof(write), "writes");
        last = next_index(writes);
        writes.push_back(write);
    }
}

void Ledger::close() {
    budget_.spend(quad_bytes_, "lanes");
    std::stable_sort(pass_.quads.begin(), pass_.quads.end(),
                     [](const QuadRecord& a, const QuadRecord& b) {
                         return std::tie(a.draw, a.primitive) < std::tie(b.draw, b.primitive);
                     });
}

}  // namespace quadrille::detail

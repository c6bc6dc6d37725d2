// Shares the page's bytes among the passes, and writes it.
#include <quadrille/inspect/page.hpp>

#include <algorithm>
#include <numeric>

#include <nlohmann/json.hpp>

#include "inspect/page/description.hpp"
#include "inspect/page/draw_tables.hpp"
#include "inspect/page/lane_tables.hpp"
#include "inspect/page/pixel_data.hpp"
#include "io/file.hpp"
#include "page/page.hpp"

namespace quadrille {
namespace detail {

std::span<const EmbeddedFile> inspector_files();

namespace {

using nlohmann::json;

/// The names and the empty tables of a pass for which there is no room.
constexpr std::size_t least_detail_bytes = 4096;

/// Each table may take a share of what the ones before it left. Returns the bytes used.
std::size_t add_detail(const PassRecord& pass, std::size_t max_bytes, json& description) {
    std::size_t used = 0;
    const auto add = [&](const std::string& name, const PackedTable& table) {
        used += table.bytes();
        json& chunks = description["tables"][name] = json::array();
        for (const auto& [rows, text] : table.chunks)
            chunks.push_back({{"rows", rows}, {"text", text}});
    };
    const auto left = [&] { return max_bytes - std::min(used, max_bytes); };
    const LaneTables lanes = pack_lanes(pass, max_bytes / 2);
    for (const auto& [name, table] : lanes.tables) add(name, table);
    description["detail"] = describe_region(lanes.region);
    add("primitives", pack_primitives(pass, left() / 3));
    add("writes", pack_writes(pass, description.contains("pictures") ? left() / 3 : 0));
    add("outlines", pack_outlines(pass, left() / 2));
    add("vertices", pack_vertices(pass, left()));
    return used;
}

/// Light passes go first, so that what they do not need is left for the heavy ones.
std::vector<std::size_t> lightest_first(const std::vector<PassRecord>& passes) {
    std::vector<std::size_t> weights;
    for (const PassRecord& pass : passes) {
        std::size_t& weight = weights.emplace_back(4 * pass.quads.size());
        for (const DrawRecord& draw : pass.draws) weight += draw.vertices.size();
    }
    std::vector<std::size_t> order(passes.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return weights[i]; });
    return order;
}

}  // namespace
}  // namespace detail

void save_page(const Inspection& inspection, const std::filesystem::path& path,
               const PageOptions& options) {
    using namespace detail;
    json data{{"title", options.title.empty() ? path.stem().string() : options.title},
              {"passes", json::array()}};
    const std::size_t passes = inspection.passes.size();
    for (const PassRecord& pass : inspection.passes) data["passes"].push_back(describe_pass(pass));
    const auto bytes_left = [&] {
        const std::size_t used =
            assemble_page(inspector_files(), data).size() + passes * least_detail_bytes;
        return options.max_bytes - std::min(used, options.max_bytes);
    };
    add_pixel_data(inspection, bytes_left() / 4 * 3, data);

    // A page that is too large whatever is left out should at least be of some use.
    std::size_t room = bytes_left();
    if (room == 0) room = options.max_bytes / 4;
    std::size_t passes_left = passes;
    for (const std::size_t i : lightest_first(inspection.passes)) {
        room -= std::min(room,
                         add_detail(inspection.passes[i], room / passes_left--, data["passes"][i]));
    }
    write_file(path, assemble_page(inspector_files(), data));
}

Inspection inspect(const std::filesystem::path& page, const FrameFunction& frame,
                   const InspectOptions& options) {
    Inspection inspection = inspect(frame, options);
    save_page(inspection, page);
    return inspection;
}

}  // namespace quadrille

#include "inspect/page/pixel_data.hpp"

#include <algorithm>
#include <map>

#include <nlohmann/json.hpp>

#include <quadrille/inspect/overlay.hpp>

#include "inspect/page/lane_tables.hpp"
#include "inspect/page/packing.hpp"
#include "page/page.hpp"

namespace quadrille::detail {
namespace {

using nlohmann::json;

/// Packed pictures, each with its number. A pass often starts from what another left.
using Album = std::map<std::string, std::size_t>;

/// Numbers the pass's pictures. Those that `kept` lacks go into `added`.
json describe_pictures(const PassRecord& pass, const Album& kept, Album& added) {
    const auto number = [&](const std::vector<std::uint32_t>& picture) {
        std::string text = pack_array(picture);
        if (const auto same = kept.find(text); same != kept.end()) return same->second;
        return added.try_emplace(std::move(text), kept.size() + added.size()).first->second;
    };
    json pictures = json::array();
    for (const AttachmentRecord& attachment : pass.attachments)
        pictures.push_back(
            {{"before", number(attachment.before)}, {"after", number(attachment.after)}});
    return pictures;
}

json describe_overlay(const Overlay& overlay) {
    json legend = json::array();
    for (const LegendEntry& entry : overlay.legend) {
        const auto [r, g, b, a] = entry.color;
        legend.push_back(
            {{"color", {r, g, b, a}}, {"label", entry.label}, {"pixels", entry.pixels}});
    }
    return {{"title", overlay.title},
            {"description", overlay.description},
            {"legend", legend},
            {"entries", pack_array(overlay.entries)}};
}

json describe_overlays(const PassRecord& pass) {
    json overlays;
    for (const auto& [name, kind] : {std::pair{"overdraw", OverlayKind::overdraw},
                                     {"helpers", OverlayKind::helper_waste},
                                     {"mip", OverlayKind::mip_level},
                                     {"depth", OverlayKind::depth},
                                     {"size", OverlayKind::triangle_size}}) {
        overlays[name] = describe_overlay(overlay(pass, kind));
    }
    for (const WarpSize size : warp_sizes) {
        overlays["divergence" + std::to_string(static_cast<int>(size))] =
            describe_overlay(overlay(pass, OverlayKind::divergence, size));
    }
    return overlays;
}

json describe_pixels(const PassRecord& pass) {
    const auto column = [&](std::uint32_t PixelSummary::*member) {
        std::vector<std::uint32_t> values(pass.pixels.size());
        std::ranges::transform(pass.pixels, values.begin(), member);
        return pack_array(values);
    };
    return {{"fragments", column(&PixelSummary::fragments)},
            {"helpers", column(&PixelSummary::helpers)},
            {"draw", column(&PixelSummary::draw)},
            {"primitive", column(&PixelSummary::primitive)}};
}

}  // namespace

void add_pixel_data(const Inspection& inspection, std::size_t max_bytes, json& page) {
    Album album;
    std::size_t used = 0;
    for (std::size_t i = inspection.passes.size(); i-- > 0;) {
        const PassRecord& pass = inspection.passes[i];
        json& description = page["passes"][i];

        Album added;
        json pictures = describe_pictures(pass, album, added);
        std::size_t bytes = json_text(pictures).size();
        for (const auto& [text, number] : added) bytes += text.size();
        const bool is_last = i + 1 == inspection.passes.size();
        if (used + bytes > max_bytes && !is_last) continue;
        used += bytes;
        album.merge(added);
        description["pictures"] = std::move(pictures);

        json measured{{"overlays", describe_overlays(pass)}, {"pixels", describe_pixels(pass)}};
        bytes = json_text(measured).size();
        if (used + bytes > max_bytes) continue;
        used += bytes;
        description.update(measured);
    }
    page["album"] = json::array();
    for (const auto& [text, number] : album) page["album"][number] = text;
}

}  // namespace quadrille::detail

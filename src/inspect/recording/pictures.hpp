// Reading a tile as the records show it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <quadrille/inspect/records.hpp>

#include "raster/tile.hpp"

namespace quadrille::detail {

template <class T>
using BlockOf = std::array<T, Group::size>;

/// One 4×4 block of a tile.
struct BlockView {
    const Framebuffer& framebuffer;
    Tile& tile;
    std::uint32_t place;

    [[nodiscard]] UVec2 pixel(std::size_t lane) const {
        return pixel_at(place + static_cast<std::uint32_t>(lane)) + UVec2{tile.x, tile.y};
    }
    /// None if the lane hangs over the edge of the target.
    [[nodiscard]] std::optional<std::uint32_t> pixel_number(std::size_t lane) const;

    /// As in `AttachmentRecord::before`. After the colours comes the depth.
    [[nodiscard]] BlockOf<std::uint32_t> shown(std::size_t attachment) const;

    [[nodiscard]] ColorValue color(std::size_t attachment, std::size_t sample,
                                   std::size_t lane) const;
    [[nodiscard]] double depth(std::size_t sample, std::size_t lane) const;
    /// Of a depth as a tile holds it.
    [[nodiscard]] double depth_value(std::uint32_t held) const;
};

/// The pass's attachments, with the pictures that its draws will start from.
std::vector<AttachmentRecord> describe_attachments(const RecordedPass& pass);

}  // namespace quadrille::detail

// Filling a tile from the attachments, and writing it back.
#pragma once

#include <optional>
#include <vector>

#include "raster/tile.hpp"
#include "resource/codec.hpp"
#include "resource/texture_data.hpp"

namespace quadrille::detail {

/// How one attachment starts and ends a batch. A null surface means that step is left out.
struct Transfer {
    Surface load{};
    /// What replaces the loaded texel: for a colour, all of it; otherwise its depth and its
    /// stencil.
    std::optional<Texel> clear{};
    std::optional<std::uint32_t> clear_depth{}, clear_stencil{};
    Surface store{};
    Surface resolve{};
    Surface zero{};

    /// Whether a tile that nothing is drawn in can be left alone.
    [[nodiscard]] bool is_idle() const {
        const bool puts_back =
            !store || (store == load && !clear && !clear_depth && !clear_stencil);
        return puts_back && !zero && (!resolve || resolve == load);
    }
};

struct Transfers {
    std::vector<Transfer> colors;
    Transfer depth_stencil;
};

/// One sample of a block. `planes` are the attachment's, from that sample's first on.
inline Words<> texels_at(const Packing& packing, const Plane* planes, std::size_t samples,
                         std::size_t place) {
    return several<4>([&](std::size_t w) {
        return w < packing.words() ? load_uints(&planes[w * samples][place]) : 0;
    });
}

/// A block as a resolve would leave it. Of integers, which cannot be averaged, the first sample.
Words<> resolved_texels(const Packing& packing, const Plane* planes, std::size_t samples,
                        std::size_t place);

void load_colors(Tile& tile, const Framebuffer& framebuffer, const Transfers& transfers);
void load_depth_stencil(Tile& tile, const Framebuffer& framebuffer, const Transfers& transfers);
/// Starts fetching the lines that `store_tile` will write.
void prefetch_destination(const Tile& tile, const Transfers& transfers);
void store_tile(Tile& tile, const Framebuffer& framebuffer, const Transfers& transfers);

}  // namespace quadrille::detail

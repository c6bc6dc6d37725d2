#include "inspect/recording/pictures.hpp"

#include "execution/transfer_plan.hpp"
#include "inspect/recording/numbers.hpp"
#include "raster/attachments.hpp"

namespace quadrille::detail {

std::optional<std::uint32_t> BlockView::pixel_number(std::size_t lane) const {
    const UVec2 at = pixel(lane);
    if (at.x >= framebuffer.width || at.y >= framebuffer.height) return std::nullopt;
    return at.y * framebuffer.width + at.x;
}

BlockOf<std::uint32_t> BlockView::shown(std::size_t attachment) const {
    if (attachment < framebuffer.colors.size()) {
        const Packing& packing = framebuffer.colors[attachment];
        return to_array(to_rgba8(
            packing, resolved_texels(packing, tile.color(attachment), tile.samples, place)));
    }
    BlockOf<std::uint32_t> depths{};
    for (std::size_t lane = 0; lane < Group::size; ++lane)
        depths[lane] = bitcast<std::uint32_t>(static_cast<float>(depth(0, lane)));
    return depths;
}

ColorValue BlockView::color(std::size_t attachment, std::size_t sample, std::size_t lane) const {
    const Packing& packing = framebuffer.colors[attachment];
    const auto words = bitcast<std::uint32_t>(decode_any(
        packing, texels_at(packing, tile.color(attachment) + sample, tile.samples, place)));
    ColorValue value{};
    for (std::size_t c = 0; c < 4; ++c)
        value[c] = number_in(to_array(words[c])[lane], packing.scalar());
    return value;
}

double BlockView::depth(std::size_t sample, std::size_t lane) const {
    return depth_value(tile.depth()[sample][place + lane]);
}

double BlockView::depth_value(std::uint32_t held) const {
    if (!framebuffer.has_depth()) return 0;
    const Packing& packing = framebuffer.depth_stencil->packing;
    return packing.encoding == Encoding::unorm
               ? held / static_cast<double>(packing.channels[0].max())
               : double{bitcast<float>(held)};
}

std::vector<AttachmentRecord> describe_attachments(const RecordedPass& pass) {
    const Framebuffer& framebuffer = pass.framebuffer;
    std::vector<AttachmentRecord> attachments;
    for (const ColorAttachment& color : pass.desc.colors) {
        attachments.push_back({data_of(color.texture).name, false, color.texture.format(),
                               color.texture, color.resolve, color.clear.has_value(),
                               color.resolve || color.store == StoreOp::store});
    }
    if (pass.desc.depth) {
        const std::optional<AnyTexture>& texture = pass.desc.depth->texture;
        attachments.push_back({texture ? data_of(*texture).name : "temporary depth", true,
                               texture ? texture->format() : Format::depth32float, texture,
                               std::nullopt, pass.desc.depth->clear.has_value(),
                               texture && pass.desc.depth->store == StoreOp::store});
    }

    for (AttachmentRecord& attachment : attachments)
        attachment.before.resize(std::size_t{framebuffer.width} * framebuffer.height);
    TransferPlan plan{pass};
    const Transfers& transfers = plan.next(true);
    Tile tile;
    const auto read_tile = [&](std::size_t attachment) {
        for (std::uint32_t place = 0; place < tile_pixels; place += Group::size) {
            const BlockView block{framebuffer, tile, place};
            const BlockOf<std::uint32_t> shown = block.shown(attachment);
            for (std::size_t lane = 0; lane < Group::size; ++lane) {
                if (const auto pixel = block.pixel_number(lane))
                    attachments[attachment].before[*pixel] = shown[lane];
            }
        }
    };
    for (std::uint32_t row = 0; row * tile_size < framebuffer.height; ++row) {
        for (std::uint32_t column = 0; column * tile_size < framebuffer.width; ++column) {
            tile.prepare(framebuffer, column, row);
            load_colors(tile, framebuffer, transfers);
            load_depth_stencil(tile, framebuffer, transfers);
            for (std::size_t i = 0; i < attachments.size(); ++i) read_tile(i);
        }
    }
    for (AttachmentRecord& attachment : attachments) attachment.after = attachment.before;
    return attachments;
}

}  // namespace quadrille::detail

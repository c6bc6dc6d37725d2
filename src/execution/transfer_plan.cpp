#include "execution/transfer_plan.hpp"

namespace quadrille::detail {
namespace {

/// The whole pass as one batch.
Transfer plan_color(const ColorAttachment& color, std::uint32_t samples) {
    const Surface surface = surface_of(color.texture);
    Transfer transfer;
    if (color.clear) {
        transfer.clear = encode_clear(packing_of(color.texture), color.clear->rgba);
    } else {
        transfer.load = surface;
    }
    (color.store == StoreOp::discard ? transfer.zero
     : surface.images < samples      ? transfer.resolve
                                     : transfer.store) = surface;
    if (color.resolve) transfer.resolve = surface_of(*color.resolve);
    return transfer;
}

Transfer plan_depth_stencil(const RecordedPass& pass) {
    const DepthAttachment& depth = *pass.desc.depth;
    const FormatInfo& format = *pass.framebuffer.depth_stencil;
    Transfer transfer;
    // Adding zero turns −0, whose bits would order as the largest depth, into +0.
    if (format.has_depth && depth.clear)
        transfer.clear_depth = encode_clear(format.packing, {*depth.clear + 0.0f})[0];
    if (format.has_stencil() && (depth.texture || pass.uses_stencil))
        transfer.clear_stencil = depth.clear_stencil;
    if (!depth.texture) return transfer;
    const Surface surface = surface_of(*depth.texture);
    if ((format.has_depth && !depth.clear) || (format.has_stencil() && !depth.clear_stencil))
        transfer.load = surface;
    if (pass.writes_depth_stencil)
        (depth.store == StoreOp::discard ? transfer.zero : transfer.store) = surface;
    return transfer;
}

}  // namespace

/// Where an attachment waits between batches: in its own texture, if that has room for its samples.
Surface TransferPlan::waiting_place(const Transfer& whole, Format format) {
    const Framebuffer& framebuffer = pass_.framebuffer;
    for (const Surface& own : {whole.store, whole.zero}) {
        if (own && own.images == framebuffer.samples) return own;
    }
    const TextureDesc desc{.label = "temporary attachment",
                           .width = framebuffer.width,
                           .height = framebuffer.height,
                           .format = format};
    if (framebuffer.samples == 1) return surface_of(temporaries_.emplace_back(Texture2D{desc}));
    return surface_of(temporaries_.emplace_back(TextureMultisampled{desc}));
}

TransferPlan::TransferPlan(const RecordedPass& pass) : pass_{pass} {
    for (const ColorAttachment& color : pass.desc.colors)
        whole_.colors.push_back(plan_color(color, pass.framebuffer.samples));
    if (pass.desc.depth) whole_.depth_stencil = plan_depth_stencil(pass);
}

const Transfers& TransferPlan::next(bool is_last) {
    const bool is_first = !std::exchange(started_, true);
    if (is_first && is_last) return whole_;
    const auto advance = [&](Transfer& now, const Transfer& whole, Format format) {
        const Surface waiting = is_first ? waiting_place(whole, format) : now.store;
        now = is_first ? Transfer{whole.load, whole.clear, whole.clear_depth, whole.clear_stencil}
                       : Transfer{waiting};
        now.store = is_last ? whole.store : waiting;
        now.resolve = is_last ? whole.resolve : Surface{};
        now.zero = is_last ? whole.zero : Surface{};
    };
    current_.colors.resize(whole_.colors.size());
    for (std::size_t i = 0; i < whole_.colors.size(); ++i)
        advance(current_.colors[i], whole_.colors[i], pass_.desc.colors[i].texture.format());
    if (!pass_.writes_depth_stencil) {
        current_.depth_stencil = whole_.depth_stencil;
    } else {
        advance(current_.depth_stencil, whole_.depth_stencil,
                pass_.uses_stencil ? Format::depth32float_stencil8 : Format::depth32float);
    }
    return current_;
}

}  // namespace quadrille::detail

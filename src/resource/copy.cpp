// Getting texels and bytes into, out of and between resources.
#include <quadrille/resource/copy.hpp>

#include <cstring>
#include <vector>

#include "resource/codec.hpp"
#include "resource/texture_data.hpp"
#include "resource/transfer.hpp"
#include "support/message.hpp"

namespace quadrille {
namespace detail {
namespace {

/// Plain bytes, seen as a tightly packed box of the same shape as `like`.
Surface packed_like(const Surface& like, const std::byte* bytes) {
    Surface surface = like;
    surface.texels = const_cast<std::byte*>(bytes);
    surface.row_pitch = like.row_bytes();
    surface.image_pitch = like.row_bytes() * like.height;
    return surface;
}

void copy_rows(const Surface& from, const Surface& to) {
    for_each_row(from.rows(), from.row_bytes(),
                 [&](std::size_t i) { std::memcpy(to.row(i), from.row(i), from.row_bytes()); });
}

std::span<std::byte> bytes_of(const BufferSlice& slice) {
    check_range(slice.buffer, 1, slice.offset, slice.size.value_or(0));
    return {slice.buffer.handle().resource->bytes + slice.offset,
            slice.size.value_or(slice.buffer.size_bytes() - slice.offset)};
}

const Resource& resource_of(const CopyEnd& end) {
    return *(end.buffer() ? end.buffer()->buffer.handle() : end.texture()->texture.handle())
                .resource;
}

Packing without_srgb(Format format) {
    Packing packing = info(format).packing;
    if (packing.encoding == Encoding::srgb) packing.encoding = Encoding::unorm;
    return packing;
}

/// Bytes are written a whole texel at a time, which would overwrite the depth beside a stencil.
void check_is_whole_texel(const AnyTexture& texture) {
    if (texture.views_stencil() && info(texture.format()).has_depth) {
        fail(ErrorCode::texture_view, data_of(texture).name, ": the view is of the stencil in ",
             name_of(texture.format()),
             ", but a copy or write sets its depth too. Use the whole texture, or fill().");
    }
}

/// Both ends as boxes of one shape. Between buffers, that is a single row of bytes.
std::pair<Surface, Surface> plan_copy(const CopyEnd& source, const CopyEnd& destination) {
    const auto fitted = [](const Surface& shape, const BufferSlice& slice) {
        const std::span<std::byte> bytes = bytes_of(slice);
        if (bytes.size() < shape.size_bytes()) {
            fail(ErrorCode::buffer_range, slice.buffer.handle().resource->name, ": the copy is ",
                 shape.size_bytes(), " bytes, but the slice has ", bytes.size(),
                 ". Copy less, or use a larger buffer.");
        }
        return packed_like(shape, bytes.data());
    };
    if (source.buffer() && destination.buffer()) {
        const std::span<std::byte> bytes = bytes_of(*source.buffer());
        const Surface from{bytes.data(), bytes.size(), 0, 0, 1, 1, 1};
        return {from, fitted(from, *destination.buffer())};
    }
    if (destination.texture()) check_is_whole_texel(destination.texture()->texture);
    if (source.buffer()) {
        const auto& [texture, region] = *destination.texture();
        const Surface to = surface_of(texture, region);
        const Surface from = fitted(to, *source.buffer());
        check_texel_bytes(texture, region, bytes_of(*source.buffer()).size());
        return {from, to};
    }
    const Surface from = surface_of(source.texture()->texture, source.texture()->region);
    if (destination.buffer()) return {from, fitted(from, *destination.buffer())};

    const auto& [texture, region] = *destination.texture();
    const Format format = source.texture()->texture.format();
    if (without_srgb(format) != without_srgb(texture.format()) ||
        info(format).has_depth != info(texture.format()).has_depth ||
        info(format).stencil != info(texture.format()).stencil) {
        fail(ErrorCode::texture_format, data_of(texture).name, ": format is ",
             name_of(texture.format()), ", but the copy's source is ", name_of(format),
             ". Give both one format, or convert by drawing.");
    }
    const Surface room = surface_of(texture, region);
    if (room.width < from.width || room.height < from.height || room.images < from.images) {
        fail(ErrorCode::texture_region, data_of(texture).name, ": the region is ", room.width, "x",
             room.height, "x", room.images, ", but the copy's source is ", from.width, "x",
             from.height, "x", from.images, ". Copy a smaller region.");
    }
    return {from, surface_of(texture,
                             {region.x, region.y, region.z, from.width, from.height, from.images})};
}

}  // namespace

void check_copy(const CopyEnd& source, const CopyEnd& destination) {
    plan_copy(source, destination);
}

void check_texel_bytes(const AnyTexture& texture, const Region& region, std::size_t bytes) {
    check_is_whole_texel(texture);
    const Surface surface = surface_of(texture, region);
    if (bytes != surface.size_bytes()) {
        fail(ErrorCode::texture_region, data_of(texture).name, ": the data is ", bytes,
             " bytes, but ", surface.width, "x", surface.height, "x", surface.images, " texels of ",
             name_of(texture.format()), " are ", surface.size_bytes(),
             ". Pass exactly that many, or name a smaller region.");
    }
}

}  // namespace detail

void copy(const CopyEnd& source, const CopyEnd& destination) {
    auto [from, to] = detail::plan_copy(source, destination);
    detail::resource_of(destination).check_can_change();
    if (from.size_bytes() == 0) return;
    std::vector<std::byte> staging;
    if (&detail::resource_of(source) == &detail::resource_of(destination)) {
        staging.resize(from.size_bytes());
        detail::copy_rows(from, detail::packed_like(from, staging.data()));
        from = detail::packed_like(from, staging.data());
    }
    detail::copy_rows(from, to);
    if (const std::optional<TextureSlice>& slice = destination.texture()) {
        detail::repeat_edges(slice->texture, {slice->region.x, slice->region.y, slice->region.z,
                                              to.width, to.height, to.images});
    }
}

void AnyTexture::write_bytes(std::span<const std::byte> bytes, const Region& region) {
    detail::check_texel_bytes(*this, region, bytes.size());
    handle_.resource->check_can_change();
    const detail::Surface surface = detail::surface_of(*this, region);
    if (bytes.empty()) return;
    detail::copy_rows(detail::packed_like(surface, bytes.data()), surface);
    detail::repeat_edges(*this, region);
}

void AnyTexture::read_bytes(std::span<std::byte> bytes, const Region& region) const {
    const detail::Surface surface = detail::surface_of(*this, region);
    if (!bytes.empty()) detail::copy_rows(surface, detail::packed_like(surface, bytes.data()));
}

std::size_t AnyTexture::count_in(const Region& region, std::size_t element_size) const {
    const detail::Surface surface = detail::surface_of(*this, region);
    if (surface.texel_bytes % element_size != 0) {
        detail::fail(ErrorCode::texture_format, handle_.resource->name, ": format is ",
                     name_of(format()), ", with texels of ", surface.texel_bytes,
                     " bytes, but it is read as elements of ", element_size,
                     ". Read a type that a texel is made of.");
    }
    return surface.size_bytes() / element_size;
}

void AnyTexture::fill(const ClearColor& color) {
    using namespace detail;
    handle_.resource->check_can_change();
    const Surface surface = surface_of(*this);
    const Packing packing = packing_of(*this);
    const Words<> texel = broadcast(encode_clear(packing, color.rgba));
    // Depth and stencil share a texel: filling one keeps the other.
    const FormatInfo& whole = info(format());
    const Channel other = !whole.has_depth ? Channel{}
                          : stencil_       ? whole.packing.channels[0]
                                           : whole.stencil;
    for_each_row(surface.rows(), surface.row_bytes(), [&](std::size_t y) {
        for (std::size_t x = 0; x < surface.width; x += Group::size) {
            std::byte* at = surface.row(y) + x * packing.bytes;
            Words<> words = texel;
            if (other.bits != 0)
                words[other.word()] |=
                    load_texels(at, packing.bytes)[other.word()] & (other.max() << other.shift());
            store_texels(at, packing.bytes, words, surface.width - x);
        }
    });
    repeat_edges(*this);
}

}  // namespace quadrille

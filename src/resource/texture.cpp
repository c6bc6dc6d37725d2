// Making textures and views of them.
#include <quadrille/resource/texture.hpp>

#include <bit>
#include <cstring>

#include <quadrille/shader/sampling.hpp>

#include "resource/texture_data.hpp"
#include "simd/group.hpp"
#include "support/message.hpp"

namespace quadrille {
namespace detail {
namespace {

void check_size(const std::string& name, std::string_view field, std::uint32_t value,
                std::uint32_t limit) {
    if (limit == 1 && value != 1) {
        fail(ErrorCode::texture_size, name, ": ", field, " is ", value,
             ", but this kind of texture has no ", field,
             ". Leave it at 1, or use a texture type that has.");
    }
    if (value < 1 || value > limit) {
        fail(ErrorCode::texture_size, name, ": ", field, " is ", value, ". Choose from 1 to ",
             limit, ".");
    }
}

void check_scalar(const std::string& name, Format format, ScalarType scalar) {
    const ScalarType held = info(format).packing.scalar();
    if (held != scalar) {
        fail(ErrorCode::texture_format, name, ": format is ", name_of(format),
             ", which shaders read as another type. Declare it as Texture<dimension, ",
             held == ScalarType::f32   ? "float"
             : held == ScalarType::u32 ? "std::uint32_t"
                                       : "std::int32_t",
             ">, or choose another format.");
    }
}

std::uint32_t checked_levels(const std::string& name, const TextureDesc& desc,
                             Dimension dimension) {
    const std::uint32_t most = dimension == Dimension::multisampled
                                   ? 1
                                   : static_cast<std::uint32_t>(std::bit_width(
                                         std::max({desc.width, desc.height, desc.depth})));
    if (desc.levels == all_levels) return most;
    if (desc.levels < 1 || desc.levels > most) {
        fail(ErrorCode::texture_levels, name, ": levels is ", desc.levels,
             ", but this texture has room for ", most,
             ". Choose from 1 to that, or use all_levels.");
    }
    return desc.levels;
}

std::shared_ptr<TextureData> make_texture(const TextureDesc& desc, Dimension dimension,
                                          ScalarType scalar) {
    const std::string name = named("texture", desc.label);
    const bool is_array = dimension == Dimension::d2_array || dimension == Dimension::cube_array;
    const std::uint32_t per_layer = is_cube(dimension)                     ? 6
                                    : dimension == Dimension::multisampled ? multisample_count
                                                                           : 1;
    check_size(name, "width", desc.width, max_texture_size);
    check_size(name, "height", desc.height, dimension == Dimension::d1 ? 1 : max_texture_size);
    check_size(name, "depth", desc.depth, dimension == Dimension::d3 ? max_texture_layers : 1);
    check_size(name, "layers", desc.layers, is_array ? max_texture_layers / per_layer : 1);
    if (is_cube(dimension) && desc.width != desc.height) {
        fail(ErrorCode::texture_size, name, ": width is ", desc.width, " but height is ",
             desc.height, ". Make a cube's faces square.");
    }
    check_scalar(name, desc.format, scalar);

    TextureLayout layout{desc.format,
                         dimension,
                         desc.width,
                         desc.height,
                         desc.depth * desc.layers * per_layer,
                         checked_levels(name, desc, dimension)};
    for (std::uint32_t level = 0; level < layout.levels; ++level) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::uint32_t size =
                size_at(UVec3{desc.width, desc.height, layout.images}[axis], level);
            layout.extents[axis][level] = bitcast<std::uint32_t>(256 * to_float(size));
        }
    }
    std::uint32_t mips_width = 0;
    for (std::uint32_t level = 1; level < layout.levels; ++level) {
        layout.origin[level] = mips_width;
        mips_width += size_at(desc.width, level) + 1;
    }
    // Rows start on cache lines. With the extra column, a power-of-two width does not put every row
    // in the same cache set.
    layout.pitch =
        round_up(std::max(desc.width + 1, mips_width), 64U / info(desc.format).packing.bytes);
    for (std::uint32_t level = 1; level < layout.levels; ++level)
        layout.origin[level] += (desc.height + 1) * layout.pitch;
    layout.image_pitch =
        layout.pitch * (desc.height + 1 + (layout.levels > 1 ? size_at(desc.height, 1) + 1 : 0));
    if (std::uint64_t{layout.image_pitch} * layout.images > UINT32_MAX) {
        fail(ErrorCode::texture_size, name, ": ", layout.images, " images of ", desc.width, "x",
             desc.height,
             " need more than the limit of 2^32 texels, with their mip levels. Split it into "
             "several textures.");
    }
    return std::make_shared<TextureData>(name, layout);
}

}  // namespace

Surface surface_of(const AnyTexture& texture, const Region& region, std::uint32_t level) {
    const TextureData& data = data_of(texture);
    const Subresources& part = texture.handle().part;
    level += part.first_level;
    const auto extent = [&](char axis, std::string_view field, std::uint32_t start,
                            std::optional<std::uint32_t> size, std::uint32_t limit) {
        if (start > limit || size.value_or(0) > limit - start) {
            fail(ErrorCode::texture_region, data.name, ": the region's ", axis, " is ", start,
                 " and its ", field, " is ", size.value_or(0), ", but level ", level, " has a ",
                 field, " of ", limit, ". Keep the region inside it.");
        }
        return size.value_or(limit - start);
    };
    const std::size_t bytes = info(data.format).packing.bytes;
    const std::uint32_t images =
        texture.dimension() == Dimension::d3 ? size_at(data.images, level) : part.layers;
    Surface surface{data.bytes + data.origin[level] * bytes,
                    bytes,
                    data.pitch * bytes,
                    data.image_pitch * bytes,
                    extent('x', "width", region.x, region.width, size_at(data.width, level)),
                    extent('y', "height", region.y, region.height, size_at(data.height, level)),
                    extent('z', "depth", region.z, region.depth, images)};
    surface.texels = surface.at(region.x, region.y, part.first_layer + region.z);
    return surface;
}

void repeat_edges(const Surface& level, std::size_t x, std::size_t y, std::size_t width,
                  std::size_t height) {
    const std::size_t bytes = level.texel_bytes;
    for (std::size_t image = 0; image < level.images; ++image) {
        for (std::size_t row = y; x == 0 && row < y + height; ++row)
            std::memcpy(level.at(level.width, row, image), level.at(0, row, image), bytes);
        if (y == 0)
            std::memcpy(level.at(x, level.height, image), level.at(x, 0, image), width * bytes);
        if (x == 0 && y == 0)
            std::memcpy(level.at(level.width, level.height, image), level.at(0, 0, image), bytes);
    }
}

void repeat_edges(const AnyTexture& texture, const Region& written, std::uint32_t level) {
    const Surface part = surface_of(texture, written, level);
    repeat_edges(surface_of(texture, {.z = written.z, .depth = part.images}, level), written.x,
                 written.y, part.width, part.height);
}

bool overlap(const Handle& a, const Handle& b) {
    const Subresources& p = a.part;
    const Subresources& q = b.part;
    return a.resource == b.resource && p.first_level < q.first_level + q.levels &&
           q.first_level < p.first_level + p.levels && p.first_layer < q.first_layer + q.layers &&
           q.first_layer < p.first_layer + p.layers;
}

}  // namespace detail

using detail::data_of;
using detail::fail;

AnyTexture::AnyTexture(const TextureDesc& desc, Dimension dimension, detail::ScalarType scalar)
    : handle_{detail::make_texture(desc, dimension, scalar)}, dimension_{dimension} {
    handle_.part = {.levels = data_of(*this).levels, .layers = data_of(*this).images};
}

std::uint32_t AnyTexture::width() const {
    return detail::size_at(data_of(*this).width, handle_.part.first_level);
}
std::uint32_t AnyTexture::height() const {
    return detail::size_at(data_of(*this).height, handle_.part.first_level);
}
std::uint32_t AnyTexture::depth() const { return detail::surface_of(*this).images; }
Format AnyTexture::format() const { return data_of(*this).format; }

AnyTexture AnyTexture::view_levels(std::uint32_t first, std::uint32_t count) const {
    if (count == all_levels && first < levels()) count = levels() - first;
    if (first >= levels() || count < 1 || count > levels() - first) {
        fail(ErrorCode::texture_view, data_of(*this).name, ": the view has ", count,
             " levels from level ", first, ", but the texture has ", levels(),
             ". View fewer, or raise the texture's levels.");
    }
    AnyTexture view = *this;
    view.handle_.part.first_level += first;
    view.handle_.part.levels = count;
    return view;
}

AnyTexture AnyTexture::view_layer(std::uint32_t layer) const {
    if (layer >= depth()) {
        fail(ErrorCode::texture_view, data_of(*this).name, ": the view's layer is ", layer,
             ". Choose from 0 to ", depth() - 1, ".");
    }
    AnyTexture view = *this;
    view.dimension_ = Dimension::d2;
    view.handle_.part.first_layer += layer;
    view.handle_.part.layers = 1;
    // A slice of a volume has no counterpart in the smaller levels.
    if (dimension_ == Dimension::d3) view.handle_.part.levels = 1;
    return view;
}

AnyTexture AnyTexture::view_stencil() const {
    if (!detail::info(format()).has_stencil()) {
        fail(ErrorCode::texture_view, data_of(*this).name, ": format is ", name_of(format()),
             ", which has no stencil to view. Use a format such as depth32float_stencil8.");
    }
    AnyTexture view = *this;
    view.stencil_ = true;
    return view;
}

}  // namespace quadrille

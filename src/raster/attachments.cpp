#include "raster/attachments.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace quadrille::detail {
namespace {

template <class Visit>
void for_each_block(Visit visit) {
    for (std::size_t place = 0; place < tile_pixels; place += Group::size) visit(place);
}

void fill(Plane* planes, std::size_t samples, std::uint32_t value) {
    for (std::size_t sample = 0; sample < samples; ++sample) {
        for_each_block(
            [&](std::size_t place) { store_lanes(&planes[sample][place], Uints{value}); });
    }
}

/// Two rows of 16 pixels are eight quads. Where the q-th lies in a plane, counting from the first.
constexpr std::size_t quad_along_row(std::size_t q) { return q / 2 * Group::size + q % 2 * 4; }

/// Calls `visit(texels, place, columns, has_second_row)` for each such strip in the surface.
template <class Visit>
void for_each_strip(const Tile& tile, const Surface& surface, std::size_t image, Visit visit) {
    const std::size_t width = std::min(tile_size, surface.width - tile.x);
    const std::size_t height = std::min(tile_size, surface.height - tile.y);
    for (std::size_t y = 0; y < height; y += 2) {
        std::byte* row = surface.at(tile.x, tile.y + y, image);
        const std::size_t place = y / 4 * blocks_across * Group::size + y % 4 * 4;
        for (std::size_t x = 0; x < width; x += Group::size)
            visit(row + x * surface.texel_bytes, place + 4 * x, width - x, y + 1 < height);
    }
}

/// Lets the compiler specialise `kernel` for four-byte texels.
template <class Kernel>
void with_texel_size(const Surface& surface, Kernel kernel) {
    if (surface.texel_bytes == 4) {
        kernel(std::size_t{4});
    } else {
        kernel(surface.texel_bytes);
    }
}

/// Reads nothing past the row's end, where another tile may be repeating the first column.
Words<> load_strip(const std::byte* texels, std::size_t bytes, std::size_t columns) {
    std::array<std::byte, 16 * Group::size> partial;
    if (columns < Group::size) {
        partial = {};
        std::memcpy(partial.data(), texels, columns * bytes);
    }
    return load_texels(columns < Group::size ? partial.data() : texels, bytes);
}

/// A single image is copied to every sample.
[[gnu::noinline, gnu::flatten]] void read_surface(const Tile& tile, Plane* planes,
                                                  const Surface surface) {
    with_texel_size(surface, [&](std::size_t bytes) {
        for (std::size_t sample = 0; sample < tile.samples; ++sample) {
            for_each_strip(tile, surface, sample % surface.images,
                           [&](const std::byte* texels, std::size_t place, std::size_t columns,
                               bool has_second_row) {
                               const Words<> top = load_strip(texels, bytes, columns);
                               const Words<> bottom =
                                   load_strip(has_second_row ? texels + surface.row_pitch : texels,
                                              bytes, columns);
                               QUADRILLE_UNROLL
                               for (std::size_t w = 0; w < 4; ++w) {
                                   if (4 * w >= bytes) break;
                                   std::uint32_t* to = &planes[w * tile.samples + sample][place];
                                   const auto quads = interleave<2>(top[w], bottom[w]);
                                   for_each_quad(quads[0], [&](std::size_t q, simd::Quad quad) {
                                       simd::store_quad(to + quad_along_row(q), quad);
                                   });
                                   for_each_quad(quads[1], [&](std::size_t q, simd::Quad quad) {
                                       simd::store_quad(to + quad_along_row(4 + q), quad);
                                   });
                               }
                           });
        }
    });
}

/// A single image takes the first sample.
[[gnu::noinline, gnu::flatten]] void write_surface(const Tile& tile, const Plane* planes,
                                                   const Surface surface) {
    const std::size_t samples = tile.samples;
    with_texel_size(surface, [&](std::size_t bytes) {
        for (std::size_t sample = 0; sample < surface.images; ++sample) {
            for_each_strip(tile, surface, sample,
                           [&](std::byte* texels, std::size_t place, std::size_t columns,
                               bool has_second_row) {
                               Words<> top;
                               Words<> bottom;
                               QUADRILLE_UNROLL
                               for (std::size_t w = 0; w < 4; ++w) {
                                   if (4 * w >= bytes) break;
                                   const std::uint32_t* from = &planes[w * samples + sample][place];
                                   const auto rows = deinterleave<2>(
                                       join_quads([&](std::size_t q) {
                                           return simd::load_quad(from + quad_along_row(q));
                                       }),
                                       join_quads([&](std::size_t q) {
                                           return simd::load_quad(from + quad_along_row(4 + q));
                                       }));
                                   top[w] = rows[0];
                                   bottom[w] = rows[1];
                               }
                               store_texels(texels, bytes, top, columns);
                               if (has_second_row)
                                   store_texels(texels + surface.row_pitch, bytes, bottom, columns);
                           });
        }
    });
    if (tile.x == 0 || tile.y == 0)
        repeat_edges(surface, tile.x, tile.y, std::min(tile_size, surface.width - tile.x),
                     std::min(tile_size, surface.height - tile.y));
}

/// Calls `keep(words)` with the average of the samples of each of a block's pixels, unless they are
/// all the same as its first.
template <class Source, class Keep>
void resolve_block(Source source, const Plane* planes, std::size_t place, Keep keep) {
    const auto samples = several<4>([&](std::size_t sample) {
        return texels_at(source.get(), planes + sample, multisample_count, place);
    });
    Mask uniform = true;
    QUADRILLE_UNROLL
    for (std::size_t w = 0; w < 4; ++w)
        uniform &= samples[0][w] == samples[1][w] && samples[0][w] == samples[2][w] &&
                   samples[0][w] == samples[3][w];
    if (to_bits(uniform) == every_lane<Group>) return;
    const auto color = [&](std::size_t sample) { return decode_as(source, samples[sample]); };
    const Words<> mean = encode_as(source, ((color(0) + color(1)) + (color(2) + color(3))) * 0.25f,
                                   Range::zero_to_one);
    keep(several<4>([&](std::size_t w) { return select(uniform, samples[0][w], mean[w]); }));
}

/// Leaves the average of each pixel's samples in its first.
template <class Source>
[[gnu::noinline, gnu::flatten]] void resolve(Source source, Plane* planes) {
    for_each_block([&](std::size_t place) {
        resolve_block(source, planes, place, [&](const Words<>& mean) {
            repeat<4>([&](std::size_t w) {
                if (w < source.get().words())
                    store_lanes(&planes[w * multisample_count][place], mean[w]);
            });
        });
    });
}

/// Rewrites each sample's pair of words. A depth texture is read into the same two planes that then
/// hold its depth and its stencil.
template <class Convert>
void convert_depth_stencil(Tile& tile, Convert convert) {
    for (std::size_t sample = 0; sample < tile.samples; ++sample) {
        std::uint32_t* first = tile.depth()[sample].data();
        std::uint32_t* second = tile.stencil()[sample].data();
        for_each_block([&](std::size_t place) {
            const Several<Uints, 2> converted =
                convert(load_uints(first + place), load_uints(second + place));
            store_lanes(first + place, converted[0]);
            store_lanes(second + place, converted[1]);
        });
    }
}

void zero_surface(Tile& tile, Plane* planes, const Surface& surface) {
    fill(planes, (surface.texel_bytes + 3) / 4 * tile.samples, 0);
    write_surface(tile, planes, surface);
}

}  // namespace

[[gnu::flatten]] void load_colors(Tile& tile, const Framebuffer& framebuffer,
                                  const Transfers& transfers) {
    for (std::size_t i = 0; i < transfers.colors.size(); ++i) {
        const Transfer& color = transfers.colors[i];
        if (color.load) read_surface(tile, tile.color(i), color.load);
        for (std::size_t w = 0; color.clear && w < framebuffer.colors[i].words(); ++w)
            fill(tile.color(i) + w * tile.samples, tile.samples, (*color.clear)[w]);
    }
}

[[gnu::flatten]] void load_depth_stencil(Tile& tile, const Framebuffer& framebuffer,
                                         const Transfers& transfers) {
    const Transfer& depth = transfers.depth_stencil;
    if (depth.load) {
        const FormatInfo format = *framebuffer.depth_stencil;
        read_surface(tile, tile.depth(), depth.load);
        convert_depth_stencil(tile, [&](const Uints& low, const Uints& high) {
            // Floats order as their bits do only from 0 up, and uploaded ones could be anything.
            return Several<Uints, 2>{
                format.packing.encoding == Encoding::sfloat
                    ? bitcast<std::uint32_t>(saturate(bitcast<float>(low)))
                    : low & format.packing.channels[0].max(),
                (format.stencil.word() == 0 ? low : high) >> format.stencil.shift() &
                    format.stencil.max()};
        });
    }
    if (depth.clear_depth) fill(tile.depth(), tile.samples, *depth.clear_depth);
    if (depth.clear_stencil) fill(tile.stencil(), tile.samples, *depth.clear_stencil);
}

Words<> resolved_texels(const Packing& packing, const Plane* planes, std::size_t samples,
                        std::size_t place) {
    Words<> texels = texels_at(packing, planes, samples, place);
    if (samples > 1 && packing.scalar() == ScalarType::f32)
        resolve_block(AnyPacking{packing}, planes, place,
                      [&](const Words<>& mean) { texels = mean; });
    return texels;
}

void prefetch_destination(const Tile& tile, const Transfers& transfers) {
    if (transfers.colors.empty() || transfers.colors[0].load) return;
    const Surface& surface =
        transfers.colors[0].resolve ? transfers.colors[0].resolve : transfers.colors[0].store;
    if (!surface) return;
    for (std::size_t y = tile.y; y < std::min(tile.y + tile_size, surface.height); ++y) {
        for (std::size_t byte = 0; byte < tile_size * surface.texel_bytes; byte += 64)
            __builtin_prefetch(surface.at(tile.x, y) + byte, 1, 2);
    }
}

[[gnu::flatten]] void store_tile(Tile& tile, const Framebuffer& framebuffer,
                                 const Transfers& transfers) {
    for (std::size_t i = 0; i < transfers.colors.size(); ++i) {
        const Transfer& color = transfers.colors[i];
        if (color.store) write_surface(tile, tile.color(i), color.store);
        if (color.resolve) {
            with_packing<Format::rgba8unorm, Format::rgba8unorm_srgb, Format::rgba16float>(
                framebuffer.colors[i], [&](auto source) { resolve(source, tile.color(i)); });
            write_surface(tile, tile.color(i), color.resolve);
        }
        if (color.zero) zero_surface(tile, tile.color(i), color.zero);
    }
    const Transfer& depth = transfers.depth_stencil;
    if (depth.store) {
        const FormatInfo format = *framebuffer.depth_stencil;
        if (format.has_stencil() && format.stencil.word() == 0) {
            convert_depth_stencil(tile, [&](const Uints& z, const Uints& stencil) {
                return Several<Uints, 2>{
                    (format.has_depth ? z : 0U) | stencil << format.stencil.shift(), stencil};
            });
        }
        write_surface(tile, tile.depth(), depth.store);
    }
    if (depth.zero) zero_surface(tile, tile.depth(), depth.zero);
}

}  // namespace quadrille::detail

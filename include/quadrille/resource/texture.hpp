// Images that shaders sample and passes draw into.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <quadrille/resource/format.hpp>
#include <quadrille/resource/handle.hpp>
#include <quadrille/shader/layout.hpp>

namespace quadrille {

inline constexpr std::uint32_t max_texture_size = 16384;
inline constexpr std::uint32_t max_texture_layers =
    2048;  ///< Also the limit on a 3D texture's depth.

/// As `TextureDesc::levels`: the whole mip chain, down to one texel.
inline constexpr std::uint32_t all_levels = ~0U;

enum class Dimension : std::uint8_t { d1, d2, d2_array, d3, cube, cube_array, multisampled };

struct TextureDesc {
    std::string label{};  ///< Appears in errors.
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    std::uint32_t depth = 1;   ///< Of a 3D texture.
    std::uint32_t layers = 1;  ///< Images in a 2D array, or cubes in a cube array.
    Format format = Format::rgba8unorm;
    std::uint32_t levels = 1;
};

/// A box of texels in one mip level. A size that is left out reaches to the edge.
struct Region {
    std::uint32_t x = 0, y = 0;
    std::uint32_t z = 0;  ///< The first slice, layer, cube face or sample.
    std::optional<std::uint32_t> width{}, height{}, depth{};
};

/// A colour to fill with. It is converted as a shader's output would be.
struct ClearColor {
    std::array<double, 4> rgba{};

    ClearColor() = default;
    template <class T>
    ClearColor(const Vec<T, 4>& color)
        : rgba{static_cast<double>(color.x), static_cast<double>(color.y),
               static_cast<double>(color.z), static_cast<double>(color.w)} {}
};

template <Dimension D, class T = float>
class Texture;

/// A texture of any kind, or a view of some of its levels and layers. Views share its memory.
/// Sizes, reads and writes refer to the view's first level.
class AnyTexture {
public:
    [[nodiscard]] std::uint32_t width() const;
    [[nodiscard]] std::uint32_t height() const;
    /// Its 2D images: slices, layers, cube faces (+X, −X, +Y, −Y, +Z, −Z) or samples.
    [[nodiscard]] std::uint32_t depth() const;
    [[nodiscard]] std::uint32_t levels() const { return handle_.part.levels; }
    [[nodiscard]] Dimension dimension() const { return dimension_; }
    [[nodiscard]] Format format() const;

    /// Copies in texels that are already in the texture's format, tightly packed, top row first.
    template <detail::PlainRange Range>
    void write(const Range& texels, const Region& region = {}) {
        write_bytes(std::as_bytes(std::span{std::data(texels), std::size(texels)}), region);
    }

    /// The texels' bytes, packed as `write` takes them, as `T`s.
    template <class T = std::uint8_t>
    [[nodiscard]] std::vector<T> read(const Region& region = {}) const {
        std::vector<T> texels(count_in(region, sizeof(T)));
        read_bytes(std::as_writable_bytes(std::span{texels}), region);
        return texels;
    }

    void fill(const ClearColor& color);

    /// Makes each level after the first the box-filtered average of the one before.
    void generate_mips();

    /// Writes the first 2D image as an 8-bit PNG. A failure leaves any existing file as it was.
    void save(const std::filesystem::path& path) const;

    [[nodiscard]] const detail::Handle& handle() const { return handle_; }
    detail::Handle& handle() { return handle_; }
    /// Whether shaders see the stencil of a format that also has depth.
    [[nodiscard]] bool views_stencil() const { return stencil_; }

protected:
    AnyTexture(const TextureDesc& desc, Dimension dimension, detail::ScalarType scalar);
    [[nodiscard]] AnyTexture view_levels(std::uint32_t first, std::uint32_t count) const;
    [[nodiscard]] AnyTexture view_layer(std::uint32_t layer) const;
    [[nodiscard]] AnyTexture view_stencil() const;

private:
    void write_bytes(std::span<const std::byte> bytes, const Region& region);
    void read_bytes(std::span<std::byte> bytes, const Region& region) const;
    [[nodiscard]] std::size_t count_in(const Region& region, std::size_t element_size) const;

    detail::Handle handle_;
    Dimension dimension_;
    bool stencil_ = false;
};

namespace detail {
/// Throws unless `region` lies in the texture and holds exactly this many bytes.
void check_texel_bytes(const AnyTexture& texture, const Region& region, std::size_t bytes);
/// Whether the texture's format can be averaged. The second throws if not.
bool can_generate_mips(const AnyTexture& texture);
void check_can_generate_mips(const AnyTexture& texture);
}  // namespace detail

/// `T` is what shaders read from it: float, or uint32_t or int32_t for the integer formats. A new
/// texture holds zeros.
template <Dimension D, class T>
class Texture : public AnyTexture {
public:
    explicit Texture(const TextureDesc& desc) : AnyTexture(desc, D, detail::scalar_type<T>) {}

    /// `texels` are the first level's. Any others are generated, unless the format holds integers.
    template <detail::PlainRange Range>
    Texture(const TextureDesc& desc, const Range& texels) : Texture(desc) {
        write(texels);
        if (levels() > 1 && detail::can_generate_mips(*this)) generate_mips();
    }

    /// A view of `count` mip levels.
    [[nodiscard]] Texture level(std::uint32_t first, std::uint32_t count = 1) const {
        return Texture(view_levels(first, count));
    }

    /// A view of one layer, cube face or 3D slice.
    [[nodiscard]] Texture<Dimension::d2, T> layer(std::uint32_t index) const {
        return Texture<Dimension::d2, T>(view_layer(index));
    }

    /// A view in which shaders read stencil values.
    [[nodiscard]] Texture<D, std::uint32_t> stencil() const {
        return Texture<D, std::uint32_t>(view_stencil());
    }

private:
    template <Dimension, class>
    friend class Texture;
    explicit Texture(const AnyTexture& view) : AnyTexture(view) {}
};

using Texture1D = Texture<Dimension::d1>;
using Texture2D = Texture<Dimension::d2>;
using Texture2DArray = Texture<Dimension::d2_array>;
using Texture3D = Texture<Dimension::d3>;
using TextureCube = Texture<Dimension::cube>;
using TextureCubeArray = Texture<Dimension::cube_array>;
/// Four samples per pixel.
using TextureMultisampled = Texture<Dimension::multisampled>;

}  // namespace quadrille

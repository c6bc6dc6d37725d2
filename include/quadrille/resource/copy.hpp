// Copies between resources. Texels keep their bytes; in a buffer they are packed tightly.
#pragma once

#include <cstddef>
#include <optional>

#include <quadrille/resource/buffer.hpp>
#include <quadrille/resource/texture.hpp>

namespace quadrille {

/// Bytes of a buffer. A size that is left out reaches to the end.
struct BufferSlice {
    AnyBuffer buffer;
    std::size_t offset = 0;
    std::optional<std::size_t> size{};
};

/// Texels of a texture view's first level.
struct TextureSlice {
    AnyTexture texture;
    Region region{};
};

/// A whole buffer or texture, or a slice of one.
class CopyEnd {
public:
    CopyEnd(const AnyBuffer& buffer) : buffer_{BufferSlice{buffer}} {}
    CopyEnd(const BufferSlice& slice) : buffer_{slice} {}
    CopyEnd(const AnyTexture& texture) : texture_{TextureSlice{texture}} {}
    CopyEnd(const TextureSlice& slice) : texture_{slice} {}

    [[nodiscard]] const std::optional<BufferSlice>& buffer() const { return buffer_; }
    [[nodiscard]] const std::optional<TextureSlice>& texture() const { return texture_; }

private:
    std::optional<BufferSlice> buffer_;
    std::optional<TextureSlice> texture_;
};

/// Copies all of `source` to the start of `destination`, which must have room. A buffer must fill
/// its region of a texture exactly. Between textures, the formats must be the same but for sRGB.
/// The two may overlap.
void copy(const CopyEnd& source, const CopyEnd& destination);

namespace detail {
void check_copy(const CopyEnd& source, const CopyEnd& destination);
}  // namespace detail

}  // namespace quadrille

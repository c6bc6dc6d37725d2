// From any format to `Pixels`, losing nothing.
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include <quadrille/golden/pixels.hpp>

#include "resource/format_table.hpp"
#include "support/message.hpp"
#include "support/platform.hpp"

namespace quadrille {
namespace {

using namespace detail;

constexpr std::size_t sample_size(SampleType type) {
    return type == SampleType::unorm8 ? 1 : type == SampleType::unorm16 ? 2 : 4;
}

std::uint32_t bits_of(std::uint32_t mantissa, int exponent) {
    return std::bit_cast<std::uint32_t>(std::ldexp(static_cast<float>(mantissa), exponent));
}

std::uint32_t half_to_float(std::uint32_t half) {
    const std::uint32_t sign = (half & 0x8000U) << 16U;
    const std::uint32_t exponent = half >> 10U & 31U, mantissa = half & 1023U;
    if (exponent == 0) return sign | bits_of(mantissa, -24);
    return sign | (exponent == 31 ? 255 : exponent + 112) << 23U | mantissa << 13U;
}

/// Turns the texels of one format into samples.
struct Decoder {
    Decoder(const PixelView& view, bool stencil_only) {
        const FormatInfo& format = info(view.format);
        packing = stencil_only ? format.stencil_packing() : format.packing;
        if (view.alpha == AlphaChannel::absent) {
            if (packing.channels[3].bits != packing.bytes * 2) {
                fail(ErrorCode::texture_format, "pixel view: alpha is absent, but the format is ",
                     format.name, ". Choose one with four equal channels, such as rgba8unorm.");
            }
            packing.bytes = static_cast<std::uint8_t>(packing.bytes / 4 * 3);
        }
        if (view.alpha != AlphaChannel::stored) packing.channels[3] = {};
        channels = static_cast<std::uint32_t>(packing.channel_count());
        if (view.alpha == AlphaChannel::ignored && packing.encoding == Encoding::sfloat) {
            channels = static_cast<std::uint32_t>(format.packing.channel_count());
        }

        switch (packing.encoding) {
            case Encoding::uint: type = SampleType::uint32; break;
            case Encoding::sint:
            case Encoding::snorm: type = SampleType::sint32; break;
            case Encoding::unorm:
            case Encoding::srgb:
                if (format.has_depth) break;
                type = packing.channels[0].bits == 8 ? SampleType::unorm8 : SampleType::unorm16;
                channels = 4;
                break;
            default: break;
        }
        if (format.has_depth && format.has_stencil() && !stencil_only) {
            stencil = format.stencil;
            channels = 2;
        }
    }

    using Words = std::array<std::uint32_t, 4>;

    static std::uint32_t code_of(const Words& texel, Channel channel) {
        return texel[channel.word()] >> channel.shift() & channel.max();
    }

    /// One channel is grey, as in a PNG. Other missing channels are (0, 0, 1).
    [[nodiscard]] std::uint32_t unorm_sample(const Words& texel, std::size_t c) const {
        const std::uint32_t full = type == SampleType::unorm8 ? 0xff : 0xffff;
        const Channel channel = packing.channels[c < 3 && packing.channel_count() == 1 ? 0 : c];
        if (channel.bits == 0) return c == 3 ? full : 0;
        const std::uint32_t code = code_of(texel, channel);
        return channel.max() == full ? code : (code * full + channel.max() / 2) / channel.max();
    }

    [[nodiscard]] std::uint32_t sample(const Words& texel, std::size_t c) const {
        if (sample_size(type) < 4) return unorm_sample(texel, c);
        if (c == 1 && stencil.bits != 0) return bits_of(code_of(texel, stencil), 0);
        const Channel channel = packing.channels[c];
        if (channel.bits == 0) return bits_of(1, 0);  // A float's ignored alpha.
        const std::uint32_t code = code_of(texel, channel);
        switch (packing.encoding) {
            case Encoding::unorm:
                return std::bit_cast<std::uint32_t>(static_cast<float>(code) /
                                                    static_cast<float>(channel.max()));
            case Encoding::sint:
            case Encoding::snorm: return code > channel.max() / 2 ? code | ~channel.max() : code;
            case Encoding::sfloat: return channel.bits == 32 ? code : half_to_float(code);
            case Encoding::ufloat: return half_to_float(code << (15 - channel.bits));
            case Encoding::shared_exponent:
                return bits_of(code, static_cast<int>(texel[0] >> 27U) - 24);
            default: return code;
        }
    }

    void decode_row(const std::byte* from, std::size_t width, std::uint8_t* to) const {
        if (type == SampleType::unorm8 && packing.channels == uniform({}, 4, 8).channels) {
            std::memcpy(to, from, 4 * width);
            return;
        }
        for (std::size_t x = 0; x < width; ++x, from += packing.bytes) {
            Words texel{};
            std::memcpy(texel.data(), from, packing.bytes);
            for (std::size_t c = 0; c < channels; ++c) {
                const std::uint32_t bits = sample(texel, c);
                for (std::size_t i = 0; i < sample_size(type); ++i) {
                    *to++ = static_cast<std::uint8_t>(bits >> 8 * i);
                }
            }
        }
    }

    Packing packing;
    Channel stencil{};  ///< Beside depth, it becomes a second float.
    SampleType type = SampleType::float32;
    std::uint32_t channels = 0;
};

void check_not_empty(std::uint32_t width, std::uint32_t height) {
    if (width != 0 && height != 0) return;
    fail(ErrorCode::texture_size, "pixels: the size is ", width, "x", height,
         ". Give a width and a height of at least 1.");
}

template <class T>
Pixels::Value widened(const std::uint8_t* samples, std::size_t index, std::size_t channels) {
    Pixels::Value value{};
    for (std::size_t c = 0; c < channels; ++c) {
        T sample;
        std::memcpy(&sample, samples + (index * channels + c) * sizeof(T), sizeof(T));
        value[c] = sample;
    }
    return value;
}

}  // namespace

Pixels::Pixels(const PixelView& view, bool stencil_only)
    : width_{view.width}, height_{view.height} {
    check_not_empty(width_, height_);
    const StandardFloats floats;
    const Decoder decoder{view, stencil_only};
    const std::span<const std::byte> memory = view.memory.bytes;
    const std::size_t row_size = std::size_t{width_} * decoder.packing.bytes;
    const std::size_t pitch = view.row_pitch != 0 ? view.row_pitch : row_size;
    if (pitch < row_size) {
        fail(ErrorCode::texture_region, "pixel view: row_pitch is ", pitch, ", but a row of ",
             width_, " pixels takes ", row_size, " bytes. Give the pitch in bytes.");
    }
    if (memory.size() < row_size || (memory.size() - row_size) / pitch < height_ - 1) {
        fail(ErrorCode::texture_region, "pixel view: the memory has ", memory.size(),
             " bytes, too few for ", width_, "x", height_, " pixels of ", info(view.format).name,
             " in rows ", pitch, " bytes apart. Check the size and the format.");
    }

    type_ = decoder.type;
    channels_ = decoder.channels;
    const std::size_t decoded_size = sample_size(type_) * channels_ * width_;
    samples_.resize(decoded_size * height_);
    for (std::size_t y = 0; y < height_; ++y) {
        decoder.decode_row(&memory[(view.bottom_up ? height_ - 1 - y : y) * pitch], width_,
                           &samples_[y * decoded_size]);
    }
}

Pixels::Pixels(std::uint32_t width, std::uint32_t height, SampleType type, std::uint32_t channels,
               std::vector<std::uint8_t> samples)
    : width_{width},
      height_{height},
      type_{type},
      channels_{channels},
      samples_{std::move(samples)} {
    check_not_empty(width, height);
    if (channels < (is_unorm() ? 4 : 1) || channels > 4) {
        fail(ErrorCode::texture_format, "pixels: channels is ", channels,
             ". Give 4, or for 32-bit samples, 1 to 4.");
    }
    if (const std::size_t size = sample_size(type) * channels;
        samples_.size() % size != 0 || samples_.size() / size != count()) {
        fail(ErrorCode::texture_region, "pixels: there are ", samples_.size(), " bytes, but ",
             width, "x", height, " pixels take ", size, " each.");
    }
}

Pixels::Value Pixels::operator[](std::size_t index) const {
    switch (type_) {
        case SampleType::unorm8: return widened<std::uint8_t>(samples_.data(), index, 4);
        case SampleType::unorm16: return widened<std::uint16_t>(samples_.data(), index, 4);
        case SampleType::float32: return widened<float>(samples_.data(), index, channels_);
        case SampleType::uint32: return widened<std::uint32_t>(samples_.data(), index, channels_);
        default: return widened<std::int32_t>(samples_.data(), index, channels_);
    }
}

Pixels::Value Pixels::at(std::uint32_t x, std::uint32_t y) const {
    if (x >= width_ || y >= height_) {
        fail(ErrorCode::texture_region, "pixels: (", x, ", ", y, ") lies outside an image of ",
             width_, "x", height_, ".");
    }
    return (*this)[std::size_t{y} * width_ + x];
}

}  // namespace quadrille

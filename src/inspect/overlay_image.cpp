// Overlays as images.
#include <algorithm>
#include <array>
#include <string>

#include <stb_easy_font.h>

#include <quadrille/inspect/overlay.hpp>

namespace quadrille {
namespace {

constexpr std::uint32_t text_scale = 2;
constexpr std::uint32_t margin = 12;
constexpr std::uint32_t line_height = 26;
constexpr std::uint32_t swatch = 18;
constexpr Rgba8 paper{255, 255, 255, 255};
constexpr Rgba8 ink{26, 32, 48, 255};

void fill_box(Image& image, const PixelRegion& box, Rgba8 color) {
    image.write(std::vector(std::size_t{box.width} * box.height, color),
                {.x = box.x, .y = box.y, .width = box.width, .height = box.height});
}

/// The font has only printable ASCII, and reads out of bounds for anything else.
std::string in_ascii(std::string text) {
    std::ranges::replace_if(
        text, [](char c) { return c < ' ' || c > '~'; }, '?');
    return text;
}

std::uint32_t text_width(const std::string& text) {
    return text_scale * static_cast<std::uint32_t>(stb_easy_font_width(in_ascii(text).data()) + 1);
}

void print(Image& image, std::uint32_t x, std::uint32_t y, const std::string& text) {
    // The font makes each letter of strokes: rectangles, listed clockwise from the top left.
    struct Corner {
        float x, y, z;
        Rgba8 color;
    };
    constexpr std::size_t most_strokes_in_a_letter = 16;
    std::vector<std::array<Corner, 4>> strokes(text.size() * most_strokes_in_a_letter);
    const int count = stb_easy_font_print(0, 0, in_ascii(text).data(), nullptr, strokes.data(),
                                          static_cast<int>(std::span{strokes}.size_bytes()));
    const auto scaled = [](float length) {
        return text_scale * static_cast<std::uint32_t>(length);
    };
    for (const auto& stroke : std::span{strokes}.first(static_cast<std::size_t>(count))) {
        fill_box(image,
                 {x + scaled(stroke[0].x), y + scaled(stroke[0].y),
                  scaled(stroke[2].x - stroke[0].x), scaled(stroke[2].y - stroke[0].y)},
                 ink);
    }
}

std::vector<Rgba8> colors_of(const Overlay& overlay) {
    std::vector<Rgba8> colors(overlay.entries.size());
    std::ranges::transform(overlay.entries, colors.begin(),
                           [&](std::uint8_t entry) { return overlay.legend.at(entry).color; });
    return colors;
}

}  // namespace

Image Overlay::image() const {
    Image result{width, height};
    result.write(colors_of(*this));
    return result;
}

Image Overlay::image_with_legend() const {
    constexpr std::uint32_t indent = swatch + margin;
    std::uint32_t legend_width = text_width(title);
    for (const LegendEntry& entry : legend) {
        legend_width = std::max(legend_width, indent + text_width(entry.label));
    }
    const auto lines = static_cast<std::uint32_t>(legend.size() + 1);
    Image result{width + legend_width + 2 * margin,
                 std::max(height, lines * line_height + 2 * margin)};
    fill_box(result, {0, 0, result.width(), result.height()}, paper);
    result.write(colors_of(*this), {.width = width, .height = height});

    const std::uint32_t x = width + margin;
    std::uint32_t y = margin;
    print(result, x, y, title);
    for (const LegendEntry& entry : legend) {
        y += line_height;
        fill_box(result, {x, y, swatch, swatch}, entry.color);
        print(result, x + indent, y + 2, entry.label);
    }
    return result;
}

}  // namespace quadrille

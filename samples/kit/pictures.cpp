#include "kit/pictures.hpp"

#include <algorithm>
#include <cstdlib>

#include <quadrille/quadrille.hpp>

using namespace quadrille;

Image side_by_side(const std::vector<Texture2D>& pictures, float zoom) {
    constexpr std::uint32_t gap = 8;
    const std::uint32_t width = to_uint(zoom * to_float(pictures.front().width()));
    const std::uint32_t height = to_uint(zoom * to_float(pictures.front().height()));
    const Image row{static_cast<std::uint32_t>(pictures.size()) * (width + gap) - gap, height};

    std::uint32_t left = 0;
    for (const Texture2D& picture : pictures) {
        const auto enlarge = [&](UVec2 pixel, const StorageTexture2D& out) {
            const IVec2 source = to_int(to_float(pixel) / zoom);
            out.store(to_int(pixel + UVec2{left, 0}), load(picture, source));
        };
        dispatch({width, height}, enlarge, StorageTexture2D{row});
        left += width + gap;
    }
    return row;
}

int largest_difference(const Image& a, const Image& b) {
    const std::vector<std::uint8_t> first = a.read(), second = b.read();
    int largest = 0;
    for (std::size_t i = 0; i < first.size(); ++i) {
        largest = std::max(largest, std::abs(first[i] - second.at(i)));
    }
    return largest;
}

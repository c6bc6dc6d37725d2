#include "reference_sampler.hpp"

#include <algorithm>
#include <cmath>

#include "reference_compare.hpp"

namespace quadrille::reference {
namespace {

void accumulate(Color& sum, const Color& term, double weight) {
    if (weight == 0) return;
    for (std::size_t c = 0; c < 4; ++c) sum[c] += term[c] * weight;
}

double to_8_fraction_bits(double x) { return std::nearbyint(x * 256) / 256; }

int wrapped(int i, int size, Wrap wrap) {
    if (wrap == Wrap::clamp) return std::clamp(i, 0, size - 1);
    const int period = wrap == Wrap::repeat ? size : 2 * size;
    const int m = (i % period + period) % period;
    return m < size ? m : period - 1 - m;
}

/// The directions of right, down and outwards on each face of a cube.
constexpr std::array<std::array<Point, 3>, 6> face_axes{{
    {{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}},
    {{{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}}},
    {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}},
    {{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}},
    {{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}},
    {{{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}},
}};

double along(std::size_t face, std::size_t axis, Point p) {
    const Point& a = face_axes[face][axis];
    return a[0] * p[0] + a[1] * p[1] + a[2] * p[2];
}

/// The face that the direction points most towards. Of several, the last.
std::size_t face_of(Point direction) {
    std::size_t best = 0;
    for (std::size_t face = 1; face < 6; ++face) {
        if (along(face, 2, direction) >= along(best, 2, direction)) best = face;
    }
    return best;
}

Point on_face(std::size_t face, Point direction) {
    const double twice_major = 2 * along(face, 2, direction);
    return {along(face, 0, direction) / twice_major + 0.5,
            along(face, 1, direction) / twice_major + 0.5, 0};
}

int floored(double x) { return static_cast<int>(std::floor(x)); }

/// The texels of one level around one point.
class Neighbourhood {
public:
    Neighbourhood(const Reader& reader, const MipLevel& level, Point point)
        : reader_{reader},
          level_{level},
          shape_{reader.texture.shape},
          face_{shape_ == Shape::cube ? face_of(point) : 0},
          point_{shape_ == Shape::cube ? on_face(face_, point) : point} {}

    [[nodiscard]] Color nearest() const {
        std::array<int, 3> index{};
        for (std::size_t axis = 0; axis < axes(); ++axis) {
            index[axis] = floored(point_[axis] * level_.size[axis]);
            if (shape_ == Shape::cube) index[axis] = std::min(index[axis], level_.size[axis] - 1);
        }
        return texel(index);
    }

    /// Bit i of `corner` chooses the further texel along axis i.
    [[nodiscard]] Color corner_texel(unsigned corner) const {
        std::array<int, 3> index{};
        for (std::size_t axis = 0; axis < axes(); ++axis) {
            index[axis] = floored(position(axis)) + static_cast<int>(corner >> axis & 1U);
        }
        if (shape_ != Shape::cube || inside(index[0]) || inside(index[1])) return texel(index);
        Color mean{};
        for (const unsigned flip : {1U, 2U, 3U})
            accumulate(mean, corner_texel(corner ^ flip), 1.0 / 3);
        return mean;
    }

    [[nodiscard]] Color linear() const {
        Color sum{};
        for (unsigned corner = 0; corner < 1U << axes(); ++corner) {
            double weight = 1;
            for (std::size_t axis = 0; axis < axes(); ++axis) {
                const double fraction = position(axis) - std::floor(position(axis));
                weight *= (corner >> axis & 1U) != 0 ? fraction : 1 - fraction;
            }
            accumulate(sum, corner_texel(corner), weight);
        }
        return sum;
    }

private:
    [[nodiscard]] std::size_t axes() const {
        return shape_ == Shape::line ? 1 : shape_ == Shape::volume ? 3 : 2;
    }
    [[nodiscard]] bool inside(int i) const { return i >= 0 && i < level_.size[0]; }
    [[nodiscard]] double position(std::size_t axis) const {
        return to_8_fraction_bits(point_[axis] * level_.size[axis] - 0.5);
    }

    [[nodiscard]] Color texel(std::array<int, 3> index) const {
        const Color color = shape_ == Shape::cube ? cube_texel(index) : wrapped_texel(index);
        if (!reader_.compare) return color;
        return {holds(reader_.reference, *reader_.compare, color[0]) ? 1.0 : 0.0, 0, 0, 1};
    }

    [[nodiscard]] Color wrapped_texel(std::array<int, 3> index) const {
        const SamplerDesc& sampler = reader_.sampler;
        const std::array wraps{sampler.wrap_u, sampler.wrap_v, sampler.wrap_w};
        index[2] =
            shape_ == Shape::volume ? index[2] : std::clamp(reader_.layer, 0, level_.size[2] - 1);
        for (std::size_t axis = 0; axis < axes(); ++axis) {
            index[axis] =
                wrapped(index[axis] + reader_.offset[axis], level_.size[axis], wraps[axis]);
        }
        return level_.at(index[0], index[1], index[2]);
    }

    /// Looks from the cube's centre through the texel's, on the face's plane however far that goes.
    [[nodiscard]] Color cube_texel(std::array<int, 3> index) const {
        const int size = level_.size[0];
        const auto& [right, down, out] = face_axes[face_];
        Point direction{};
        for (std::size_t i = 0; i < 3; ++i) {
            direction[i] = right[i] * (2 * index[0] + 1 - size) +
                           down[i] * (2 * index[1] + 1 - size) + out[i] * size;
        }
        const std::size_t face = face_of(direction);
        const Point uv = on_face(face, direction);
        const int cube = std::clamp(reader_.layer, 0, level_.size[2] / 6 - 1);
        return level_.at(floored(uv[0] * size), floored(uv[1] * size),
                         6 * cube + static_cast<int>(face));
    }

    const Reader& reader_;
    const MipLevel& level_;
    Shape shape_;
    std::size_t face_;
    Point point_;
};

/// The length of a step from `point`, in texels of the first level.
double texels_in(const Texture& texture, Point point, Point step) {
    if (texture.shape == Shape::cube) {
        // A finite difference, where the library differentiates.
        constexpr double tiny = 1e-6;
        const std::size_t face = face_of(point);
        const Point from = on_face(face, point);
        for (std::size_t i = 0; i < 3; ++i) point[i] += tiny * step[i];
        const Point to = on_face(face, point);
        step = {(to[0] - from[0]) / tiny, (to[1] - from[1]) / tiny, 0};
    }
    const auto [width, height, depth] = texture.levels[0].size;
    return std::hypot(step[0] * width, texture.shape == Shape::line ? 0 : step[1] * height,
                      texture.shape == Shape::volume ? step[2] * depth : 0);
}

}  // namespace

const Color& MipLevel::at(int x, int y, int z) const {
    const int index = (z * size[1] + y) * size[0] + x;
    return texels.at(static_cast<std::size_t>(index));
}

Color Reader::sample(Point point, double level) const {
    level = std::clamp<double>(level, sampler.min_lod, sampler.max_lod);
    const Filter filter = level <= 0 ? sampler.mag_filter : sampler.min_filter;
    level = to_8_fraction_bits(std::min(level, static_cast<double>(texture.levels.size() - 1)));
    if (sampler.mip_filter == Filter::nearest) level = std::floor(level + 0.5);

    const auto in_level = [&](double whole) {
        const Neighbourhood around{*this, texture.levels[static_cast<std::size_t>(whole)], point};
        return filter == Filter::nearest ? around.nearest() : around.linear();
    };
    const double fraction = level - std::floor(level);
    Color sum{};
    accumulate(sum, in_level(std::floor(level)), 1 - fraction);
    accumulate(sum, in_level(std::ceil(level)), fraction);
    return sum;
}

double Reader::level_for(Point point, Point dx, Point dy) const {
    return std::log2(std::max(texels_in(texture, point, dx), texels_in(texture, point, dy)));
}

Color Reader::sample_footprint(Point point, Point dx, Point dy) const {
    const double x = texels_in(texture, point, dx);
    const double y = texels_in(texture, point, dy);
    const double longer = std::max(x, y);
    const double most = std::min(sampler.max_anisotropy, 16U);
    const double ratio = longer == 0 ? 1 : std::min(longer / std::min(x, y), most);
    const int taps = static_cast<int>(std::ceil(ratio));
    const Point axis = x > y ? dx : dy;
    Color sum{};
    for (int k = 1; k <= taps; ++k) {
        const double t = k / (taps + 1.0) - 0.5;
        accumulate(
            sum,
            sample({point[0] + t * axis[0], point[1] + t * axis[1], 0}, std::log2(longer / ratio)),
            1.0 / taps);
    }
    return sum;
}

Color Reader::gather(Point point, std::size_t channel) const {
    const Neighbourhood around{*this, texture.levels[0], point};
    return {around.corner_texel(2)[channel], around.corner_texel(3)[channel],
            around.corner_texel(1)[channel], around.corner_texel(0)[channel]};
}

}  // namespace quadrille::reference

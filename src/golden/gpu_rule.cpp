// GPUs may round and filter differently, which changes many pixels a little and in both directions.
// They may also put a pixel on the other side of an edge, which changes a few pixels a lot. Each
// test here looks for something that neither explains.
#include "golden/gpu_rule.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>

#include "golden/scale.hpp"
#include "support/message.hpp"

namespace quadrille::detail {
namespace {

using Fault = std::optional<std::string>;
using Value = Pixels::Value;
using Index = std::ptrdiff_t;

// In levels, of which 255 make the full range. The fractions keep clear of whole 8-bit steps.
constexpr double visible = 16.5;    ///< A pixel that differs by more is off.
constexpr double image_bias = 1.1;  ///< Rounding a flat colour the other way gives 1.
constexpr double block_bias = 4.1;  ///< Over one block.
constexpr Index window = 4, block = 8;

/// An image in levels.
class Levels {
public:
    Levels(const Pixels& image, const Scale& scale) : image_{image}, scale_{scale} {}

    [[nodiscard]] Value at(Index x, Index y) const {
        Value value = image_[static_cast<std::size_t>(y * image_.width() + x)];
        // Integers are identities or counts, so that any difference is visible.
        if (image_.type() <= SampleType::float32) value = scale_.normalized(value);
        for (double& channel : value) {
            channel = 255 * (image_.type() == SampleType::float32 ? compressed(channel) : channel);
        }
        return value;
    }

    /// Whether a pixel and its eight neighbours look alike.
    [[nodiscard]] bool is_flat(Index x, Index y) const {
        Value low = at(x, y), high = low;
        for (Index j = std::max<Index>(y - 1, 0); j <= y + 1 && j < image_.height(); ++j) {
            for (Index i = std::max<Index>(x - 1, 0); i <= x + 1 && i < image_.width(); ++i) {
                const Value value = at(i, j);
                for (std::size_t c = 0; c < 4; ++c) {
                    low[c] = std::min(low[c], value[c]);
                    high[c] = std::max(high[c], value[c]);
                }
            }
        }
        return !differ_visibly(low, high);
    }

    static bool differ_visibly(const Value& a, const Value& b) {
        return !std::ranges::equal(a, b,
                                   [](double p, double q) { return std::abs(p - q) <= visible; });
    }

private:
    /// Beyond 1, a difference counts relative to the value. Infinities and NaN are unlike all else.
    static double compressed(double x) {
        if (std::isnan(x)) return 2000;
        if (std::abs(x) <= 1) return x;
        return std::copysign(std::min(1 + std::log(std::abs(x)), 1000.0), x);
    }

    const Pixels& image_;
    const Scale& scale_;
};

/// The mean signed error of each channel.
struct Bias {
    Value sum{}, weight{};

    void add(std::size_t c, double error, double importance) {
        sum[c] += error * importance;
        weight[c] += importance;
    }

    [[nodiscard]] Fault beyond(double limit, const std::string& where) const {
        constexpr std::array names{"red", "green", "blue", "alpha"};
        for (std::size_t c = 0; c < 4; ++c) {
            if (std::abs(sum[c]) <= limit * weight[c]) continue;
            return message(names[c], " is too ", sum[c] > 0 ? "high" : "low", " by ", std::fixed,
                           std::setprecision(1), std::abs(sum[c]) / weight[c], "/255 on average, ",
                           where);
        }
        return std::nullopt;
    }
};

class Judge {
public:
    Judge(const Pixels& expected, const Pixels& actual, std::vector<PixelMark>& marks)
        : scale_{expected},
          expected_{expected, scale_},
          actual_{actual, scale_},
          width_{expected.width()},
          height_{expected.height()},
          marks_{marks} {}

    Fault fault() {
        for_each_pixel([&](Index x, Index y) {
            if (is_off(x, y) && !Levels::differ_visibly(expected_.at(x, y), actual_.at(x, y))) {
                marks_[index(x, y)] = PixelMark::slight;
            }
        });
        for (const auto test : {&Judge::shift, &Judge::patch, &Judge::specks, &Judge::noise}) {
            if (Fault found = (this->*test)()) return found;
        }
        Fault found = bias();
        if (found) std::ranges::replace(marks_, PixelMark::slight, PixelMark::off);
        return found;
    }

private:
    /// Edges all moved the same way. A few straight runs prove nothing: a level edge through pixel
    /// centres takes a whole row with it, when two APIs disagree on which way is up.
    [[nodiscard]] Fault shift() const {
        Index off = 0, across = 0, down = 0;
        for_each_pixel([&](Index x, Index y) {
            if (!is_off(x, y) || !is_inside(x, y)) return;
            ++off;
            across += x == 1 || !is_off(x - 1, y);
            down += y == 1 || !is_off(x, y - 1);
        });
        if (std::min(across, down) < 8) return std::nullopt;

        Fault found;
        Index fewest = off / 4;
        for (const Index dy : {0, -1, 1}) {
            for (const Index dx : {0, -1, 1}) {
                Index left = 0;
                for (Index y = 1; y < height_ - 1 && left < fewest; ++y) {
                    for (Index x = 1; x < width_ - 1; ++x) {
                        left +=
                            Levels::differ_visibly(expected_.at(x, y), actual_.at(x + dx, y + dy));
                    }
                }
                if (left >= fewest) continue;
                fewest = left;
                found = message("the image has moved by (", dx, ", ", dy, ") pixels");
            }
        }
        return found;
    }

    /// More than half of a window is off, which no edge can account for.
    [[nodiscard]] Fault patch() const {
        const Index w = std::min(window, width_), h = std::min(window, height_);
        for (Index y = 0; y + h <= height_; ++y) {
            for (Index x = 0; x + w <= width_; ++x) {
                Index off = 0;
                for (Index j = 0; j < h; ++j) {
                    const PixelMark* row = &marks_[index(x, y + j)];
                    off += std::count(row, row + w, PixelMark::off);
                }
                if (2 * off <= w * h) continue;
                return message(off, " of the ", w, "x", h, " pixels from (", x, ", ", y,
                               ") are visibly off");
            }
        }
        return std::nullopt;
    }

    /// Pixels that are off where one image has no edge: cracks, holes and missing lines. A sliver
    /// that only just covers a pixel centre makes one too, so busy images are allowed more.
    [[nodiscard]] Fault specks() const {
        Index specks = 0;
        std::string first;
        for_each_pixel([&](Index x, Index y) {
            if (!is_off(x, y) || !(expected_.is_flat(x, y) || actual_.is_flat(x, y))) return;
            if (specks++ == 0) first = message('(', x, ", ", y, ')');
        });
        constexpr Index always_allowed = 2, edge_pixels_for_each = 1000;
        Index edges_needed = (specks - always_allowed) * edge_pixels_for_each;
        for_each_pixel([&](Index x, Index y) {
            if (edges_needed > 0 && !expected_.is_flat(x, y)) --edges_needed;
        });
        if (edges_needed <= 0) return std::nullopt;
        return message(specks, " pixels are visibly off away from any edge, the first at ", first);
    }

    /// In a busy picture every pixel is on an edge, but few of them can be a close call. A small
    /// picture is allowed as many as lie along its own outline.
    [[nodiscard]] Fault noise() const {
        const Index off = std::ranges::count(marks_, PixelMark::off);
        if (off <= std::max(width_ * height_ / 8, 2 * (width_ + height_))) return std::nullopt;
        return message(off, " pixels are visibly off, too many for edges to account for");
    }

    /// Small errors that lean one way. Over the whole image, bright pixels count for more, so that
    /// a black background cannot hide a gain.
    [[nodiscard]] Fault bias() const {
        Bias whole;
        Fault local;
        for (Index top = 0; top < height_; top += block) {
            for (Index left = 0; left < width_; left += block) {
                // A block that the image's edge cuts short still counts as a whole one.
                Bias here{.weight = {block * block, block * block, block * block, block * block}};
                for (Index y = top; y < std::min(top + block, height_); ++y) {
                    for (Index x = left; x < std::min(left + block, width_); ++x) {
                        if (is_off(x, y)) continue;
                        const Value expected = expected_.at(x, y), actual = actual_.at(x, y);
                        for (std::size_t c = 0; c < 4; ++c) {
                            const double brightness = std::abs(expected[c] + actual[c]) / 2;
                            whole.add(c, actual[c] - expected[c],
                                      std::clamp(brightness, 1.0, 255.0));
                            here.sum[c] += actual[c] - expected[c];
                        }
                    }
                }
                if (local || !here.beyond(block_bias, {})) continue;
                local = here.beyond(block_bias, message("in the ", block, "x", block,
                                                        " pixels from (", left, ", ", top, ')'));
            }
        }
        const Fault global = whole.beyond(image_bias, "over the image");
        return global ? global : local;
    }

    template <class Visit>
    void for_each_pixel(const Visit& visit) const {
        for (Index y = 0; y < height_; ++y) {
            for (Index x = 0; x < width_; ++x) visit(x, y);
        }
    }
    [[nodiscard]] std::size_t index(Index x, Index y) const {
        return static_cast<std::size_t>(y * width_ + x);
    }
    [[nodiscard]] bool is_off(Index x, Index y) const {
        return marks_[index(x, y)] == PixelMark::off;
    }
    [[nodiscard]] bool is_inside(Index x, Index y) const {
        return x > 0 && y > 0 && x < width_ - 1 && y < height_ - 1;
    }

    Scale scale_;
    Levels expected_, actual_;
    Index width_, height_;
    std::vector<PixelMark>& marks_;
};

}  // namespace

Fault find_gpu_fault(const Pixels& expected, const Pixels& actual, std::vector<PixelMark>& marks) {
    return Judge{expected, actual, marks}.fault();
}

}  // namespace quadrille::detail

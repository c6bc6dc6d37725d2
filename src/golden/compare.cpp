#include <algorithm>
#include <cmath>
#include <cstring>
#include <iomanip>
#include <optional>
#include <utility>

#include <quadrille/golden/compare.hpp>

#include "golden/gpu_rule.hpp"
#include "golden/scale.hpp"
#include "support/message.hpp"
#include "support/platform.hpp"

namespace quadrille {
namespace {

using detail::message;

/// Each byte twice is the code times 257.
Pixels widened(const Pixels& image) {
    std::vector<std::uint8_t> samples(2 * image.samples().size());
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = image.samples()[i / 2];
    return {image.width(), image.height(), SampleType::unorm16, 4, std::move(samples)};
}

std::string kind_of(const Pixels& image) {
    constexpr std::array names{"8-bit colour", "16-bit colour", "float", "unsigned", "signed"};
    const char* name = names.at(static_cast<std::size_t>(image.type()));
    return image.is_unorm() ? name : message(image.channels(), "-channel ", name, " data");
}

/// Why two images cannot be compared pixel by pixel. Empty if they can.
std::vector<std::string> obstacles(const Pixels& expected, const Pixels& actual) {
    std::vector<std::string> found;
    if (expected.width() != actual.width() || expected.height() != actual.height()) {
        found.push_back(message("The sizes differ: expected ", expected.width(), "x",
                                expected.height(), ", actual ", actual.width(), "x",
                                actual.height(), '.'));
    }
    if (!(expected.is_unorm() && actual.is_unorm()) && kind_of(expected) != kind_of(actual)) {
        found.push_back(message("The types differ: expected ", kind_of(expected), ", actual ",
                                kind_of(actual), '.'));
        if (expected.type() == SampleType::unorm8) {
            found.emplace_back(
                "If the expected file once held such data, a PNG optimiser or editor "
                "has left only its preview.");
        }
    }
    return found;
}

/// The largest difference in any channel, or nothing if the pixels are identical.
std::optional<double> difference(const Pixels& expected, const Pixels& actual, std::size_t index) {
    const std::size_t size = expected.samples().size() / expected.count();
    const std::uint8_t* a = &expected.samples()[index * size];
    const std::uint8_t* b = &actual.samples()[index * size];
    if (std::memcmp(a, b, size) == 0) return std::nullopt;

    const Pixels::Value p = expected[index], q = actual[index];
    const std::size_t step = size / expected.channels();
    std::optional<double> largest;
    for (std::size_t c = 0; c < expected.channels(); ++c, a += step, b += step) {
        if (std::memcmp(a, b, step) == 0 || (std::isnan(p[c]) && std::isnan(q[c]))) continue;
        const double gap = std::abs(p[c] - q[c]);
        largest = std::max(largest.value_or(0), std::isnan(gap) ? HUGE_VAL : gap);
    }
    return largest;
}

/// Fills in all but the verdict and the description.
Comparison measure(const Pixels& expected, const Pixels& actual, const Tolerance& tolerance) {
    Comparison result{.marks = std::vector(expected.count(), PixelMark::same)};
    const std::size_t row_size = expected.samples().size() / expected.height();
    for (std::uint32_t y = 0; y < expected.height(); ++y) {
        const std::size_t start = y * row_size;
        if (std::memcmp(&expected.samples()[start], &actual.samples()[start], row_size) == 0)
            continue;
        for (std::uint32_t x = 0; x < expected.width(); ++x) {
            const std::size_t index = std::size_t{y} * expected.width() + x;
            const std::optional<double> gap = difference(expected, actual, index);
            if (!gap) continue;
            const bool allowed =
                tolerance.rule == Tolerance::Rule::within && *gap <= tolerance.difference;
            result.marks[index] = allowed ? PixelMark::slight : PixelMark::off;
            if (result.differing_pixels++ == 0) result.top_left = result.largest_at = {x, y};
            result.top_left.x = std::min(result.top_left.x, x);
            result.bottom_right = {std::max(result.bottom_right.x, x), y};
            if (*gap > result.largest_difference) {
                result.largest_difference = *gap;
                result.largest_at = {x, y};
            }
        }
    }
    return result;
}

/// Enough digits to tell any two samples apart.
std::string spelled(const Pixels& image, double value) {
    return message(std::setprecision(image.type() == SampleType::float32 ? 9 : 10), value);
}

std::string spelled(const Pixels& image, PixelPosition position) {
    const Pixels::Value value = image.at(position.x, position.y);
    std::string text = spelled(image, value[0]);
    for (std::size_t c = 1; c < image.channels(); ++c) text += ", " + spelled(image, value[c]);
    return image.channels() == 1 ? text : message('(', text, ')');
}

std::vector<std::string> describe(const Pixels& expected, const Pixels& actual,
                                  const Comparison& result) {
    if (result.differing_pixels == 0) return {"The pixels are identical."};
    const std::string where =
        result.differing_pixels == 1
            ? "differs"
            : message("differ, from ", result.top_left, " to ", result.bottom_right);
    return {message(result.differing_pixels, " of ", expected.count(), " pixels ", where, '.'),
            message("The largest difference is ", spelled(expected, result.largest_difference),
                    ", at ", result.largest_at, ": expected ", spelled(expected, result.largest_at),
                    ", actual ", spelled(actual, result.largest_at), '.')};
}

void judge(const Pixels& expected, const Pixels& actual, const Tolerance& tolerance,
           Comparison& result) {
    result.matches = result.differing_pixels == 0;
    if (result.matches || tolerance.rule == Tolerance::Rule::exact) return;
    if (tolerance.rule == Tolerance::Rule::gpu) {
        const auto fault = detail::find_gpu_fault(expected, actual, result.marks);
        result.matches = !fault;
        result.description.push_back(
            fault ? message("That is more than GPUs differ by: ", *fault, '.')
                  : "That is no more than GPUs differ by.");
        return;
    }
    const auto off = static_cast<std::uint64_t>(std::ranges::count(result.marks, PixelMark::off));
    result.matches = off <= tolerance.outliers;
    result.description.push_back(message("Pixels off by more than ", tolerance.difference, ": ",
                                         off, ", with ", tolerance.outliers, " allowed."));
}

}  // namespace

Comparison compare(const Pixels& expected, const Pixels& actual, const Tolerance& tolerance) {
    if (std::vector<std::string> found = obstacles(expected, actual); !found.empty()) {
        return {.differing_pixels = std::max(expected.count(), actual.count()),
                .description = std::move(found)};
    }
    if (expected.type() < actual.type()) return compare(widened(expected), actual, tolerance);
    if (expected.type() > actual.type()) return compare(expected, widened(actual), tolerance);
    const detail::StandardFloats floats;
    Comparison result = measure(expected, actual, tolerance);
    result.description = describe(expected, actual, result);
    judge(expected, actual, tolerance, result);
    return result;
}

std::ostream& operator<<(std::ostream& out, const Comparison& comparison) {
    const char* separator = "";
    for (const std::string& line : comparison.description)
        out << std::exchange(separator, "\n") << line;
    return out;
}

Pixels diff_image(const Pixels& expected, const Comparison& comparison) {
    const bool has_marks = comparison.marks.size() == expected.count();
    const detail::StandardFloats floats;
    using Color = std::array<std::uint8_t, 4>;
    const detail::Scale scale{expected};
    const auto pale = [&](std::size_t index) {
        const auto [r, g, b, a] = scale.color(expected[index]);
        const auto grey = static_cast<std::uint8_t>(255 - 64 * a * (1 - (r + 2 * g + b) / 4));
        return Color{grey, grey, grey, 255};
    };
    std::vector<Color> colors(expected.count());
    for (std::size_t i = 0; i < colors.size(); ++i) {
        switch (has_marks ? comparison.marks[i] : PixelMark::off) {
            case PixelMark::same: colors[i] = pale(i); break;
            case PixelMark::slight: colors[i] = {255, 208, 0, 255}; break;
            case PixelMark::off: colors[i] = {255, 0, 0, 255}; break;
        }
    }
    return PixelView{colors, expected.width(), expected.height()};
}

}  // namespace quadrille

// One comparison, as reports show it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <quadrille/golden/golden.hpp>

namespace quadrille::detail {

enum Picture : std::uint8_t { expected_picture, actual_picture, diff_picture };
inline constexpr std::array<const char*, 3> picture_names{"expected", "actual", "diff"};

/// PNG files, one for each `Picture`. Any may be empty.
using Pictures = std::array<std::string, picture_names.size()>;

struct Record {
    std::string name{}, test{};
    std::string golden{};  ///< The path of the expected image.
    GoldenStatus status = GoldenStatus::error;
    std::vector<std::string> description{};
    std::uint64_t differing_pixels = 0;
    /// The box around them, as left, top, right and bottom, then x and y of the largest difference.
    /// Empty unless pixels were compared, and some differ.
    std::vector<std::uint32_t> places{};
    double largest_difference = 0;
    std::string files{};    ///< The name of its folder of pictures, if it has one.
    std::string approve{};  ///< The command, if it may be approved.
    std::int64_t time = 0;  ///< In seconds since 1970.

    // What tells whether it is still true, and whether it clashes with another:
    std::string program{}, program_stamp{}, golden_stamp{};
    std::uint64_t process = 0, fingerprint = 0;

    Pictures pictures{};  ///< Not stored with the rest.

    [[nodiscard]] bool passed() const { return status < GoldenStatus::mismatch; }
    [[nodiscard]] std::size_t picture_bytes() const;

    /// Takes the verdict, the numbers and the description.
    void note(const Comparison& comparison);
    /// Says so, if the two images come from renderers that are known to differ.
    void note_revisions(std::optional<int> expected, std::optional<int> actual);
};

/// `expected` and `actual` may be null.
Pictures pictures_of(const Pixels* expected, const Pixels* actual, const Comparison& comparison);

}  // namespace quadrille::detail

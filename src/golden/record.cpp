#include "golden/record.hpp"

#include "golden/golden_file.hpp"
#include "support/message.hpp"

namespace quadrille::detail {

std::size_t Record::picture_bytes() const {
    std::size_t bytes = 0;
    for (const std::string& picture : pictures) bytes += picture.size();
    return bytes;
}

void Record::note(const Comparison& comparison) {
    status = comparison.matches ? GoldenStatus::matched : GoldenStatus::mismatch;
    description = comparison.description;
    differing_pixels = comparison.differing_pixels;
    largest_difference = comparison.largest_difference;
    if (comparison.marks.empty() || differing_pixels == 0) return;
    places = {comparison.top_left.x,     comparison.top_left.y,   comparison.bottom_right.x,
              comparison.bottom_right.y, comparison.largest_at.x, comparison.largest_at.y};
}

void Record::note_revisions(std::optional<int> expected, std::optional<int> actual) {
    if (!expected || !actual || *expected == *actual) return;
    description.push_back(message(
        "The golden is from image revision ", *expected, ", and this image from ", *actual,
        ": the renderer may have changed, and not your code. See Quadrille's CHANGELOG.md."));
}

Pictures pictures_of(const Pixels* expected, const Pixels* actual, const Comparison& comparison) {
    Pictures pictures;
    if (expected != nullptr)
        pictures[expected_picture] = encode_golden(*expected, Compression::fast);
    // Approving makes this very file the golden.
    if (actual != nullptr) pictures[actual_picture] = encode_golden(*actual, Compression::small);
    if (expected != nullptr && actual != nullptr) {
        // A plain PNG, so that it can be told from a golden.
        const Pixels diff = diff_image(*expected, comparison);
        pictures[diff_picture] = encode_png({diff.samples().data(), diff.width(), diff.height()});
    }
    return pictures;
}

}  // namespace quadrille::detail

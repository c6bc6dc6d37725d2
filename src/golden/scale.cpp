#include "golden/scale.hpp"

#include <algorithm>
#include <cmath>

namespace quadrille::detail {

Scale::Scale(const Pixels& image)
    : channels_{image.channels()},
      has_alpha_{channels_ == 4 && image.type() <= SampleType::float32} {
    if (image.is_unorm())
        factor_.fill(image.type() == SampleType::unorm8 ? 1 / 255.0 : 1 / 65535.0);
    if (image.type() <= SampleType::float32 && channels_ > 2) return;

    for (std::size_t c = 0; c < channels_; ++c) {
        double low = HUGE_VAL, high = -HUGE_VAL;
        for (std::size_t i = 0; i < image.count(); ++i) {
            const double value = image[i][c];
            if (!std::isfinite(value)) continue;
            low = std::min(low, value);
            high = std::max(high, value);
        }
        // A range that is nearly nothing would magnify mere rounding.
        const double span = std::max({high - low, std::abs(low) / 256, std::abs(high) / 256});
        if (!std::isfinite(span) || span == 0) continue;
        low_[c] = high - span;
        factor_[c] = 1 / span;
    }
}

Pixels::Value Scale::color(const Pixels::Value& value) const {
    Pixels::Value color = normalized(value);
    for (double& channel : color) channel = channel > 0 ? std::min(channel, 1.0) : 0;
    if (channels_ == 1) color[1] = color[2] = color[0];
    if (!has_alpha_) color[3] = 1;
    return color;
}

}  // namespace quadrille::detail

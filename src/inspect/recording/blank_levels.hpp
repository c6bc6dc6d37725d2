// Finds the mip levels that were never written. A new texture holds zeros.
#pragma once

#include <cstdint>
#include <vector>

#include <quadrille/resource/texture.hpp>

namespace quadrille::detail {

inline bool is_same_view(const Handle& a, const Handle& b) {
    return a.resource == b.resource && a.part == b.part;
}

/// Looks at each view once, so it must not outlast a pass: between passes, textures change.
class BlankLevels {
public:
    /// The view's first level that holds only zeros, or `no_index`.
    std::uint32_t first_in(const AnyTexture& view);

private:
    struct Answer {
        Handle view;
        std::uint32_t level;
    };

    std::vector<Answer> answers_;
};

}  // namespace quadrille::detail

// Between directions and the faces of a cube (Vulkan, "Cube Map Face Selection").
#pragma once

#include "sampling/source.hpp"

namespace quadrille::detail::sampling {

/// The face that each lane's direction points at: the largest axis wins, z before y before x.
template <class T, class W>
class CubeFace {
public:
    using S = Lanes<T, W>;

    explicit CubeFace(const Vec<S, 3>& direction) {
        const Vec<S, 3> size = abs(direction);
        on_z_ = size.z >= size.x && size.z >= size.y;
        on_y_ = !on_z_ && size.y >= size.x;
        negative_ = select(on_z_, direction.z, select(on_y_, direction.y, direction.x)) < S(0);
    }

    [[nodiscard]] I<W> index() const {
        return select(on_z_, 4, select(on_y_, 2, 0)) + to_int(negative_);
    }

    /// `v` on the face's own axes: right, down and outwards.
    [[nodiscard]] Vec<S, 3> project(const Vec<S, 3>& v) const {
        const Vec<S, 3> signed_v = select(negative_, -v, v);
        return {select(on_z_, signed_v.x, select(on_y_, v.x, -signed_v.z)),
                select(on_y_, signed_v.z, -v.y),
                select(on_z_, signed_v.z, select(on_y_, signed_v.y, signed_v.x))};
    }

private:
    B<W> on_z_, on_y_, negative_;
};

template <class W>
struct CubeTexel {
    I<W> face, x, y;
};

/// A texel just over an edge of its face is found on the neighbouring face. Measured in half texels
/// from the cube's centre, its direction is all integers, and points at that neighbour.
template <class W>
CubeTexel<W> across_edge(const CubeTexel<W>& texel, const I<W>& size) {
    const I<W> right = texel.x * 2 + 1 - size;
    const I<W> down = texel.y * 2 + 1 - size;
    const B<W> on_x = texel.face < 2;
    const B<W> on_z = texel.face >= 4;
    const auto with_sign = [&](const I<W>& value) {
        return select((texel.face & 1) == 1, -value, value);
    };
    const Vec<I<W>, 3> direction{
        select(on_x, with_sign(size), select(on_z, with_sign(right), right)),
        select(on_x || on_z, -down, with_sign(size)),
        select(on_x, with_sign(-right), select(on_z, with_sign(size), with_sign(down)))};
    const CubeFace<std::int32_t, W> face{direction};
    const Vec<I<W>, 2> position =
        clamp((face.project(direction).xy() + size - 1) >> 1, 0, size - 1);
    return {face.index(), position.x, position.y};
}

}  // namespace quadrille::detail::sampling

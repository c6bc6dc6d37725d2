// The box of lesson 10, as an OBJ file would store it: each value once, and for each of the 24
// corners an index into each list.
#pragma once

#include <quadrille/quadrille.hpp>

#include "kit/palette.hpp"

struct Box {
    using List = quadrille::Buffer<std::uint32_t>;

    // clang-format off
    quadrille::Buffer<quadrille::Vec3> points{
        {0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
    quadrille::Buffer<quadrille::Vec2> uvs{
                {1, 0}, {2, 0},
        {0, 1}, {1, 1}, {2, 1}, {3, 1}, {4, 1},
        {0, 2}, {1, 2}, {2, 2}, {3, 2}, {4, 2},
                {1, 3}, {2, 3}};
    quadrille::Buffer<quadrille::Vec4> colors{
        {paper, 1}, {teal, 1}, {coral, 1}, {paper, 1}, {paper, 1}, {amber, 1}};

    //            left     front    right     back       bottom   top
    List point_of{0,4,6,2, 4,5,7,6, 5,1,3,7,  1,0,2,3,   0,1,5,4, 6,7,3,2};
    List    uv_of{2,3,8,7, 3,4,9,8, 4,5,10,9, 5,6,11,10, 0,1,4,3, 8,9,13,12};
    List color_of{0,0,0,0, 1,1,1,1, 2,2,2,2,  3,3,3,3,   4,4,4,4, 5,5,5,5};
    // clang-format on
};

// What a program written for OpenGL or Vulkan must change to get the same memory from Quadrille.
#pragma once

#include <algorithm>
#include <vector>

#include <quadrille/math.hpp>
#include <quadrille/pipeline/state.hpp>

namespace quadrille::mesa {

/// Apply it to the position that the vertex shader returns.
template <class Position>
Position from_vulkan(const Position& clip) {
    return {clip.x, -clip.y, clip.z, clip.w};
}

/// Apply it to the position that the vertex shader returns.
template <class Position>
Position from_opengl(const Position& clip) {
    return {clip.x, -clip.y, (clip.z + clip.w) * 0.5f, clip.w};
}

/// OpenGL judges winding with row 0 at the bottom.
inline FrontFace front_face_from_opengl(FrontFace front) {
    return front == FrontFace::ccw ? FrontFace::cw : FrontFace::ccw;
}

/// OpenGL takes flat values from a triangle's last vertex, so that must come first.
template <class Corner>
void rotate_triangles_from_opengl(std::vector<Corner>& list) {
    for (auto first = list.begin(); list.end() - first >= 3; first += 3)
        std::rotate(first, first + 2, first + 3);
}

}  // namespace quadrille::mesa

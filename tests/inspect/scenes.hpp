// Frames for the tests of the inspector and of its page. They are small enough to work out on
// paper.
#pragma once

#include <vector>

#include <quadrille/quadrille.hpp>

namespace quadrille::scenes {

struct Corner {
    Vec4 position;
    Vec4 color{1};
};
using Corners = std::vector<Corner>;

inline constexpr Vec4 red{1, 0, 0, 1}, blue{0, 0, 1, 1};

/// In pixels of a 16×8 target, which all these frames have.
Corner at(float x, float y, float z = 0.5f, Vec4 color = red);
/// (0, 0), (0, 4), (4, 0): six fragments and six helpers, in three quads.
Corners small_triangle(float z = 0.5f, Vec4 color = red);
/// (0, 0), (0, 16), (32, 0): the whole target.
Corners large_triangle(float z = 0.5f, Vec4 color = red);

/// A plain shader returns the corners' colour, but discards one with a negative alpha.
void paint(RenderPass& pass, const Corners& corners, const PipelineDesc& desc = {});

/// On blue, with depth:
///
/// 0. "floor", large, at 0.5. It reads red from level 2 at uv = pixel / 16, and probes 2 · uv.
/// 1. "behind", small, at 0.75.
/// 2. "glass", small, at 0.25, blends in half of green. Three more triangles are culled, beyond the
///    far plane, and between the samples.
/// 3. A small one with markup in its label, which discards.
void layers();

/// Branches on x < 3, then loops once where y < 6 and three times elsewhere.
void flow();

/// The same picture, from `if`.
void plain_if();

/// With four samples, paints the left half of pixel (0, 0) red, and sets its stencil to 7.
void multisampled();

/// Reads a texture six times at level 0 and twice at level 1, then probes "last".
void many_reads();

/// Twenty passes of 160×160 pixels, each with 100 kB of noise of its own.
void noisy_passes();

/// Draws a tetrahedron that is inside out, and nothing else amiss.
void inside_out();

/// The whole of a tetrahedron, wound anticlockwise as seen from outside.
Corners tetrahedron();

/// Passes that are not one colour from triangles: "stencil only"; "depth only"; "lines and points",
/// along y = 0.5 from x = 0 to 4 and at (8.5, 0.5); and "two targets", whose second holds
/// 4,000,000,000 plus the sample's number, and whose shader sets depth 0.125.
void unusual();

}  // namespace quadrille::scenes

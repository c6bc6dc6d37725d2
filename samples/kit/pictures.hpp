// Showing and comparing what a lesson drew.
#pragma once

#include <vector>

#include <quadrille/resource/image.hpp>

/// Pictures of one size in a row, with each pixel `zoom` times as large and not smoothed.
quadrille::Image side_by_side(const std::vector<quadrille::Texture2D>& pictures, float zoom = 1);

/// The most by which any channel differs between two pictures of one size, from 0 to 255.
int largest_difference(const quadrille::Image& a, const quadrille::Image& b);

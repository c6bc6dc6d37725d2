// Playing an animated lesson.
#pragma once

#include <functional>
#include <string>

#include <quadrille/resource/image.hpp>

/// Draws the picture for a time, in milliseconds from the start.
using Animation = std::function<quadrille::Image(float milliseconds)>;

/// Plays in a window until that is closed. With no display, it writes the first two seconds to
/// frames/NAME_00.png and onwards instead.
void play(const std::string& name, const Animation& animation);

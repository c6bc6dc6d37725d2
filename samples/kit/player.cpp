#include "kit/player.hpp"

#include <filesystem>
#include <iostream>

#include <quadrille/window.hpp>

using namespace quadrille;

namespace {

void play_in_window(const std::string& name, const Animation& animation) {
    const Image first = animation(0);
    Window window{{.title = name, .width = first.width(), .height = first.height()}};
    while (window.is_open()) window.show(animation(1000 * window.seconds()));
}

void write_frames(const std::string& name, const Animation& animation) {
    constexpr int frames = 20;
    std::filesystem::create_directory("frames");
    for (int frame = 0; frame < frames; ++frame) {
        const std::string number = (frame < 10 ? "_0" : "_") + std::to_string(frame) + ".png";
        animation(100 * to_float(frame)).save("frames/" + (name + number));
    }
    std::cerr << "Wrote " << frames << " frames, 100 ms apart, to frames/ instead.\n";
}

}  // namespace

void play(const std::string& name, const Animation& animation) {
    std::cout.flush();
    try {
        play_in_window(name, animation);
    } catch (const WindowError& error) {
        std::cerr << name << ": " << error.what() << '\n';
        write_frames(name, animation);
    }
}

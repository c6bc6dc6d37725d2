// What the user asked `render`, `inspect` or `view` for. It is plain data, without the parser or
// the engine, both of which are slow to compile.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quadrille::cli {

struct Size {
    std::uint32_t width = 1920, height = 1080;
};

/// The first four are drawn by shaders. The rest are the inspector's overlays of `shaded`.
enum class View : std::uint8_t {
    shaded,
    wireframe,
    normals,
    depth,
    overdraw,
    helpers,
    divergence,
    mip_level,
    triangle_size,
};

inline constexpr std::array<std::string_view, 9> view_names{
    "shaded",  "wireframe",  "normals",   "depth",        "overdraw",
    "helpers", "divergence", "mip-level", "triangle-size"};

constexpr std::string_view name_of(View view) { return view_names[static_cast<std::size_t>(view)]; }
constexpr bool is_overlay(View view) { return view >= View::overdraw; }

/// In degrees: to the right of the front, and above the horizon.
struct Orbit {
    float yaw = 0, pitch = 0;
};

struct CameraOptions {
    std::optional<std::string> from_file{};  ///< The number or name of one of the model's.
    std::optional<Orbit> orbit{};
    std::optional<std::array<double, 3>> eye{}, target{};  ///< In the file's coordinates.
    std::optional<float> field_of_view{};                  ///< Vertical, in degrees.
    float zoom = 1;
    bool orthographic = false;
    bool z_is_up = false;
};

/// sRGB codes and straight alpha.
using Color = std::array<std::uint8_t, 4>;

struct Look {
    View view = View::shaded;
    std::optional<Color> background{};
    std::uint32_t samples = 4;
    bool legend = true;  ///< Beside an overlay.
};

struct Options {
    std::vector<std::filesystem::path> models{};  ///< With none, the built-in scene.
    std::optional<std::filesystem::path> output{};
    Size size{};
    std::optional<int> threads{};  ///< By default, one for each core.
    CameraOptions camera{};
    Look look{};
    bool json = false;
    std::optional<std::array<std::uint32_t, 4>> region{};  ///< x, y, width and height.
};

// The commands themselves. Each returns the exit status.
int run_render(const Options& options);
int run_inspect(const Options& options);
int run_view(const Options& options);

}  // namespace quadrille::cli

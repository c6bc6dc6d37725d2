#include "cli/command_line.hpp"

#include <charconv>
#include <sstream>
#include <stdexcept>
#include <string_view>

#include <CLI/CLI.hpp>

#include <quadrille/resource/texture.hpp>

namespace quadrille::cli {
namespace {

constexpr std::uint32_t max_threads = 1024;

constexpr const char* examples = R"(Examples:
  quadrille render                          the built-in scene, to quadrille.png
  quadrille render bunny.obj -o bunny.png   a model, framed and lit automatically
  quadrille render bunny.obj --size 640x480 --msaa 1 --threads 1

Any error exits with 2, and leaves the output file as it was.)";

[[noreturn]] void refuse(const std::string& option, const std::string& value,
                         const std::string& fix) {
    throw std::invalid_argument{option + " is \"" + value + "\". Give " + fix + "."};
}

/// The decimal number that is the whole of `text`, if it lies from 1 to `limit`.
std::optional<std::uint32_t> to_count(std::string_view text, std::uint32_t limit) {
    std::uint32_t count = 0;
    const char* const end = text.data() + text.size();
    const bool whole = std::from_chars(text.data(), end, count).ptr == end;
    return whole && count >= 1 && count <= limit ? std::optional{count} : std::nullopt;
}

Size to_size(const std::string& text) {
    if (const std::size_t x = text.find_first_of("xX"); x != std::string::npos) {
        const auto width = to_count(text.substr(0, x), max_texture_size);
        const auto height = to_count(text.substr(x + 1), max_texture_size);
        if (width && height) return {*width, *height};
    }
    refuse(
        "--size", text,
        "a width and a height from 1 to " + std::to_string(max_texture_size) + ", as in 800x600");
}

int to_threads(const std::string& text) {
    if (const auto count = to_count(text, max_threads)) return static_cast<int>(*count);
    refuse("--threads", text, "a whole number from 1 to " + std::to_string(max_threads));
}

std::uint32_t to_samples(const std::string& text) {
    if (text != "1" && text != "4") refuse("--msaa", text, "1 or 4 samples per pixel");
    return text == "1" ? 1 : 4;
}

std::filesystem::path to_path(const std::string& option, const std::string& text) {
    if (text.empty()) refuse(option, text, "a file's name");
    return text;
}

void add_render_options(CLI::App& command, RenderOptions& options) {
    using Text = const std::string&;
    const auto add = [&](Text name, Text value, Text help, const std::function<void(Text)>& take) {
        command.add_option_function<std::string>(name, take, help)->type_name(value);
    };
    add("MODEL", "FILE", "A Wavefront OBJ file (default: a built-in scene)",
        [&](Text text) { options.model = to_path("MODEL", text); });
    add("-o,--output", "FILE", "The PNG to write (default: quadrille.png)",
        [&](Text text) { options.output = to_path("--output", text); });
    add("--size", "WxH", "Width and height in pixels (default: 1920x1080)",
        [&](Text text) { options.size = to_size(text); });
    add("--threads", "N", "Threads to draw with (default: one for each core)",
        [&](Text text) { options.threads = to_threads(text); });
    add("--msaa", "1|4", "Samples per pixel (default: 4)",
        [&](Text text) { options.samples = to_samples(text); });
}

}  // namespace

Command parse_command_line(int argc, const char* const* argv) {
    CLI::App app{"Quadrille: a CPU rasterizer that mirrors the GPU pipeline.", "quadrille"};
    app.set_version_flag("--version", "quadrille " QUADRILLE_CLI_VERSION);
    app.require_subcommand(0, 1);
    app.footer(examples);

    RenderOptions render_options;
    CLI::App* render = app.add_subcommand("render", "Draw a model, or a built-in scene, to a PNG");
    add_render_options(*render, render_options);

    Action action;
    add_diff_command(app, action);
    add_info_command(app, action);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text);
        return Reply{text.str()};
    } catch (const CLI::ParseError& error) {
        throw std::invalid_argument{std::string{error.what()} + " (see quadrille --help)"};
    }
    if (action) return action;
    if (render->parsed()) return render_options;
    throw std::invalid_argument{"no command given. Try quadrille render, or quadrille --help."};
}

}  // namespace quadrille::cli

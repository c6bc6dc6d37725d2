// The options and the help of `render`, `inspect` and `view`.
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "cli/argument.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"

namespace quadrille::cli {
namespace {

constexpr const char* render_examples = R"(Examples:
  quadrille render                                   the built-in scene, to quadrille.png
  quadrille render truck.glb -o truck.png            a model, framed and lit automatically
  quadrille render truck.glb --orbit 90,10 --zoom 2  from the right, and closer
  quadrille render room.gltf --camera 0              through the file's first camera
  quadrille render part.obj --up z --view wireframe --background transparent
  quadrille render *.glb -o thumbnails --size 256x256
  quadrille render bunny.obj --view overdraw --json

Any error exits with 2, and leaves the output file as it was.)";

constexpr const char* inspect_examples = R"(Examples:
  quadrille inspect truck.glb -o truck.html             then open the page in a browser
  quadrille inspect truck.glb --size 320x240 --msaa 1   small enough to record every lane
  quadrille inspect truck.glb --region 900,500,128,96   lanes of these pixels)";

constexpr const char* view_examples =
    R"(Drag, or press the arrow keys, to orbit. Drag with the right or middle button to pan.
Scroll, or press + and -, to zoom. 1 to 9 choose the view, R resets, and Escape or Q quits.

Examples:
  quadrille view truck.glb
  quadrille view part.obj --up z --view wireframe)";

/// A subcommand, and the options that it fills in.
class DrawingCommand {
public:
    DrawingCommand(CLI::App& command, Action& action, int (*run)(const Options&), Size size)
        : command_{command}, options_{std::make_shared<Options>(Options{.size = size})} {
        // The parser keeps this callback, and so the options, for as long as it has the others.
        command.callback([&action, run, options = options_] {
            action = [run, options] { return run(*options); };
        });
        add_picture_options();
        add_camera_options();
    }

    using Take = void (*)(Options&, const Argument&);

    CLI::Option* add(const std::string& names, const std::string& value, const std::string& help,
                     Take take) {
        const auto read = [options = options_, take,
                           name = names.substr(names.rfind(',') + 1)](const std::string& text) {
            take(*options, {name, text});
        };
        return command_.add_option_function<std::string>(names, read, help)->type_name(value);
    }

    void add_one_model() {
        add("MODEL", "FILE", "An OBJ, glTF or GLB file (default: a built-in scene)",
            [](Options& o, const Argument& a) { o.models = {a.path()}; });
    }

    void add_models_and_output(const std::string& extension) {
        const auto read = [options = options_](const std::vector<std::string>& names) {
            for (const std::string& name : names)
                options->models.push_back(Argument{"MODEL", name}.path());
        };
        command_
            .add_option_function<std::vector<std::string>>(
                "MODEL", read, "OBJ, glTF or GLB files (default: a built-in scene)")
            ->type_name("FILE");
        add("-o,--output", "PATH",
            "The file to write (default: quadrille" + extension +
                "),\nor for several models a folder (default: renders)",
            [](Options& o, const Argument& a) { o.output = a.path(); });
        command_.add_flag("--json", options_->json,
                          "Print statistics as JSON, a line for each model");
    }

    void add_legend_flag() {
        command_.add_flag_callback(
            "--no-legend", [options = options_] { options->look.legend = false; },
            "Leave out the legend to the right of an overlay");
    }

private:
    void add_picture_options() {
        add("--size", "WxH",
            "Width and height in pixels (default: " + std::to_string(options_->size.width) + 'x' +
                std::to_string(options_->size.height) + ')',
            [](Options& o, const Argument& a) { o.size = a.size(); });
        add("--msaa", "1|4", "Samples per pixel (default: 4)",
            [](Options& o, const Argument& a) { o.look.samples = a.samples(); });
        add("--view", "NAME",
            "shaded (the default), wireframe, normals or depth; or an overlay:\n"
            "overdraw, helpers, divergence, mip-level or triangle-size",
            [](Options& o, const Argument& a) { o.look.view = a.view(); });
        add("--background", "COLOR", "transparent, black, white, or RRGGBB in hexadecimal",
            [](Options& o, const Argument& a) { o.look.background = a.color(); });
        add("--threads", "N", "Threads to work with (default: one for each core)",
            [](Options& o, const Argument& a) { o.threads = a.threads(); });
    }

    void add_camera_options() {
        CLI::Option* const from_file =
            add("--camera", "N|NAME", "Look through one of a glTF file's cameras, counted from 0",
                [](Options& o, const Argument& a) { o.camera.from_file = a.text; });
        CLI::Option* const orbit =
            add("--orbit", "YAW,PITCH", "Degrees right of the front, and up (default: -27,20)",
                [](Options& o, const Argument& a) { o.camera.orbit = a.orbit(); });
        CLI::Option* const eye =
            add("--eye", "X,Y,Z", "Where the camera stands, in the file's coordinates",
                [](Options& o, const Argument& a) { o.camera.eye = a.point(); });
        CLI::Option* const target =
            add("--target", "X,Y,Z", "What it looks at (default: the model's centre)",
                [](Options& o, const Argument& a) { o.camera.target = a.point(); });
        CLI::Option* const fov =
            add("--fov", "DEGREES", "The vertical field of view (default: 30)",
                [](Options& o, const Argument& a) { o.camera.field_of_view = a.number(1, 170); });
        CLI::Option* const orthographic = command_.add_flag(
            "--orthographic", options_->camera.orthographic, "Draw without perspective");
        CLI::Option* const zoom =
            add("--zoom", "FACTOR", "Magnify the middle of the picture (default: 1)",
                [](Options& o, const Argument& a) { o.camera.zoom = a.number(0.001, 1000); });
        CLI::Option* const up =
            add("--up", "y|z", "The model's upright axis (default: y)",
                [](Options& o, const Argument& a) { o.camera.z_is_up = a.is_z_axis(); });

        from_file->excludes(orbit, eye, target, fov, orthographic);
        eye->excludes(orbit);
        for (CLI::Option* option : {from_file, orbit, eye, target, fov, orthographic, zoom, up})
            option->group("Camera");
    }

    CLI::App& command_;
    std::shared_ptr<Options> options_;
};

}  // namespace

void add_drawing_commands(CLI::App& app, Action& action) {
    const auto add = [&](const char* name, const char* summary, const char* examples) -> CLI::App& {
        return *app.add_subcommand(name, summary)->footer(examples);
    };
    DrawingCommand render{
        add("render", "Draw models, or a built-in scene, to PNG", render_examples),
        action,
        run_render,
        {}};
    render.add_models_and_output(".png");
    render.add_legend_flag();

    DrawingCommand view{
        add("view", "Show a model in a window, with an orbit camera", view_examples),
        action,
        run_view,
        {1024, 720}};
    view.add_one_model();

    DrawingCommand inspect{
        add("inspect", "Record how a model is drawn, lane by lane, as a page", inspect_examples),
        action,
        run_inspect,
        {}};
    inspect.add_models_and_output(".html");
    inspect.add("--region", "X,Y,W,H",
                "The pixels whose lanes are recorded (default: as many as fit, in the middle)",
                [](Options& o, const Argument& a) { o.region = a.region(); });
}

}  // namespace quadrille::cli

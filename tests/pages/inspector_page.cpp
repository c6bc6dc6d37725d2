// inspector_page NAME FILE writes the page of a named frame. It then prints, as JSON, what the
// engine recorded at the middle pixel of the last pass, for the tests to compare with the page.
#include <iomanip>
#include <iostream>
#include <map>

#include <quadrille/inspect.hpp>

#include "inspect/scenes.hpp"
#include "pages/large_scenes.hpp"

namespace {

using namespace quadrille;

struct Frame {
    FrameFunction run;
    InspectOptions options{};
    PageOptions page{};
};

void small_frames() {
    scenes::flow();
    scenes::plain_if();
    scenes::multisampled();
    scenes::layers();
}

void two_passes_on_one_image() {
    const Image image{16, 8, scenes::blue};
    render({.colors = {{image}}},
           [](RenderPass& pass) { scenes::paint(pass, scenes::small_triangle()); });
    render({.colors = {{image}}});
}

void print(const char* name, const std::vector<double>& values) {
    std::cout << '"' << name << "\": [";
    for (const double& value : values) std::cout << value << (&value == &values.back() ? "" : ", ");
    std::cout << "], ";
}

void print_middle(const PassRecord& pass) {
    const std::uint32_t x = pass.width / 4 * 2;
    const std::uint32_t y = pass.height / 4 * 2;
    std::cout << std::setprecision(17) << R"({"x": )" << x << R"(, "y": )" << y
              << R"(, "lanes": [)";
    const char* separator = "";
    for (const QuadRecord& quad : pass.quads) {
        if (quad.x != x || quad.y != y) continue;
        std::cout << std::exchange(separator, ", ") << '{';
        print("inputs", quad.lanes[0].inputs);
        print("outputs", quad.lanes[0].outputs);
        std::cout << R"("draw": )" << quad.draw << R"(, "primitive": )" << quad.primitive << '}';
    }
    std::cout << "]}\n";
}

}  // namespace

int main(int argc, char** argv) {
    const std::map<std::string, Frame> frames{
        {"nothing", {[] {}}},
        {"small", {small_frames}},
        {"unusual", {scenes::unusual}},
        {"loaded", {two_passes_on_one_image}},
        {"region", {scenes::layers, {.region = {{8, 0, 8, 8}}}}},
        {"reads", {scenes::many_reads}},
        {"inside out", {scenes::inside_out}},
        {"passes", {scenes::noisy_passes, {}, {.max_bytes = 1'000'000}}},
        {"ring", {[] { scenes::ring(320, 200, 12); }}},
        {"squeezed", {[] { scenes::ring(320, 200, 100); }, {}, {.max_bytes = 1'000'000}}},
        {"mesh", {[] { scenes::ring(1920, 1080, 160); }}},
        {"confetti", {[] { scenes::confetti(5000); }}},
    };
    if (argc != 3) return 2;
    const Frame& frame = frames.at(argv[1]);
    const Inspection inspection = inspect(frame.run, frame.options);
    save_page(inspection, argv[2], frame.page);
    if (!inspection.passes.empty()) print_middle(inspection.passes.back());
}

#include "cli/report.hpp"

#include <array>
#include <cmath>

#include <nlohmann/json.hpp>

#include "inspect/names.hpp"
#include "io/printable.hpp"
#include "support/message.hpp"

namespace quadrille::cli {
namespace {

using detail::counted;
using detail::printable;
using Json = nlohmann::ordered_json;

std::array<std::pair<std::size_t, std::string>, 6> counts_of(const Contents& contents) {
    return {{{contents.triangles, "triangle"},
             {contents.lines, "line"},
             {contents.points, "point"},
             {contents.materials, "material"},
             {contents.textures, "texture"},
             {contents.cameras, "camera"}}};
}

Json describe(const PassStatistics& pass) {
    const Statistics counts = pass.query.result();
    return {{"label", pass.label},
            {"vertices", counts.vertices},
            {"primitives", counts.primitives},
            {"vertex_invocations", counts.vertex_invocations},
            {"clipper_primitives", counts.clipper_primitives},
            {"fragment_invocations", counts.fragment_invocations},
            {"helper_lanes", counts.helper_lanes},
            {"samples_passed", counts.samples_passed}};
}

}  // namespace

std::string to_text(const Report& report) {
    std::string contents;
    for (const auto& [count, noun] : counts_of(report.contents)) {
        if (count > 0) contents.append(contents.empty() ? "" : ", ").append(counted(count, noun));
    }
    return detail::message("Drew ", printable(report.subject), ": ", contents, "\nWrote ",
                           printable(report.output.string()), ": ", report.size.width, 'x',
                           report.size.height, ", ", counted(report.look.samples, "sample"),
                           " per pixel\nTook ", std::lround(report.load_ms), " ms to load, ",
                           std::lround(report.draw_ms), " ms to draw and ",
                           std::lround(report.save_ms), " ms to save, on ",
                           counted(static_cast<std::size_t>(report.threads), "thread"), '\n');
}

std::string to_json(const Report& report) {
    Json json{{"model", report.subject},        {"output", report.output.string()},
              {"width", report.size.width},     {"height", report.size.height},
              {"samples", report.look.samples}, {"view", name_of(report.look.view)},
              {"threads", report.threads}};
    for (const auto& [count, noun] : counts_of(report.contents)) json[noun + 's'] = count;
    json["passes"] = Json::array();
    for (const PassStatistics& pass : report.passes) json["passes"].push_back(describe(pass));
    json["milliseconds"] = {
        {"load", report.load_ms}, {"draw", report.draw_ms}, {"save", report.save_ms}};
    json["warnings"] = report.warnings;
    // All but ASCII is escaped, so no control code gets out. File names need not be UTF-8.
    return json.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace quadrille::cli

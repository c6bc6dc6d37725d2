// Each sweep changes one number, and keeps the rest of a 1080p frame as it is.
#include <array>
#include <sstream>
#include <utility>

#include "kit.hpp"

namespace quadrille::bench {
namespace {

/// With no fragment shader and no colour attachment, only coverage and depth remain.
Frame covered(const DrawCall& call) {
    const Texture2D depth{{.width = scenes::frame_width,
                           .height = scenes::frame_height,
                           .format = Format::depth32float}};
    const auto vertex = [](const Wide<Vec3>& position) { return Wide<Vec4>{position, 1}; };
    return single_draw({.depth = DepthAttachment{depth}}, Pipeline{vertex, PipelineDesc{}}, call);
}

Frame shaded(const DrawCall& call) {
    return single_draw(cleared(make_target(), Depth::on), painted(), call);
}

/// The value is a triangle's area in pixels.
void add_areas(Cases& cases, const std::string& series, Frame (*frame)(const DrawCall&)) {
    const auto name = [&](double triangles) {
        std::ostringstream text;
        text.precision(8);
        text << "area/" << series << '/' << scenes::frame_width * scenes::frame_height / triangles;
        return text.str();
    };
    for (const std::uint32_t side : {1U, 2U, 4U, 8U, 20U, 40U, 120U}) {
        const GridDesc desc{.columns = scenes::frame_width / side,
                            .rows = scenes::frame_height / side};
        cases.push_back({name(2 * desc.columns * desc.rows), [=] { return frame(grid(desc)); }});
    }
    cases.push_back({name(32), [=] { return frame(grid({.columns = 4, .rows = 4})); }});
    const Buffer<Corner> whole{{{-1, 1, 0}, {0, 0}}, {{-1, -3, 0}, {0, 6}}, {{3, 1, 0}, {6, 0}}};
    cases.push_back({name(1), [=] { return frame({.attributes = whole}); }});
}

template <std::size_t Count>
struct Varyings {
    Wide<Vec4> position;
    std::array<Wide<Vec4>, Count> values;
};

/// The fragment shader adds them all up, so that none can be left out.
template <std::size_t Count>
Case with_variables() {
    const auto vertex = [](const WideCorner& in) {
        Varyings<Count> out{{in.position, 1}, {}};
        for (std::size_t i = 0; i < Count; ++i)
            out.values[i] = Wide<Vec4>{in.uv, in.position.xy()} / static_cast<float>(Count + i);
        return out;
    };
    const auto fragment = [](const Varyings<Count>& in) {
        Wide<Vec4> sum = in.values[0];
        for (std::size_t i = 1; i < Count; ++i) sum = sum + in.values[i];
        return sum;
    };
    return {"variables/floats/" + std::to_string(4 * Count), [=] {
                return single_draw(cleared(make_target(), Depth::on), Pipeline{vertex, fragment},
                                   layers(1));
            }};
}

/// Back to front, so that every fragment passes the depth test when it arrives.
void add_overdraw(Cases& cases, const std::string& series, bool shade_after_visibility) {
    for (const std::uint32_t count : {1U, 2U, 4U, 8U, 16U}) {
        cases.push_back({"overdraw/" + series + "/" + std::to_string(count), [=] {
                             PassDesc desc = cleared(make_target(), Depth::on);
                             desc.shade_after_visibility = shade_after_visibility;
                             return single_draw(desc, textured(),
                                                layers(count, Order::back_to_front),
                                                Material{tiles(), trilinear_repeat()});
                         }});
    }
}

/// A pixel's footprint is 16 times as long as it is wide, so every degree of anisotropy is used.
Case filtered(const std::string& name, SamplerDesc desc) {
    desc.wrap_u = desc.wrap_v = Wrap::repeat;
    return {"filter/rgba8/" + name, [=] {
                return single_draw(cleared(make_target(), Depth::off), textured(),
                                   grid({.uv_span = GridDesc{}.uv_span * Vec2{1, 16}}),
                                   Material{tiles(), Sampler{desc}});
            }};
}

}  // namespace

Cases sweeps() {
    Cases cases{with_variables<1>(),
                with_variables<2>(),
                with_variables<4>(),
                with_variables<8>(),
                filtered("nearest", {.min_filter = Filter::nearest,
                                     .mag_filter = Filter::nearest,
                                     .mip_filter = Filter::nearest}),
                filtered("bilinear", {.mip_filter = Filter::nearest}),
                filtered("trilinear", {}),
                filtered("anisotropic_4", {.max_anisotropy = 4}),
                filtered("anisotropic_16", {.max_anisotropy = 16})};
    add_areas(cases, "shaded", shaded);
    add_areas(cases, "coverage_only", covered);
    add_overdraw(cases, "after_visibility", true);
    add_overdraw(cases, "classic", false);
    return cases;
}

}  // namespace quadrille::bench

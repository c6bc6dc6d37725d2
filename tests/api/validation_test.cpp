// A bad descriptor or draw throws before any pixel changes, naming the object, the field, the value
// and the fix.
#include <limits>

#include "support.hpp"

namespace quadrille {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
using UintTexture = Texture<Dimension::d2, uint32_t>;

TEST(Validation, Textures) {
    EXPECT_REFUSED(Texture2D({.label = "sky", .width = 0}), texture_size, "texture \"sky\"",
                   "width is 0", "from 1 to 16384");
    EXPECT_REFUSED(Texture2D({.height = 16385}), texture_size, "height is 16385");
    EXPECT_REFUSED(Texture1D({.height = 2}), texture_size, "height is 2", "Leave it at 1");
    EXPECT_REFUSED(Texture2D({.depth = 2}), texture_size, "depth is 2", "Leave it at 1");
    EXPECT_REFUSED(Texture3D({.depth = 2049}), texture_size, "depth is 2049", "to 2048");
    EXPECT_REFUSED(TextureMultisampled({.layers = 2}), texture_size, "layers is 2");
    EXPECT_REFUSED(TextureCube({.width = 4, .height = 2}), texture_size, "width is 4",
                   "height is 2", "square");
    EXPECT_REFUSED(Texture2DArray({.width = 16384, .height = 16384, .layers = 100}), texture_size,
                   "100 images", "Split it");
    EXPECT_REFUSED(Texture2D({.levels = 0}), texture_levels, "levels is 0");
    EXPECT_REFUSED(TextureMultisampled({.width = 4, .levels = 2}), texture_levels, "room for 1");
    EXPECT_REFUSED(Texture2D({.format = Format::r8uint}), texture_format, "format is r8uint",
                   "std::uint32_t");
    EXPECT_REFUSED(UintTexture({.format = Format::r8uint}).generate_mips(), texture_format,
                   "r8uint", "Write each level");
    EXPECT_REFUSED(StorageTexture2D(Texture2D({.format = Format::depth32float})), texture_format,
                   "depth32float", "r32float");
}

TEST(Validation, Views) {
    const TextureCube cube{{.label = "sky", .width = 4, .height = 4, .levels = 2}};
    EXPECT_REFUSED(static_cast<void>(cube.level(2)), texture_view, "\"sky\"", "level 2", "has 2",
                   "View fewer");
    EXPECT_REFUSED(static_cast<void>(cube.level(1, 2)), texture_view, "2 levels");
    EXPECT_REFUSED(static_cast<void>(cube.layer(6)), texture_view, "layer is 6", "0 to 5");
    EXPECT_REFUSED(static_cast<void>(cube.stencil()), texture_view, "rgba8unorm", "no stencil");
}

TEST(Validation, BuffersSamplersAndWorkers) {
    EXPECT_REFUSED(Buffer<Vec4>::zeros(SIZE_MAX / 8, "huge"), buffer_size, "buffer \"huge\"",
                   "4 GiB", "Split");
    EXPECT_REFUSED(Indices(Buffer<uint16_t>{0}, 0, 0), index_layout, "stride is 0", "from 1");
    EXPECT_REFUSED(Indices(Buffer<uint16_t>{0}, 2), buffer_range, "first is 2");
    EXPECT_REFUSED(Sampler({.label = "terrain", .min_lod = 4, .max_lod = 2}), sampler_lod_range,
                   "sampler \"terrain\"", "min_lod is 4", "max_lod is 2", "Lower min_lod");
    EXPECT_REFUSED(Sampler({.min_lod = -1}), sampler_lod_range, "min_lod is -1", "Raise");
    EXPECT_REFUSED(Sampler({.max_lod = not_a_number}), sampler_lod_range, "max_lod is nan");
    EXPECT_REFUSED(Sampler({.max_anisotropy = 0}), sampler_anisotropy, "max_anisotropy is 0");
    EXPECT_REFUSED(
        ComparisonSampler(Compare::less, {.mip_filter = Filter::nearest, .max_anisotropy = 4}),
        sampler_anisotropy, "max_anisotropy is 4", "all linear");
    EXPECT_REFUSED(Workers(0), thread_count, "count is 0", "from 1");
}

TEST(Validation, IndicesPassedAsAttributes) {
    const std::vector<float> values{1, 2, 3};
    const Buffer<uint32_t> order{2, 1, 0};
    const auto shader = [](float value) { return value; };
    EXPECT_REFUSED(draw(3, shader, values, order), attribute_layout, "attribute 1",
                   "Indices{buffer}");
    EXPECT_EQ(draw(3, shader, values, Indices{order}), (std::vector<float>{3, 2, 1}));
}

TEST(Validation, Pipelines) {
    EXPECT_REFUSED(
        solid_pipeline({.label = "wires", .topology = Topology::lines, .wireframe = true}),
        pipeline_primitive, "pipeline \"wires\"", "wireframe is true", "Turn it off");
    EXPECT_REFUSED(solid_pipeline({.topology = Topology::points, .depth = {.bias = 2}}),
                   pipeline_depth, "depth.bias is 2", "Set all three to 0");
    EXPECT_REFUSED(solid_pipeline({.depth = {.bias_slope_scale = not_a_number}}), pipeline_depth,
                   "bias_slope_scale is nan", "finite");
    EXPECT_REFUSED(solid_pipeline({.blend = {{.op = BlendOp::min}}}), pipeline_blend, "op is min",
                   "BlendFactor::one");
    EXPECT_REFUSED(solid_pipeline({.blend = {{BlendFactor::src1}}}), pipeline_blend, "src1",
                   "SecondSource");
    EXPECT_REFUSED(solid_pipeline({.blend = alpha_blend, .targets = {{}}}), pipeline_blend,
                   "targets has 1", "Move them");
    EXPECT_REFUSED(Pipeline(fill_screen<Wide>, PipelineDesc{.alpha_to_coverage = true}),
                   pipeline_outputs, "alpha_to_coverage is true", "Vec4");

    struct Overclipped {
        Vec4 position;
        std::array<ClipDistance, 9> distances;
    };
    const auto overclipped = [] { return Overclipped{}; };
    EXPECT_REFUSED(Pipeline(overclipped, PipelineDesc{}), pipeline_outputs, "9 clip distances",
                   "at most 8");
}

/// Every refused pass would have cleared `image` to red.
class PassValidation : public testing::Test {
protected:
    void TearDown() override { EXPECT_EQ(image.pixels(), vector(16, blue8)); }

    void clear(PassDesc desc) const {
        desc.label = "main";
        desc.colors.insert(desc.colors.begin(), {image, red});
        render(desc);
    }

    /// A good draw, and then what the test adds.
    void after_a_draw(const std::function<void(RenderPass&)>& record) const {
        render({.label = "main", .colors = {{image, red}}}, [&](RenderPass& pass) {
            pass.draw(solid_pipeline(), {.count = 6}, green);
            record(pass);
        });
    }

    void draw_with(const Pipeline<Vec4>& pipeline, const DrawCall& call = {.count = 6}) const {
        after_a_draw([&](RenderPass& pass) { pass.draw(pipeline, call, green); });
    }

    static TextureDesc sized(Format format = Format::rgba8unorm) {
        return {.label = "other", .width = 4, .height = 4, .format = format};
    }

    Image image{4, 4, blue};
};

TEST_F(PassValidation, Attachments) {
    EXPECT_REFUSED(render({.label = "empty", .depth = DepthAttachment{}}), pass_attachments,
                   "pass \"empty\"", "colors has 0", "from 1 to 8");
    EXPECT_REFUSED(clear({.colors = vector<ColorAttachment>(8, {image})}), pass_attachments,
                   "colors has 9");
    EXPECT_REFUSED(clear({.colors = {{Image{4, 5}}}}), pass_attachments, "pass \"main\"",
                   "colors[1].texture", "4x5", "4x4", "one size");
    EXPECT_REFUSED(clear({.colors = {{image}}}), pass_attachments, "already attached");
    EXPECT_REFUSED(clear({.colors = {{TextureCube{sized()}}}}), pass_attachments, "\"other\"",
                   "layer()");
    EXPECT_REFUSED(clear({.colors = {{Texture2D{sized(Format::depth16unorm)}}}}), pass_attachments,
                   "depth16unorm", "colour format");
    EXPECT_REFUSED(clear({.depth = DepthAttachment{Texture2D{sized()}}}), pass_attachments,
                   "depth.texture", "rgba8unorm", "depth or stencil format");
    EXPECT_REFUSED(clear({.depth = DepthAttachment{.clear = 1.5f}}), pass_clear,
                   "depth.clear is 1.5", "from 0");
    EXPECT_REFUSED(clear({.depth = DepthAttachment{.clear = not_a_number}}), pass_clear, "nan");
    EXPECT_REFUSED(clear({.depth = DepthAttachment{.clear = std::nullopt}}), pass_clear,
                   "Set depth.texture");
}

TEST_F(PassValidation, Samples) {
    const TextureMultisampled samples{sized()};
    EXPECT_REFUSED(clear({.samples = 2}), pass_samples, "samples is 2", "1 or 4");
    EXPECT_REFUSED(clear({.colors = {{samples}}, .samples = 1}), pass_samples, "colors[1].texture",
                   "Set samples to 4");
    EXPECT_REFUSED(
        clear({.depth = DepthAttachment{Texture2D{sized(Format::depth32float)}}, .samples = 4}),
        pass_samples, "depth.texture has 1");
    EXPECT_REFUSED(clear({.colors = {{.texture = Image{4, 4}, .resolve = Image{4, 4}}}}),
                   pass_samples, "resolves 1 samples");
    EXPECT_REFUSED(
        clear({.colors = {{.texture = samples, .resolve = TextureMultisampled{sized()}}}}),
        pass_samples, "into 4");
    EXPECT_REFUSED(
        clear({.colors = {{.texture = samples, .resolve = Texture2D{sized(Format::bgra8unorm)}}}}),
        pass_samples, "bgra8unorm", "same format");
    EXPECT_REFUSED(clear({.colors = {{.texture = samples, .resolve = Image{2, 2}}}}),
                   pass_attachments, "colors[1].resolve", "2x2");
    EXPECT_REFUSED(clear({.colors = {{UintTexture{sized(Format::r8uint)}}}, .samples = 4}),
                   pass_samples, "r8uint", "cannot be averaged");
}

TEST_F(PassValidation, ViewportAndScissor) {
    EXPECT_REFUSED(clear({.viewport = Viewport{0, 0, -1, 4}}), pass_viewport, "\"main\"", "-1x4",
                   "from 0 to 16384");
    EXPECT_REFUSED(clear({.viewport = Viewport{not_a_number, 0, 4, 4}}), pass_viewport, "nan");
    EXPECT_REFUSED(clear({.viewport = Viewport{0, 40000, 4, 4}}), pass_viewport, "40000");
    EXPECT_REFUSED(clear({.viewport = Viewport{0, 0, 4, 4, 0.75f, 0.25f}}), pass_viewport,
                   "min_depth is 0.75", "max_depth is 0.25");
    EXPECT_REFUSED(clear({.scissor = Scissor{1, 0, 4, 4}}), pass_scissor, "4x4 at (1, 0)",
                   "inside");
    EXPECT_REFUSED(after_a_draw([](RenderPass& pass) {
                       pass.set_scissor({0, 2, 1, ~0U});
                   }),
                   pass_scissor, "at (0, 2)");
}

TEST_F(PassValidation, PipelinesThatDoNotFit) {
    EXPECT_REFUSED(draw_with(solid_pipeline({.label = "pair", .targets = {{}, {}}})),
                   pipeline_outputs, "pipeline \"pair\"", "targets has 2", "\"main\" has 1");
    EXPECT_REFUSED(draw_with(solid_pipeline({.stencil = StencilState{}})), pipeline_depth,
                   "stencil is set", "DepthAttachment{}");
    EXPECT_REFUSED(draw_with(solid_pipeline({.alpha_to_coverage = true})), pass_samples,
                   "alpha_to_coverage", "samples to 4");
    EXPECT_REFUSED(draw_with({fill_screen<Wide>, [] { return Vec3{}; }}), pipeline_outputs,
                   "colors[0]", "rgba8unorm", "Return a Vec4");

    struct WithDepth {
        Vec4 color;
        FragDepth depth;
    };
    EXPECT_REFUSED(draw_with({fill_screen<Wide>, [] { return WithDepth{}; }}), pipeline_depth,
                   "FragDepth", "DepthAttachment{}");

    const auto integers = [] { return UVec4{}; };
    EXPECT_REFUSED(draw_with({fill_screen<Wide>, integers}), pipeline_outputs, "Return a Vec4");
    EXPECT_REFUSED(draw(UintTexture{sized(Format::r8uint)}, 6, fill_screen<Wide>, integers,
                        PipelineDesc{.blend = additive_blend}),
                   pipeline_blend, "r8uint", "Turn blending off");
}

TEST_F(PassValidation, AttributesAndRanges) {
    const Pipeline<Vec4> pipeline{
        [](Vec4 position) { return position; }, [] { return red; }, {.label = "mesh"}};
    const auto refused = [&](const DrawCall& call) { draw_with(pipeline, call); };
    const auto corners = Buffer<Vec4>::zeros(3, "corners");
    EXPECT_REFUSED(refused({.count = 3}), attribute_missing, "pipeline \"mesh\"", "1 fields",
                   "attributes has 0", "Pass a buffer");
    EXPECT_REFUSED(refused({.attributes = Attribute{corners, VertexFormat::uint8x4}}),
                   attribute_type, "attribute 0", "\"corners\"", "uint8x4", "float32x4");
    EXPECT_REFUSED(refused({.attributes = Buffer<Vec3>::zeros(3)}), attribute_type, "float32x3");
    EXPECT_REFUSED(refused({.attributes = Attribute{.source = corners, .stride = 4}}),
                   attribute_layout, "stride is 4", "16 bytes", "in bytes");
    EXPECT_REFUSED(refused({.count = 3, .attributes = corners, .first = 1}), draw_range,
                   "3 vertices from number 1", "\"corners\", has 3", "Draw fewer");
    EXPECT_REFUSED(refused({.count = 3, .attributes = corners, .first = ~0U}), draw_range,
                   "3 vertices");
    EXPECT_REFUSED(refused({.count = 3, .attributes = per_instance(corners), .instances = 4}),
                   draw_range, "4 instances");
    EXPECT_REFUSED(refused({.count = 12, .attributes = per_face(corners)}), draw_range, "4 faces");
    EXPECT_REFUSED(refused({.count = 3, .attributes = corners, .indices = Buffer<uint16_t>{0, 1}}),
                   draw_range, "count is 3", "2 indices");
    EXPECT_REFUSED(refused({.attributes = corners, .base_vertex = 1}), draw_range,
                   "base_vertex is 1", "Set first");
    EXPECT_REFUSED(
        refused({.attributes = corners, .indirect = Indirect{Buffer<DrawArguments>::zeros(1), 1}}),
        buffer_range, "first is 1");
    EXPECT_REFUSED(draw_with(solid_pipeline(), {}), draw_range, "count is not set");
    EXPECT_REFUSED(Vertices(-1), draw_range, "count is -1");
}

TEST(Validation, TransformsThatCannotExist) {
    EXPECT_REFUSED(perspective(60, 1, 1, 9), transform, "fov_y is 60", "radians()");
    EXPECT_REFUSED(perspective(1, 0, 1, 9), transform, "aspect is 0", "as floats");
    EXPECT_REFUSED(perspective(1, 1, 0, 9), transform, "z_near is 0", "above 0");
    EXPECT_REFUSED(perspective(1, 1, -1, -9), transform, "z_far is -9", "in front");
    EXPECT_REFUSED(perspective(1, 1, 2, 2), transform, "different");
    EXPECT_REFUSED(orthographic(0, 1, 3, 3, 0, 1), transform, "bottom and top are 3 and 3");
    EXPECT_REFUSED(look_at({1, 2, 3}, {1, 2, 3}), transform, "target - eye is (0, 0, 0)", "Move");
    EXPECT_REFUSED(look_at({1, 2, 3}, {}, {}), transform, "up is (0, 0, 0)");
    EXPECT_REFUSED(rotation({}, 1), transform, "axis is (0, 0, 0)");
}

}  // namespace
}  // namespace quadrille

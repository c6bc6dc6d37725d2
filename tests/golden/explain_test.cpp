// Textures as goldens, and failures that name what drew them.
#include <algorithm>
#include <iterator>

#include <quadrille/golden/explain.hpp>
#include <quadrille/quadrille.hpp>

#include "support.hpp"

namespace quadrille::golden_test {
namespace {

using testing::ElementsAre;

const Vec4 night{0, 0, 0, 1}, day{1, 1, 1, 1};

struct Varyings {
    Vec4 position;
};

/// Draws white triangles. The corners are in the pixels of an 8x8 target.
void paint(RenderPass& pass, std::vector<Vec3> corners, const PipelineDesc& desc,
           std::uint32_t instances = 1) {
    for (Vec3& corner : corners) corner = {corner.x / 4 - 1, 1 - corner.y / 4, corner.z};
    const Pipeline pipeline{[](const Vec3& corner) {
                                return Varyings{{corner, 1}};
                            },
                            [](const Varyings&) { return Vec4{1}; }, desc};
    pass.draw(pipeline, {.attributes = Buffer<Vec3>{corners}, .instances = instances});
}

/// Clockwise. By the fill rule, its triangles cover 10 and 6 pixels.
std::vector<Vec3> square(float left, float z = 0.5f) {
    const float right = left + 4;
    return {{left, 0, z}, {right, 0, z}, {right, 4, z}, {left, 0, z}, {right, 4, z}, {left, 4, z}};
}

class Explain : public InFolder {
protected:
    /// What is said of the pixels in which `frame` leaves `target` unlike `expected`.
    static std::vector<std::string> explained(const Pixels& expected, const AnyTexture& target,
                                              const FrameFunction& frame) {
        frame();
        return replay(target, frame)(compare(expected, target));
    }

    Image image{8, 8, night};
    Pixels all_black = filled(8, 8, black), all_white = filled(8, 8, white);
};

TEST_F(Explain, NamesThePassDrawAndPrimitiveThatWroteLast) {
    const Image other{8, 8};
    CommandList list;
    list.render({.label = "main", .colors = {{image, night}}}, [&](RenderPass& pass) {
        paint(pass, square(0), {.label = "hidden"});
        paint(pass, square(0), {.label = "left"});
    });
    list.render({.colors = {{other}}}, [&](RenderPass& pass) { paint(pass, square(0), {}); });
    list.render({.colors = {{image}}}, [&](RenderPass& pass) {
        paint(pass, {{6, 6, 0}, {7.5, 6, 0}, {6, 7.5, 0}}, {}, 3);
    });
    submit(list);

    record(all_black, "a");
    GoldenOptions chosen = options();
    chosen.explain = replay(image, list);
    EXPECT_THAT(
        check_golden(image, "a", chosen).message,
        HasSubstr("  16 pixels came from pass 0 \"main\", draw 1 \"left\", primitives 0 (10 "
                  "pixels), 1 (6 pixels).\n"
                  "  1 pixel came from pass 2, draw 0, primitive 0 of instance 2.\n  golden:"));
}

TEST_F(Explain, SaysWhatWasCulledOrHidden) {
    const auto frame = [&] {
        render({.colors = {{image, night}}, .depth = DepthAttachment{}}, [&](RenderPass& pass) {
            paint(pass, square(0), {.label = "inside out", .cull = Cull::back});
            paint(pass, square(0, 1), {.label = "too far"});
            paint(pass, square(4), {.label = "elsewhere", .cull = Cull::back});
        });
    };
    EXPECT_THAT(
        explained(all_white, image, frame),
        ElementsAre("64 pixels came from the clear of pass 0: no draw wrote there.",
                    "At (0, 0), pass 0, draw 0 \"inside out\", primitive 0 was culled for the way "
                    "it faces.",
                    "At (0, 0), pass 0, draw 1 \"too far\", primitive 0 failed the depth test."));
}

TEST_F(Explain, BlamesTheWindingOfAMeshThatIsInsideOut) {
    // A slab: one side is anticlockwise, and drawn, and the other is clockwise, and culled.
    const auto losses = [&](float drawn_z, float culled_z, float wall_z, Compare test) {
        std::vector<Vec3> slab = square(0, drawn_z);
        std::ranges::reverse(slab);
        std::ranges::copy(square(0, culled_z), std::back_inserter(slab));
        const float farthest = test == Compare::less ? 1 : 0;
        return explained(all_black, image,
                         [&] {
                             render({.colors = {{image, night}},
                                     .depth = DepthAttachment{.clear = farthest}},
                                    [&](RenderPass& pass) {
                                        paint(pass, square(0, wall_z),
                                              {.depth = {.compare = test}});
                                        paint(pass, slab,
                                              {.cull = Cull::back, .depth = {.compare = test}});
                                    });
                         })
            .back();
    };
    const auto blames_winding =
        testing::AllOf(HasSubstr("draw 1, primitive 2 was culled"), HasSubstr("inside out"));
    EXPECT_THAT(losses(0.6f, 0.2f, 0.4f, Compare::less),
                blames_winding);  // The far side is hidden.
    EXPECT_THAT(losses(0.6f, 0.2f, 0.9f, Compare::less), blames_winding);  // It shows.
    EXPECT_THAT(losses(0.2f, 0.6f, 0.4f, Compare::greater), blames_winding);
    EXPECT_THAT(losses(0.2f, 0.6f, 0.1f, Compare::less), HasSubstr("failed the depth test"));
    EXPECT_THAT(losses(0.2f, 0.2f, 0.1f, Compare::less), HasSubstr("failed the depth test"));
}

TEST_F(Explain, SaysWhenADepthAttachmentIsMissed) {
    const auto sentences = [&](float ball_z) {
        return explained(all_black, image, [&] {
            render({.colors = {{image, night}}}, [&](RenderPass& pass) {
                paint(pass, square(0, ball_z), {.label = "ball"});
                paint(pass, square(0, 0.5f), {.label = "floor"});
            });
        });
    };
    EXPECT_THAT(sentences(0.25f),
                ElementsAre(HasSubstr("floor"),
                            "At (0, 0), pass 0, draw 0 \"ball\", primitive 0 was painted over by a "
                            "farther one: the pass has no depth attachment."));
    EXPECT_THAT(sentences(0.75f), ElementsAre(HasSubstr("floor")));
}

TEST_F(Explain, SaysWhyADrawOfAnyPassWasClippedAway) {
    const auto frame = [&] {
        render({.label = "shadow", .colors = {{Image{8, 8}}}},
               [&](RenderPass& pass) { paint(pass, square(0, -0.5f), {}); });
        render({.colors = {{image, night}}});
    };
    EXPECT_THAT(explained(all_white, image, frame),
                ElementsAre(HasSubstr("came from the clear"),
                            testing::AllOf(HasSubstr("Nothing came of pass 0 \"shadow\", draw 0."),
                                           HasSubstr("OpenGL"))));
}

TEST_F(Explain, DoesNotBlameADrawForALaterWrite) {
    const auto frame = [&] {
        render({.colors = {{image, night}}}, [&](RenderPass& pass) { paint(pass, square(0), {}); });
        image.write(std::vector(2, red), {.width = 2, .height = 1});
    };
    EXPECT_THAT(explained(all_black, image, frame),
                ElementsAre(HasSubstr("14 pixels came from pass 0, draw 0"),
                            HasSubstr("2 pixels came from no pass")));
}

TEST_F(Explain, TellsAttachmentsApart) {
    const Texture2D depth{{.width = 8, .height = 8, .format = Format::depth32float}};
    const auto frame = [&] {
        render({.colors = {{image, night}}, .depth = DepthAttachment{.texture = depth}},
               [&](RenderPass& pass) {
                   paint(pass, square(0), {.label = "solid"});
                   paint(pass, square(0, 0.25f), {.label = "glass", .depth = {.write = false}});
               });
    };
    const Pixels cleared = PixelView{std::vector(64, 1.0f), 8, 8, Format::depth32float};
    EXPECT_THAT(explained(cleared, depth, frame), ElementsAre(HasSubstr("draw 0 \"solid\"")));
    EXPECT_THAT(explained(all_black, image, frame), ElementsAre(HasSubstr("draw 1 \"glass\"")));
}

TEST_F(Explain, FollowsResolvesIntoLayers) {
    Texture2DArray layers{{.width = 8, .height = 8, .layers = 2}};
    layers.fill(night);
    const auto frame = [&] {
        render({.colors = {{layers.layer(1), night}}, .samples = 4},
               [&](RenderPass& pass) { paint(pass, square(0), {}); });
    };
    EXPECT_THAT(explained(filled(8, 16, black), layers, frame),
                ElementsAre(HasSubstr("16 pixels came from pass 0, draw 0")));
    EXPECT_EQ(compare(filled(8, 16, black), layers).top_left, (PixelPosition{0, 8}));
}

TEST_F(Explain, LeavesTheTargetAsItWasAndRunsOnlyOnAFailure) {
    int runs = 0;
    const auto frame = [&] { image.fill(++runs == 1 ? day : night); };
    EXPECT_THAT(explained(all_black, image, frame),
                testing::Contains(HasSubstr("gave other pixels")));
    EXPECT_TRUE(compare(all_white, image));

    record(all_white, "a");
    EXPECT_MATCHES_GOLDEN(image, "a",
                          {.explain = replay(image, frame), .folder = goldens, .output = output});
    EXPECT_EQ(runs, 2);
}

TEST_F(Explain, AStencilViewComparesStencilAlone) {
    const Texture2D both{{.format = Format::depth24plus_stencil8}, std::array{0x07ff'ffffU}};
    EXPECT_EQ(Pixels{both}.at(0, 0), (Value{1, 7}));
    EXPECT_EQ(Pixels{both.stencil()}.at(0, 0), Value{7});
}

}  // namespace
}  // namespace quadrille::golden_test

// A profile counts what the engine really shaded, and changes nothing.
#include <chrono>

#include "support.hpp"

namespace quadrille {
namespace {

// Several tiles, with partial tiles and partial quads at two edges.
constexpr uint32_t width = 201, height = 131, area = width * height;

/// Each layer fills the target with two triangles at its depth, in a colour that shows the depth.
void draw_layers(const PassDesc& desc, const vector<float>& depths,
                 const PipelineDesc& state = {}) {
    const auto vertex = [](const Wide<uint32_t>& v, const float& depth) {
        Screen<Wide> out = fill_screen<Wide>(v);
        out.position.z = depth;
        return out;
    };
    const auto fragment = [](const Screen<Wide>& in) {
        return Wide<Vec4>{in.uv, in.position.z, 0.5f};
    };
    const Pipeline pipeline{vertex, fragment, state};
    render(desc, [&](RenderPass& pass) {
        for (const float depth : depths) pass.draw(pipeline, {.count = 6}, depth);
    });
}

PassDesc pass_into(const Image& image, bool shade_after_visibility = true) {
    return {.colors = {{image, blue}},
            .depth = DepthAttachment{},
            .shade_after_visibility = shade_after_visibility};
}

Profile profile_of(const vector<float>& depths, bool shade_after_visibility,
                   const PipelineDesc& state = {}) {
    const ProfileQuery query;
    PassDesc desc = pass_into(Image{width, height}, shade_after_visibility);
    desc.profile = query;
    draw_layers(desc, depths, state);
    return query.result();
}

const vector<float> back_to_front{0.75f, 0.5f, 0.25f}, front_to_back{0.25f, 0.5f, 0.75f};

TEST(Profile, CountsEachPixelOfOneLayerOnceAndHelpersOnlyAsLanes) {
    for (const bool after_visibility : {false, true}) {
        const Profile profile = profile_of({0.5f}, after_visibility);
        EXPECT_EQ(profile.primitives, 2U);
        EXPECT_EQ(profile.fragments, area);
        EXPECT_GE(profile.lanes, (width + 1) * (height + 1));
        EXPECT_LT(profile.lanes, 2 * area);
    }
}

TEST(Profile, LeavesOutHiddenFragmentsOnAnyNumberOfThreads) {
    const std::uint64_t lanes = profile_of(back_to_front, true).lanes;
    for (const int count : {1, 2, 5}) {
        const Workers workers{count};
        const Profile profile = profile_of(back_to_front, true);
        EXPECT_EQ(profile.primitives, 6U);
        EXPECT_EQ(profile.fragments, area);
        EXPECT_EQ(profile.lanes, lanes);
        EXPECT_EQ(profile_of(front_to_back, true).fragments, area);
    }
}

TEST(Profile, TheClassicPipelineShadesWhatPassesTheDepthTestOnArrival) {
    for (const int count : {1, 2, 5}) {
        const Workers workers{count};
        EXPECT_EQ(profile_of(back_to_front, false).fragments, 3 * area);
        EXPECT_EQ(profile_of({0.5f, 0.75f, 0.25f}, false).fragments, 2 * area);
        EXPECT_EQ(profile_of(front_to_back, false).fragments, area);
    }
}

TEST(Profile, BlendedLayersAreAllShaded) {
    EXPECT_EQ(profile_of(back_to_front, true, {.blend = alpha_blend}).fragments, 3 * area);
}

TEST(Profile, NeitherItNorTheOrderOfShadingChangesAPixel) {
    const Image expected{width, height};
    draw_layers(pass_into(expected), back_to_front);
    ASSERT_EQ(expected.at(0, 0), (Rgba8{1, 1, 64, 128}));  // The nearest layer, at depth 0.25.
    for (const bool after_visibility : {false, true}) {
        const Image image{width, height};
        PassDesc desc = pass_into(image, after_visibility);
        desc.profile = ProfileQuery{};
        draw_layers(desc, back_to_front);
        EXPECT_TRUE(image.pixels() == expected.pixels());
    }
}

TEST(Profile, EachRunReplacesTheResult) {
    const ProfileQuery query;
    PassDesc desc = pass_into(Image{width, height});
    desc.profile = query;
    draw_layers(desc, back_to_front);
    render(desc);
    EXPECT_EQ(query.result().primitives, 0U);
    EXPECT_EQ(query.result().fragments, 0U);
    EXPECT_EQ(query.result().fragment, 0.0);
}

TEST(Profile, OnOneThreadTheStagesFitWithinTheFrame) {
    const Workers workers{1};
    const auto start = std::chrono::steady_clock::now();
    const Profile profile = profile_of(back_to_front, true);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    double total = 0;
    profile.for_each_stage([&](std::string_view stage, double seconds) {
        EXPECT_GE(seconds, 0.0) << stage;
        total += seconds;
    });
    EXPECT_GT(profile.fragment, 0.0);
    EXPECT_LE(total, elapsed.count());
}

}  // namespace
}  // namespace quadrille

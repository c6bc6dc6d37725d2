// Recorded work: its order, what it keeps alive, and what it keeps from changing.
#include <array>
#include <thread>

#include "support.hpp"

namespace quadrille {
namespace {

TEST(CommandList, RunsNothingUntilSubmittedAndCanBeReplayed) {
    const Image image{3, 3};
    CommandList list;
    list.render({.colors = {{image}}}, [](RenderPass& pass) {
        pass.draw(solid_pipeline({.blend = additive_blend}), {.count = 6}, Vec4{0.2f});
    });
    EXPECT_EQ(image.at(1, 1), Rgba8{});
    for (const int runs : {1, 2, 3}) {
        submit(list);
        EXPECT_EQ(image.at(1, 1).r, 51 * runs);
    }
}

TEST(CommandList, ListsRecordedOnThreadsRunInTheOrderSubmitted) {
    struct Append {
        Storage<uint32_t> number;
        uint32_t digit;
    };
    const auto append = [](uint32_t i, const Append& b) {
        b.number.store(i, b.number[i] * 10 + b.digit);
    };
    const auto number = Buffer<uint32_t>::zeros(1);
    const Image image{4, 1};
    const Pipeline solid = solid_pipeline();
    std::array<CommandList, 4> lists;
    {
        vector<std::jthread> threads;
        for (uint32_t i = 0; i < 4; ++i) {
            threads.emplace_back([&, i] {
                lists[i].dispatch({1}, append, Append{number, i + 1});
                lists[i].render({.colors = {{image}}, .scissor = Scissor{i, 0, 4 - i, 1}},
                                [&](RenderPass& pass) {
                                    for (uint32_t n = 0; n <= 60 * i; ++n)
                                        pass.draw(solid, {.count = 6}, Vec4{to_float(n) / 255});
                                });
            });
        }
    }
    submit(lists);
    EXPECT_EQ(number[0], 1234U);
    for (uint32_t x = 0; x < 4; ++x) EXPECT_EQ(image.at(x, 0).r, 60 * x);
}

TEST(CommandList, CopiesBindingsButReadsResourcesWhenItRuns) {
    Image source{1, 1, red};
    const Image target{2, 1};
    CommandList list;
    list.render({.colors = {{target}}}, [&](RenderPass& pass) {
        Vec4 color = green;
        pass.draw(solid_pipeline(), {.count = 6}, color);
        color = red;
        pass.set_scissor({1, 0, 1, 1});
        pass.draw(blit_pipeline(), {.count = 6}, source);
    });
    source.fill(blue);
    submit(list);
    EXPECT_EQ(target.pixels(), (vector{green8, blue8}));
}

TEST(CommandList, WritesCapturesAndCopiesHappenInOrder) {
    const auto input = Buffer<float>::zeros(2);
    const auto squares = Buffer<float>::zeros(2);
    const auto log = Buffer<float>::zeros(4);
    const auto square = [](float x) { return x * x; };
    CommandList list;
    list.write(input, 0, vector<float>{2, 3});
    list.capture(squares, {.attributes = input}, square);
    list.copy(squares, log);
    list.write(input, 1, {5});
    list.capture(squares, {.attributes = input}, square);
    list.copy(squares, BufferSlice{log, 8});
    submit(list);
    submit(list);
    EXPECT_EQ(log.read(), (vector<float>{4, 9, 4, 25}));
}

TEST(CommandList, WritesTexelsAndGeneratesMips) {
    const Texture2D texture{{.width = 2, .height = 2, .format = Format::r8unorm, .levels = 2}};
    CommandList list;
    list.render({.colors = {{texture, Vec4{0.4f}}}});
    list.write(texture, std::array<uint8_t, 2>{10, 30}, {.y = 1});
    list.generate_mips(texture);
    submit(list);
    EXPECT_EQ(texture.level(1).read()[0], (102 + 102 + 10 + 30) / 4);
}

TEST(CommandList, ADispatchCanWriteTheArgumentsOfALaterDraw) {
    const auto arguments = Buffer<DrawArguments>::zeros(1);
    const auto choose = [](uint32_t i, const Storage<DrawArguments>& out) {
        out.store(i, DrawArguments{.count = 3, .instances = 2, .first = 3});
    };
    const Image image{4, 4};
    CommandList list;
    list.dispatch({1}, choose, Storage{arguments});
    list.render({.colors = {{image}}}, [&](RenderPass& pass) {
        pass.draw(solid_pipeline({.blend = additive_blend}), {.indirect = Indirect{arguments}},
                  Vec4{0.2f});
    });
    submit(list);
    EXPECT_EQ(image.at(3, 0).r, 0);
    EXPECT_EQ(image.at(0, 3).r, 102);
}

TEST(CommandList, KeepsAliveWhatItUses) {
    const Image target{2, 2};
    CommandList list;
    {
        // Large enough that its memory would go back to the system, and a later read would crash.
        const Image source{1024, 1024, green};
        const Buffer<uint16_t> indices{0, 1, 2, 3, 4, 5};
        list.render({.colors = {{target}}}, [&](RenderPass& pass) {
            pass.draw(blit_pipeline(), {.indices = indices}, source);
        });
    }
    const Buffer<uint16_t> in_freed_memory{0, 0, 0, 0, 0, 0};
    submit(list);
    EXPECT_EQ(target.pixels(), vector(4, green8));
}

TEST(CommandList, ReleasesWhatItUsedWhenItEnds) {
    const auto token = std::make_shared<int>();
    {
        CommandList list;
        list.dispatch(
            {1}, [](uint32_t /*i*/, const std::shared_ptr<int>& /*held*/) {}, token);
        EXPECT_EQ(token.use_count(), 2);
    }
    EXPECT_EQ(token.use_count(), 1);
}

TEST(OpenPass, KeepsWhatItUsesFromChanging) {
    Texture2D source{{.label = "source"}};
    Buffer<uint16_t> indices{vector<uint16_t>{0, 1, 2, 3, 4, 5}, "indices"};
    Image target{1, 1};
    render({.colors = {{target}}}, [&](RenderPass& pass) {
        source.fill(green);  // No draw uses it yet.
        pass.draw(blit_pipeline(), {.indices = indices}, source);
        EXPECT_REFUSED(source.fill(red), resource_in_use, "\"source\"", "before or after the pass");
        EXPECT_REFUSED(source.write(vector{red8}), resource_in_use, "\"source\"");
        EXPECT_REFUSED(source.generate_mips(), resource_in_use, "\"source\"");
        EXPECT_REFUSED(copy(Image(1, 1), source), resource_in_use, "\"source\"");
        EXPECT_REFUSED(render({.colors = {{source, red}}}), resource_in_use, "\"source\"");
        EXPECT_REFUSED(indices.write(0, {1}), resource_in_use, "\"indices\"");
        EXPECT_REFUSED(target.fill(red), resource_in_use, "texture");
    });
    EXPECT_EQ(target.at(0, 0), green8);
    source.fill(red);
    EXPECT_EQ(source.read<Rgba8>()[0], red8);
}

TEST(OpenPass, ThatThrowsDrawsNothingAndFreesItsResources) {
    Image source{1, 1, green};
    const Image target{1, 1, blue};
    const auto record = [&](RenderPass& pass) {
        pass.draw(blit_pipeline(), {.count = 6}, source);
        throw std::range_error{"the user's own"};
    };
    EXPECT_THROW(render({.colors = {{target, red}}}, record), std::range_error);
    EXPECT_EQ(target.at(0, 0), blue8);
    EXPECT_NO_THROW(source.fill(red));
}

void blit(const Texture2D& source, const Texture2D& target) {
    render({.colors = {{target}}},
           [&](RenderPass& pass) { pass.draw(blit_pipeline(), {.count = 6}, source); });
}

TEST(ReadWhileWritten, IsRefusedOnlyWhereTheViewsOverlap) {
    const Texture2DArray texture{
        {.label = "atlas", .width = 2, .height = 2, .layers = 2, .levels = 2}};
    const Texture2D first = texture.layer(0);
    texture.layer(0).fill(green);
    EXPECT_REFUSED(blit(first, first), read_while_written, "pass", "\"atlas\"", "later pass");
    EXPECT_REFUSED(blit(first, first.level(1)), read_while_written, "\"atlas\"");

    blit(first.level(0), first.level(1));
    blit(first.level(1), texture.layer(1));
    EXPECT_EQ(texture.layer(1).read<Rgba8>(), vector(4, green8));
}

TEST(ReadWhileWritten, IsRefusedForACapturedTextureToo) {
    const Image image{2, 2, blue};
    const Painter feedback = [&](const Screen<Wide>& in, Discard /*discard*/) {
        return 1.0f - sample(image, Sampler{}, in.uv);
    };
    EXPECT_REFUSED(paint(image, feedback), read_while_written, "both written and read");
    EXPECT_EQ(image.pixels(), vector(4, blue8));
}

TEST(ReadWhileWritten, DepthThatIsOnlyTestedMayBeSampled) {
    const Texture2D depth{{.label = "depth", .format = Format::depth32float}};
    render({.depth = DepthAttachment{depth, 0.4f}});
    const Image image{1, 1};
    const auto show_depth = [&](bool write) {
        const Pipeline pipeline{fill_screen<Wide>,
                                [](const Screen<Plain>& /*in*/, const Texture2D& texture) {
                                    return load(texture, IVec2{0, 0});
                                },
                                {.depth = {.write = write}}};
        render({.colors = {{image}}, .depth = DepthAttachment{depth, std::nullopt}},
               [&](RenderPass& pass) { pass.draw(pipeline, {.count = 6}, depth); });
    };
    EXPECT_REFUSED(show_depth(true), read_while_written, "\"depth\"");
    show_depth(false);
    EXPECT_EQ(image.at(0, 0), (Rgba8{102, 0, 0, 255}));
}

}  // namespace
}  // namespace quadrille

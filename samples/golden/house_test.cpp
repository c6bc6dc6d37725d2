#include "house.hpp"

#include <quadrille/golden/explain.hpp>
#include <quadrille/golden/gtest.hpp>

using namespace quadrille;

class House : public testing::Test {
protected:
    Image image{160, 120};
    Texture2D depth{{.width = 160, .height = 120, .format = Format::depth32float}};
    FrameFunction frame = [this] { house::draw_house(image, depth); };
};

TEST_F(House, Color) {
    frame();
    EXPECT_MATCHES_GOLDEN(image, "house", {.explain = replay(image, frame)});
}

TEST_F(House, Depth) {
    frame();
    EXPECT_MATCHES_GOLDEN(depth, "house-depth", {.explain = replay(depth, frame)});
}

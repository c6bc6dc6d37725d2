#include <quadrille/golden/gtest.hpp>

#include "triangle.hpp"

TEST(Triangle, MatchesItsGolden) { EXPECT_MATCHES_GOLDEN(draw_triangle(), "triangle"); }

// Primitive restart with 16-bit indices.
#include "support.hpp"

namespace quadrille {
namespace {

Statistics assemble(Topology topology, const Buffer<uint16_t>& indices, int32_t base_vertex = 0) {
    const StatisticsQuery query;
    const PassDesc pass{.colors = {{Image{4, 4}}}, .statistics = query};
    draw(
        pass, DrawCall{.indices = indices, .base_vertex = base_vertex},
        [](uint32_t /*vertex*/) {
            return Vec4{0, 0, 0, 1};
        },
        [] { return Vec4{1}; }, PipelineDesc{.topology = topology});
    return query.result();
}

TEST(Restart, SplitsStripsAndShadesNoVertex) {
    const Buffer<uint16_t> indices{0, 1, 2, 3, 0xffff, 4, 5, 6};
    const Statistics triangles = assemble(Topology::triangle_strip, indices);
    EXPECT_EQ(triangles.primitives, 2U + 1U);
    EXPECT_EQ(triangles.vertex_invocations, 7U);
    EXPECT_EQ(assemble(Topology::line_strip, indices).primitives, 3U + 2U);
}

TEST(Restart, IsAnOrdinaryIndexInLists) {
    const Statistics counted = assemble(Topology::triangles, {0, 0xffff, 1});
    EXPECT_EQ(counted.primitives, 1U);
    EXPECT_EQ(counted.vertex_invocations, 3U);
}

TEST(Restart, IsComparedBeforeTheBaseVertexIsAdded) {
    EXPECT_EQ(assemble(Topology::triangle_strip, {0, 0xfffe, 1}, 1).primitives, 1U);
    EXPECT_EQ(assemble(Topology::triangle_strip, {0, 0xffff, 1}, 1).primitives, 0U);
}

}  // namespace
}  // namespace quadrille

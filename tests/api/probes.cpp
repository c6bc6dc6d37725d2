#include "probes.hpp"

#include <bit>

namespace quadrille {
namespace {

reference::Layout layout_of(Format format) {
    return reference::texel_layout(format == Format::depth32float   ? "r32float"
                                   : format == Format::depth16unorm ? "r16unorm"
                                                                    : std::string{name_of(format)});
}

}  // namespace

vector<Vec4> look_wide(const Probes& probes,
                       const std::function<Wide<Vec4>(const Probe<Wide>&)>& look) {
    return draw(
        probes.size(), [&](const Probe<Wide>& probe) { return look(probe); }, probes);
}

void expect_close(const Probes& probes, const vector<Vec4>& results, double tolerance,
                  const std::function<reference::Color(const Probe<Plain>&)>& expected) {
    ASSERT_FALSE(probes.empty());
    for (size_t i = 0; i < probes.size(); ++i) {
        const reference::Color color = expected(probes[i]);
        for (size_t c = 0; c < 4; ++c) {
            ASSERT_NEAR(results[i][c], color[c], tolerance)
                << "channel " << c << " at " << testing::PrintToString(probes[i].at) << ", level "
                << probes[i].level << ", layer " << probes[i].layer;
        }
    }
}

void fill_randomly(AnyTexture level, Random& random) {
    const reference::Layout layout = layout_of(level.format());
    vector<uint8_t> bytes = random.bytes(level.read().size());
    // Random bits are already in range for the normalised formats.
    for (size_t i = 0; layout.kind == reference::Kind::sfloat && i < bytes.size();
         i += layout.bytes()) {
        for (const reference::Field field : layout.channels) {
            set_code(&bytes[i], field,
                     field.bits == 32 ? std::bit_cast<uint32_t>(random.number(0, 1))
                                      : pack2x16float(Vec2{random.number(0, 1), 0}));
        }
    }
    level.write(bytes);
}

reference::MipLevel model_of_level(const AnyTexture& level) {
    const reference::Layout layout = layout_of(level.format());
    const vector<uint8_t> bytes = level.read();
    reference::MipLevel model{
        {to_int(level.width()), to_int(level.height()), to_int(level.depth())}, {}};
    for (size_t i = 0; i < bytes.size(); i += layout.bytes())
        model.texels.push_back(decode(layout, &bytes[i]));
    return model;
}

}  // namespace quadrille

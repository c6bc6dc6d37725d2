#include "support.hpp"

namespace quadrille {

void expect_refused(const std::function<void()>& statement, ErrorCode code,
                    std::initializer_list<std::string_view> phrases, const char* file, int line) {
    const testing::ScopedTrace trace{file, line, "this must be refused"};
    try {
        statement();
        ADD_FAILURE() << "Nothing was thrown.";
    } catch (const ValidationError& error) {
        const std::string_view message = error.what();
        EXPECT_EQ(static_cast<int>(error.code()), static_cast<int>(code)) << message;
        for (const std::string_view phrase : phrases) {
            EXPECT_TRUE(message.find(phrase) != std::string_view::npos)
                << '"' << phrase << "\" is not in: " << message;
        }
    }
}

vector<uint8_t> Random::bytes(size_t count) {
    vector<uint8_t> result(count);
    for (uint8_t& byte : result) byte = static_cast<uint8_t>(bits());
    return result;
}

void paint(const Target& target, const Painter& painter) {
    draw(target, 6, fill_screen<Wide>,
         [&](const Screen<Wide>& in, Discard discard) { return painter(in, discard); });
}

vector<Vec4> painted(uint32_t width, uint32_t height, const Painter& painter) {
    const Texture2D target{{.width = width, .height = height, .format = Format::rgba32float}};
    paint(target, painter);
    return target.read<Vec4>();
}

Pipeline<Vec4> solid_pipeline(const PipelineDesc& desc) {
    return {fill_screen<Wide>, [](const Screen<Plain>& /*in*/, Vec4 color) { return color; }, desc};
}

Pipeline<Texture2D> blit_pipeline() {
    return {fill_screen<Wide>, [](const Screen<Wide>& in, const Texture2D& source) {
                return sample(source, Sampler{}, in.uv, Level{0});
            }};
}

}  // namespace quadrille

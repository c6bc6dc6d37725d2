// Shaders that run without rasterizing, each beside another way to the same result.
#include <vector>

#include "kit.hpp"

namespace quadrille::bench {
namespace {

constexpr std::uint32_t point_count = 1'000'000;

struct Transform {
    Mat4 matrix = knot_camera();
    Buffer<Vec4> points = Buffer{std::vector(point_count, Vec4{1, 2, 3, 1})};
    Buffer<Vec4> results = Buffer<Vec4>::zeros(point_count);
};

constexpr auto transformed = [](const Wide<Vec4>& point, const Mat4& matrix) {
    return matrix * point;
};

void by_capture(const Transform& job) {
    capture(job.results, {.attributes = job.points}, transformed, job.matrix);
}

void by_draw(const Transform& job) { draw(point_count, transformed, job.points, job.matrix); }

void by_dispatch(const Transform& job) {
    const auto kernel = [&](const Wide<std::uint32_t>& i, const Storage<Vec4>& results) {
        results.store(i, transformed(job.points[i], job.matrix));
    };
    dispatch({point_count}, kernel, Storage{job.results});
}

Frame transforming(void (*run)(const Transform&)) {
    return {std::nullopt, [run, job = Transform{}](Meter& meter) {
                meter.count_elements(point_count);
                run(job);
            }};
}

Frame filled_by_dispatch() {
    using Canvas = StorageTexture<Dimension::d2, float>;
    const auto kernel = [](const Wide<UVec2>& pixel, const Canvas& canvas) {
        const Wide<Vec2> uv = to_float(pixel) * (1.0f / scenes::frame_width);
        canvas.store(to_int(pixel), Wide<Vec4>{uv, 0.5f, 0.5f});
    };
    const Image image = make_target();
    return {image, [=](Meter& meter) {
                meter.count_elements(image.width() * image.height());
                dispatch({image.width(), image.height()}, kernel, Canvas{image});
            }};
}

}  // namespace

Cases compute_features() {
    return {
        {"transform/capture", [] { return transforming(by_capture); }},
        {"transform/draw", [] { return transforming(by_draw); }},
        {"transform/dispatch", [] { return transforming(by_dispatch); }},

        {"fill_image/pass",
         [] { return single_draw(cleared(make_target(), Depth::off), painted(), grid()); }},
        {"fill_image/dispatch", filled_by_dispatch},
    };
}

}  // namespace quadrille::bench

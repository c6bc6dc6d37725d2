// A render pass: clear or load some attachments, draw into them, resolve and store.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <quadrille/pipeline/draw_call.hpp>
#include <quadrille/pipeline/pipeline.hpp>
#include <quadrille/resource/texture.hpp>

namespace quadrille {

/// Maps NDC to pixels. Nothing is drawn outside it.
struct Viewport {
    float x = 0, y = 0, width = 0, height = 0;
    float min_depth = 0, max_depth = 1;
};

struct Scissor {
    std::uint32_t x = 0, y = 0, width = 0, height = 0;
};

enum class StoreOp : std::uint8_t {
    store,
    discard,  ///< Leaves zeros.
};

struct ColorAttachment {
    /// One 2D image, or a multisampled one. Use `level()` and `layer()` to pick it from a larger
    /// texture.
    AnyTexture texture;
    std::optional<ClearColor> clear{};  ///< Without one, drawing starts from what is there.
    std::optional<AnyTexture>
        resolve{};  ///< Receives the average of a multisampled texture's samples.
    StoreOp store = StoreOp::store;
};

struct DepthAttachment {
    /// Without one, depth and stencil exist only during the pass, which is the fastest.
    std::optional<AnyTexture> texture{};
    std::optional<float> clear = 1.0f;              ///< `std::nullopt` keeps what is there.
    std::optional<std::uint8_t> clear_stencil = 0;  ///< Likewise.
    StoreOp store = StoreOp::store;
};

struct PassDesc {
    std::string label{};  ///< Appears in errors.
    std::vector<ColorAttachment> colors{};
    std::optional<DepthAttachment> depth{};
    /// 1 or 4; by default, what the attachments have. At 4, an ordinary colour texture gets
    /// temporary samples, and is resolved at the end of the pass.
    std::optional<std::uint32_t> samples{};
    std::optional<Viewport> viewport{};  ///< By default, the whole attachment.
    std::optional<Scissor> scissor{};    ///< Likewise.
    Vec4 blend_constant{};
    std::uint8_t stencil_reference = 0;
    std::optional<StatisticsQuery> statistics{};
    std::optional<ProfileQuery> profile{};
    /// Opaque draws find what is visible first and shade only that. Turning it off gives the same
    /// pixels from the classic pipeline, which shades whatever passes the depth test on arrival.
    bool shade_after_visibility = true;
};

class RenderPass;

namespace detail {

class PassRecorder;
struct RecordedPass;

/// Calls `record(context, pass)` and validates the result. Nothing is drawn yet.
std::shared_ptr<const RecordedPass> record_pass(const PassDesc& desc,
                                                void (*record)(void*, RenderPass&), void* context);
void execute(const RecordedPass& pass);

template <class Record>
std::shared_ptr<const RecordedPass> record_pass(const PassDesc& desc, Record record) {
    return record_pass(
        desc, [](void* context, RenderPass& pass) { (*static_cast<Record*>(context))(pass); },
        &record);
}

}  // namespace detail

/// Records draws. Bindings are copied at once; buffers and textures are read when the pass runs.
class RenderPass {
public:
    explicit RenderPass(detail::PassRecorder& recorder) : recorder_{recorder} {}
    RenderPass(const RenderPass&) = delete;
    RenderPass& operator=(const RenderPass&) = delete;
    ~RenderPass() = default;

    // Each of these holds for the draws that follow it.
    void set_viewport(const Viewport& viewport);
    void set_scissor(const Scissor& scissor);
    void set_blend_constant(Vec4 color);
    void set_stencil_reference(std::uint8_t reference);

    template <class Bindings>
    void draw(const Pipeline<Bindings>& pipeline, const DrawCall& call,
              const std::type_identity_t<Bindings>& bindings) {
        draw_erased(pipeline.data(), call, detail::BindingsRef{bindings});
    }

    template <class Bindings>
    void draw(const Pipeline<Bindings>& pipeline, const DrawCall& call) {
        static_assert(std::is_same_v<Bindings, NoBindings>,
                      "This pipeline's shaders take bindings: pass them after the draw call.");
        draw_erased(pipeline.data(), call, detail::BindingsRef{NoBindings{}});
    }

    void draw_erased(const std::shared_ptr<const detail::PipelineData>& pipeline,
                     const DrawCall& call, const detail::BindingsRef& bindings);

private:
    detail::PassRecorder& recorder_;
};

/// Calls `record` with a pass to draw into, then runs it, and returns when the pixels are in place.
/// If recording throws, nothing is drawn.
template <std::invocable<RenderPass&> Record>
void render(const PassDesc& desc, Record&& record) {
    detail::execute(*detail::record_pass(desc, [&](RenderPass& pass) { record(pass); }));
}

/// A pass with no draws, which only clears and resolves.
inline void render(const PassDesc& desc) {
    render(desc, [](RenderPass& /*pass*/) {});
}

}  // namespace quadrille

// Draws a plan with OpenGL ES.
#include <array>

#include "gl_context.hpp"
#include "gl_objects.hpp"
#include "renderer.hpp"

namespace quadrille::peers {
namespace {

class GlRenderer final : public Renderer {
public:
    explicit GlRenderer(const Plan& plan) : plan_{plan} {
        for (const Geometry& geometry : plan.geometry)
            vertex_arrays_.push_back(make_vertex_array(geometry));
        if (!plan.texture.empty()) upload_texture(plan);
        for (const Pass& pass : plan.passes) passes_.push_back(prepare(pass));
        result_ = passes_.back().framebuffer;
        if (plan.samples > 1) {
            result_ = make_framebuffer();
            attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, plan, 1);
        }

        if (plan.depth) glEnable(GL_DEPTH_TEST);
        if (plan.cull) glEnable(GL_CULL_FACE);
        if (plan.blend) glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        glFrontFace(GL_CW);  // The vertex shaders flip y.
        glDisable(GL_DITHER);
        const auto [red, green, blue, alpha] = scenes::clear_color;
        glClearColor(red, green, blue, alpha);
    }

    [[nodiscard]] std::string driver() const override {
        const auto text = [](GLenum name) {
            return std::string{reinterpret_cast<const char*>(glGetString(name))};
        };
        return text(GL_VERSION) + ", " + text(GL_RENDERER);
    }

    void render() override {
        for (std::size_t i = 0; i < passes_.size(); ++i) run(plan_.passes[i], passes_[i]);
        if (plan_.samples > 1) {
            const GLsizei width = gl_size(plan_.width), height = gl_size(plan_.height);
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, result_);
            glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                              GL_NEAREST);
        }
        glFinish();
    }

    Bytes read() override {
        Bytes pixels(4 * plan_.width * plan_.height);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, result_);
        glReadPixels(0, 0, gl_size(plan_.width), gl_size(plan_.height), GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels.data());
        if (const GLenum error = glGetError())
            throw std::runtime_error{"OpenGL error " + std::to_string(error)};
        return pixels;
    }

private:
    struct Prepared {
        GLuint program, framebuffer;
        GLint uniforms;
    };

    Prepared prepare(const Pass& pass) {
        const GLuint program = make_program(pass.shader), framebuffer = make_framebuffer();
        if (pass.map_size != 0) {
            attach_depth_map(pass.map_size);
        } else {
            attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, plan_, plan_.samples);
            if (plan_.depth)
                attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, plan_,
                                    plan_.samples);
        }
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
            throw std::runtime_error{pass.shader + ": the framebuffer is incomplete"};
        return {program, framebuffer, glGetUniformLocation(program, "u")};
    }

    void run(const Pass& pass, const Prepared& prepared) {
        const bool is_map = pass.map_size != 0;
        glBindFramebuffer(GL_FRAMEBUFFER, prepared.framebuffer);
        glViewport(0, 0, gl_size(is_map ? pass.map_size : plan_.width),
                   gl_size(is_map ? pass.map_size : plan_.height));
        glUseProgram(prepared.program);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        std::size_t bound = vertex_arrays_.size();
        for (const auto& [geometry, uniforms] : pass.draws) {
            if (geometry != bound) glBindVertexArray(vertex_arrays_[geometry]);
            bound = geometry;
            if (!uniforms.empty())
                glUniform4fv(prepared.uniforms, gl_size(uniforms.size() / 4), uniforms.data());
            draw(plan_.geometry[geometry]);
        }
        // Quadrille does not store depth either.
        const GLenum depth = GL_DEPTH_ATTACHMENT;
        if (plan_.depth && !is_map) glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, &depth);
    }

    void draw(const Geometry& geometry) const {
        constexpr std::array<GLenum, 3> modes{GL_TRIANGLES, GL_LINES, GL_POINTS};
        const GLenum mode = modes[static_cast<std::size_t>(plan_.primitive)];
        const GLsizei indices = gl_size(geometry.indices.size());
        const GLsizei instances = gl_size(geometry.instances.count());
        if (indices == 0) {
            glDrawArrays(mode, 0, gl_size(geometry.vertices.count()));
        } else if (instances == 0) {
            glDrawElements(mode, indices, GL_UNSIGNED_INT, nullptr);
        } else {
            glDrawElementsInstanced(mode, indices, GL_UNSIGNED_INT, nullptr, instances);
        }
    }

    GlContext context_;
    const Plan& plan_;
    std::vector<GLuint> vertex_arrays_;
    std::vector<Prepared> passes_;
    GLuint result_ = 0;
};

}  // namespace

std::unique_ptr<Renderer> make_gl_renderer(const Plan& plan) {
    return std::make_unique<GlRenderer>(plan);
}

}  // namespace quadrille::peers

// A scene on llvmpipe, in OpenGL 4.5 with its default conventions.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string>

#include "io/file.hpp"
#include "scene.hpp"

namespace quadrille::mesa {
namespace {

constexpr GLsizei width = scene_width, height = scene_height;

// In the order of Quadrille's enumerations. `Compare` is in OpenGL's own order.
// clang-format off
constexpr auto topologies = std::to_array<GLenum>({
    GL_POINTS, GL_LINES, GL_LINE_STRIP, GL_TRIANGLES, GL_TRIANGLE_STRIP});
constexpr auto stencil_ops = std::to_array<GLenum>({
    GL_KEEP, GL_ZERO, GL_REPLACE, GL_INVERT, GL_INCR, GL_DECR, GL_INCR_WRAP, GL_DECR_WRAP});
constexpr auto blend_factors = std::to_array<GLenum>({
    GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA,
    GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA,
    GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR, GL_SRC1_COLOR, GL_ONE_MINUS_SRC1_COLOR,
    GL_SRC1_ALPHA, GL_ONE_MINUS_SRC1_ALPHA, GL_SRC_ALPHA_SATURATE});
constexpr auto blend_ops = std::to_array<GLenum>({
    GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX});
constexpr auto wraps = std::to_array<GLint>({GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT});
constexpr auto mag_filters = std::to_array<GLint>({GL_NEAREST, GL_LINEAR});
constexpr auto min_filters = std::to_array<GLint>({
    GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST,
    GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR});
// clang-format on

auto pick(const auto& table, auto value) { return table.at(static_cast<std::size_t>(value)); }
GLenum comparison(Compare compare) { return GL_NEVER + static_cast<GLenum>(compare); }

/// With `layout` and `type`, OpenGL's texels have the same bytes as Quadrille's.
struct GlFormat {
    GLenum internal, layout, type;
};

GlFormat gl_format(Format format) {
    switch (format) {
        case Format::rgba8unorm: return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
        case Format::rgba8unorm_srgb: return {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};
        case Format::rgba16unorm: return {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT};
        case Format::rgba16float: return {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};
        case Format::rgba32float: return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
        case Format::rg11b10ufloat:
            return {GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV};
        case Format::depth16unorm:
            return {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT};
        case Format::depth32float: return {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
        // Only its stencil is ever read.
        case Format::depth24plus_stencil8:
            return {GL_DEPTH24_STENCIL8, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE};
        default: throw std::logic_error{"No OpenGL format is listed for this one."};
    }
}

/// The context lasts for the process, and so do the few small objects that are made in it.
bool start_llvmpipe() {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    // clang-format off
    constexpr auto core_4_5 = std::to_array<EGLint>({
        EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE});
    // clang-format on
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) return false;
    EGLContext context = eglCreateContext(display, nullptr, nullptr, core_4_5.data());
    if (context == nullptr || !eglMakeCurrent(display, nullptr, nullptr, context)) return false;

    GLuint layout = 0, vertices = 0;
    glCreateVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glCreateBuffers(1, &vertices);
    glBindBuffer(GL_ARRAY_BUFFER, vertices);
    glBindVertexBuffer(0, vertices, 0, sizeof(Vertex));
    for (GLuint i = 0; i < 2; ++i) {
        glEnableVertexAttribArray(i);
        glVertexAttribFormat(i, 4, GL_FLOAT, GL_FALSE, i * GLuint{sizeof(Vec4)});
        glVertexAttribBinding(i, 0);
    }
    // What Quadrille always does, and OpenGL only on request.
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDisable(GL_DITHER);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    return std::string_view{reinterpret_cast<const char*>(glGetString(GL_RENDERER))}.starts_with(
        "llvmpipe");
}

GLuint program_for(Shader shader) {
    static std::map<Shader, GLuint> programs;
    if (programs.contains(shader)) return programs[shader];
    const GLuint program = programs[shader] = glCreateProgram();
    for (const GLenum stage : std::to_array<GLenum>({GL_VERTEX_SHADER, GL_FRAGMENT_SHADER})) {
        const std::string source = std::string{"#version 450\n#define "} +
                                   (stage == GL_VERTEX_SHADER ? "VERTEX" : "FRAGMENT") +
                                   "\n#define " + pick(shader_names, shader) + '\n' +
                                   detail::read_file(QUADRILLE_MESA_SHADERS "/shaders.glsl");
        const char* text = source.c_str();
        const GLuint object = glCreateShader(stage);
        glShaderSource(object, 1, &text, nullptr);
        glCompileShader(object);
        glAttachShader(program, object);
    }
    glLinkProgram(program);
    return program;
}

template <Dimension D>
void bind_texture(GLuint unit, GLenum target, const Texture<D>& texture, const Textures& textures) {
    const auto size = [](std::uint32_t n) { return static_cast<GLsizei>(n); };
    const GlFormat format = gl_format(texture.format());
    GLuint name = 0;
    glCreateTextures(target, 1, &name);
    const GLsizei levels = size(texture.levels()), w = size(texture.width());
    if (D == Dimension::d2 || D == Dimension::cube) {
        glTextureStorage2D(name, levels, format.internal, w, size(texture.height()));
    } else {
        glTextureStorage3D(name, levels, format.internal, w, size(texture.height()),
                           size(texture.depth()));
    }
    for (std::uint32_t i = 0; i < texture.levels(); ++i) {
        const Texture<D> level = texture.level(i);
        if (D == Dimension::d2) {
            glTextureSubImage2D(name, size(i), 0, 0, size(level.width()), size(level.height()),
                                format.layout, format.type, level.read().data());
        } else {
            glTextureSubImage3D(name, size(i), 0, 0, 0, size(level.width()), size(level.height()),
                                size(level.depth()), format.layout, format.type,
                                level.read().data());
        }
    }
    const SamplerDesc& s = textures.sampler;
    glTextureParameteri(name, GL_TEXTURE_MAG_FILTER, pick(mag_filters, s.mag_filter));
    glTextureParameteri(
        name, GL_TEXTURE_MIN_FILTER,
        pick(min_filters, static_cast<int>(s.min_filter) + 2 * static_cast<int>(s.mip_filter)));
    glTextureParameteri(name, GL_TEXTURE_WRAP_S, pick(wraps, s.wrap_u));
    glTextureParameteri(name, GL_TEXTURE_WRAP_T, pick(wraps, s.wrap_v));
    glTextureParameteri(name, GL_TEXTURE_WRAP_R, pick(wraps, s.wrap_w));
    glTextureParameterf(name, GL_TEXTURE_MIN_LOD, s.min_lod);
    glTextureParameterf(name, GL_TEXTURE_MAX_LOD, s.max_lod);
    if (format.layout == GL_DEPTH_COMPONENT) {
        glTextureParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glTextureParameteri(name, GL_TEXTURE_COMPARE_FUNC, size(comparison(textures.compare)));
        unit = 4;
    }
    glBindTextureUnit(unit, name);
}

void turn(GLenum capability, bool on) { (on ? glEnable : glDisable)(capability); }

void set_stencil(GLenum side, const StencilFace& face, const StencilState& state) {
    glStencilFuncSeparate(side, comparison(face.compare), stencil_reference, state.read_mask);
    glStencilOpSeparate(side, pick(stencil_ops, face.fail), pick(stencil_ops, face.depth_fail),
                        pick(stencil_ops, face.pass));
    glStencilMaskSeparate(side, state.write_mask);
}

/// One unit of depth bias is two steps of a unorm format in llvmpipe, and one in Quadrille.
float units_per_step(const Scene& scene) { return scene.depth == Format::depth32float ? 1 : 0.5f; }

void set_state(const Scene& scene, const Draw& draw) {
    const PipelineDesc& state = draw.state;
    const Viewport& v = draw.viewport;
    glViewportIndexedf(0, v.x, v.y, v.width, v.height);
    glDepthRangef(v.min_depth, v.max_depth);
    glEnable(GL_SCISSOR_TEST);
    glScissorIndexedv(0, std::bit_cast<std::array<GLint, 4>>(draw.scissor).data());
    glFrontFace(state.front_face == FrontFace::ccw ? GL_CCW : GL_CW);
    turn(GL_CULL_FACE, state.cull != Cull::none);
    glCullFace(state.cull == Cull::front ? GL_FRONT : GL_BACK);
    glPolygonMode(GL_FRONT_AND_BACK, state.wireframe ? GL_LINE : GL_FILL);
    turn(GL_DEPTH_CLAMP, state.unclipped_depth);
    turn(GL_CLIP_DISTANCE0, draw.shader == Shader::clip_distance);

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(comparison(state.depth.compare));
    glDepthMask(state.depth.write);
    glEnable(GL_POLYGON_OFFSET_FILL);
    const auto set_bias =
        reinterpret_cast<PFNGLPOLYGONOFFSETCLAMPPROC>(eglGetProcAddress("glPolygonOffsetClampEXT"));
    set_bias(state.depth.bias_slope_scale, to_float(state.depth.bias) * units_per_step(scene),
             state.depth.bias_clamp);
    const StencilState stencil = state.stencil.value_or(StencilState{});
    turn(GL_STENCIL_TEST, state.stencil.has_value());
    set_stencil(GL_FRONT, stencil.front, stencil);
    set_stencil(GL_BACK, stencil.back, stencil);

    const auto& [color, alpha] = state.blend;
    turn(GL_BLEND, state.blend != Blend{});
    glBlendColor(blend_constant.x, blend_constant.y, blend_constant.z, blend_constant.w);
    glBlendEquationSeparate(pick(blend_ops, color.op), pick(blend_ops, alpha.op));
    glBlendFuncSeparate(pick(blend_factors, color.src), pick(blend_factors, color.dst),
                        pick(blend_factors, alpha.src), pick(blend_factors, alpha.dst));
    const WriteMask& mask = state.write_mask;
    glColorMask(mask.red, mask.green, mask.blue, mask.alpha);
    glEnable(GL_SAMPLE_MASK);
    glSampleMaski(0, state.sample_mask);
    turn(GL_SAMPLE_ALPHA_TO_COVERAGE, state.alpha_to_coverage);
    glUseProgram(program_for(draw.shader));
}

GLuint make_framebuffer(const Scene& scene, std::uint32_t samples) {
    GLuint framebuffer = 0;
    glCreateFramebuffers(1, &framebuffer);
    const auto attach = [&](GLenum point, Format format) {
        GLuint buffer = 0;
        glCreateRenderbuffers(1, &buffer);
        glNamedRenderbufferStorageMultisample(buffer, samples == 1 ? 0 : 4,
                                              gl_format(format).internal, width, height);
        glNamedFramebufferRenderbuffer(framebuffer, point, GL_RENDERBUFFER, buffer);
    };
    attach(GL_COLOR_ATTACHMENT0, scene.color);
    if (scene.depth) {
        attach(scene.depth == Format::depth24plus_stencil8 ? GL_DEPTH_STENCIL_ATTACHMENT
                                                           : GL_DEPTH_ATTACHMENT,
               *scene.depth);
    }
    return framebuffer;
}

}  // namespace

Pixels draw_with_llvmpipe(const Scene& scene) {
    static const bool started = start_llvmpipe();
    if (!started) {
        throw std::runtime_error{
            "EGL gives no OpenGL 4.5 context on llvmpipe. Install Mesa's drivers (libegl-mesa0 and "
            "libgl1-mesa-dri on Debian)."};
    }
    const Textures& textures = scene.textures;
    bind_texture(0, GL_TEXTURE_2D, textures.image, textures);
    bind_texture(1, GL_TEXTURE_2D_ARRAY, textures.array, textures);
    bind_texture(2, GL_TEXTURE_3D, textures.volume, textures);
    bind_texture(3, GL_TEXTURE_CUBE_MAP, textures.cube, textures);

    const GLuint target = make_framebuffer(scene, scene.samples);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    set_state(scene, {});
    glClearColor(clear_color.x, clear_color.y, clear_color.z, clear_color.w);
    glClearStencil(clear_stencil);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    for (const Draw& draw : scene.draws) {
        set_state(scene, draw);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(draw.mesh.size() * sizeof(Vertex)),
                     draw.mesh.data(), GL_STREAM_DRAW);
        glDrawArrays(pick(topologies, draw.state.topology), 0,
                     static_cast<GLsizei>(draw.mesh.size()));
    }
    set_state(scene, {});
    if (scene.samples > 1) {
        const GLuint resolved = make_framebuffer(scene, 1);
        glBlitNamedFramebuffer(target, resolved, 0, 0, width, height, 0, 0, width, height,
                               GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, resolved);
    }

    const Format source = scene.output == Output::color ? scene.color : scene.depth.value();
    const Format format = scene.output == Output::stencil ? Format::stencil8 : source;
    std::vector<std::uint8_t> bytes(bytes_per_texel(format) * scene_width * scene_height);
    glReadPixels(0, 0, width, height, gl_format(source).layout, gl_format(source).type,
                 bytes.data());
    if (const GLenum error = glGetError(); error != GL_NO_ERROR)
        throw std::runtime_error{"OpenGL reported error " + std::to_string(error) + "."};
    return PixelView{bytes, scene_width, scene_height, format};
}

}  // namespace quadrille::mesa

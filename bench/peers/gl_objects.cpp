#include "gl_objects.hpp"

#include <array>

#include "renderer.hpp"

namespace quadrille::peers {
namespace {

GLuint generate(void (*generator)(GLsizei, GLuint*)) {
    GLuint name = 0;
    generator(1, &name);
    return name;
}

GLuint upload(GLenum target, const Bytes& data) {
    const GLuint buffer = generate(glGenBuffers);
    glBindBuffer(target, buffer);
    glBufferData(target, gl_size(data.size()), data.data(), GL_STATIC_DRAW);
    return buffer;
}

GLuint make_texture(GLenum unit, GLenum format, GLsizei width, GLsizei height, GLsizei levels) {
    const GLuint texture = generate(glGenTextures);
    glActiveTexture(unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, levels, format, width, height);
    const GLint wrap = levels > 1 ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    return texture;
}

using Log = std::array<char, 4096>;

GLuint compile(GLenum stage, const std::string& file) {
    const std::string source = read_shader(file);
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) return shader;
    Log log{};
    glGetShaderInfoLog(shader, gl_size(log.size()), nullptr, log.data());
    throw std::runtime_error{file + ": " + log.data()};
}

}  // namespace

GLuint make_program(const std::string& shader) {
    const GLuint program = glCreateProgram();
    glAttachShader(program, compile(GL_VERTEX_SHADER, shader + ".vert"));
    glAttachShader(program, compile(GL_FRAGMENT_SHADER, shader + ".frag"));
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        Log log{};
        glGetProgramInfoLog(program, gl_size(log.size()), nullptr, log.data());
        throw std::runtime_error{shader + ": " + log.data()};
    }
    glUseProgram(program);
    return program;
}

GLuint make_vertex_array(const Geometry& geometry) {
    const GLuint array = generate(glGenVertexArrays);
    glBindVertexArray(array);
    GLuint location = 0;
    for (const Stream* stream : {&geometry.vertices, &geometry.instances}) {
        if (stream->data.empty()) continue;
        const GLuint binding = stream == &geometry.instances ? 1 : 0;
        glBindVertexBuffer(binding, upload(GL_ARRAY_BUFFER, stream->data), 0,
                           gl_size(stream->stride()));
        glVertexBindingDivisor(binding, binding);
        GLuint offset = 0;
        for (const std::uint32_t floats : stream->components) {
            glEnableVertexAttribArray(location);
            glVertexAttribFormat(location, gl_size(floats), GL_FLOAT, GL_FALSE, offset);
            glVertexAttribBinding(location++, binding);
            offset += 4 * floats;
        }
    }
    if (!geometry.indices.empty()) upload(GL_ELEMENT_ARRAY_BUFFER, bytes_of(geometry.indices));
    return array;
}

GLuint make_framebuffer() {
    const GLuint framebuffer = generate(glGenFramebuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer;
}

void upload_texture(const Plan& plan) {
    make_texture(GL_TEXTURE0, plan.half_float ? GL_RGBA16F : GL_RGBA8, plan.texture.front().width,
                 plan.texture.front().height, gl_size(plan.texture.size()));
    GLint index = 0;
    for (const scenes::MipLevel& level : plan.texture) {
        glTexSubImage2D(GL_TEXTURE_2D, index++, 0, 0, level.width, level.height, GL_RGBA,
                        plan.half_float ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE, level.rgba.data());
    }
}

void attach_renderbuffer(GLenum point, GLenum format, const Plan& plan, std::uint32_t samples) {
    const GLuint buffer = generate(glGenRenderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? gl_size(samples) : 0, format,
                                     gl_size(plan.width), gl_size(plan.height));
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
}

void attach_depth_map(std::uint32_t size) {
    const GLuint map =
        make_texture(GL_TEXTURE1, GL_DEPTH_COMPONENT32F, gl_size(size), gl_size(size), 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map, 0);
}

}  // namespace quadrille::peers

// Making OpenGL's objects. Each function leaves what it made bound.
#pragma once

#include <GLES3/gl31.h>

#include "plan.hpp"

namespace quadrille::peers {

/// OpenGL's sizes are signed.
constexpr GLsizei gl_size(std::size_t size) { return static_cast<GLsizei>(size); }

GLuint make_program(const std::string& shader);
GLuint make_vertex_array(const Geometry& geometry);
GLuint make_framebuffer();

/// The plan's texture, on unit 0.
void upload_texture(const Plan& plan);

// These add to the bound framebuffer. The depth map is also put on texture unit 1.
void attach_renderbuffer(GLenum point, GLenum format, const Plan& plan, std::uint32_t samples);
void attach_depth_map(std::uint32_t size);

}  // namespace quadrille::peers

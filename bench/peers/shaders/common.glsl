// Prepended to every shader, after "#version 310 es" and a definition of VERTEX or FRAGMENT.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DShadow;

// Both APIs put row 0 at NDC y = -1, so y is flipped. Only GL needs z moved to -1..1.
#ifdef VULKAN
#define UNIFORMS(n) \
    layout(push_constant) uniform Uniforms { vec4 u[n]; }
vec4 to_api(vec4 c) { return vec4(c.x, -c.y, c.z, c.w); }
#else
#define UNIFORMS(n) uniform vec4 u[n]
vec4 to_api(vec4 c) { return vec4(c.x, -c.y, 2.0 * c.z - c.w, c.w); }
#endif

#define ATTRIBUTE(n) layout(location = n) in
#ifdef VERTEX
#define VARYING(n) layout(location = n) out
#define FLAT(n) layout(location = n) flat out
#else
#define VARYING(n) layout(location = n) in
#define FLAT(n) layout(location = n) flat in
#endif
#define TARGET layout(location = 0) out vec4 target

#define MATRIX mat4(u[0], u[1], u[2], u[3])
const vec3 LIGHT = vec3(0.48, 0.64, 0.6);

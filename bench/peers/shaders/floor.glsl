VARYING(0) vec2 v_uv;
#ifdef VERTEX
UNIFORMS(4);
ATTRIBUTE(0) vec3 position;
ATTRIBUTE(2) vec2 uv;
void main() {
    gl_Position = to_api(MATRIX * vec4(position, 1.0));
    v_uv = uv;
}
#else
layout(binding = 0) uniform sampler2D image;
TARGET;
void main() { target = texture(image, v_uv); }
#endif

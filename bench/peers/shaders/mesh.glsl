UNIFORMS(5);  // view_proj, eye
VARYING(0) vec3 v_position;
VARYING(1) vec3 v_normal;
VARYING(2) vec2 v_uv;
#ifdef VERTEX
ATTRIBUTE(0) vec3 position;
ATTRIBUTE(1) vec3 normal;
ATTRIBUTE(2) vec2 uv;
void main() {
    gl_Position = to_api(MATRIX * vec4(position, 1.0));
    v_position = position;
    v_normal = normal;
    v_uv = uv;
}
#else
layout(binding = 0) uniform sampler2D image;
TARGET;
void main() {
    vec3 n = normalize(v_normal), h = normalize(LIGHT + normalize(u[4].xyz - v_position));
    float d = max(dot(n, LIGHT), 0.0), s = pow(max(dot(n, h), 0.0), 32.0);
    target = vec4(texture(image, v_uv).rgb * (0.15 + 0.85 * d + 0.5 * s), 1.0);
}
#endif

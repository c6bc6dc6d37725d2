UNIFORMS(8);  // view_proj, eye, the first three rows of light_view_proj
VARYING(0) vec3 v_position;
VARYING(1) vec3 v_normal;
VARYING(2) vec2 v_uv;
VARYING(3) vec3 v_map;
#ifdef VERTEX
ATTRIBUTE(0) vec3 position;
ATTRIBUTE(1) vec3 normal;
ATTRIBUTE(2) vec2 uv;
void main() {
    vec4 p = vec4(position, 1.0);
    gl_Position = to_api(MATRIX * p);
    v_position = position;
    v_normal = normal;
    v_uv = uv;
    v_map = vec3(0.5 + 0.5 * dot(u[5], p), 0.5 - 0.5 * dot(u[6], p), dot(u[7], p) - 0.004);
}
#else
layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform sampler2DShadow map;
TARGET;
float tap(float i, float j) { return texture(map, vec3(v_map.xy + vec2(i, j) / 2048.0, v_map.z)); }
float row(float j) { return tap(-1.0, j) + tap(0.0, j) + tap(1.0, j); }
void main() {
    vec3 n = normalize(v_normal), h = normalize(LIGHT + normalize(u[4].xyz - v_position));
    float d = max(dot(n, LIGHT), 0.0), s = pow(max(dot(n, h), 0.0), 32.0);
    float v = (row(-1.0) + row(0.0) + row(1.0)) * (1.0 / 9.0);
    target = vec4(texture(image, v_uv).rgb * (0.15 + v * (0.85 * d + 0.5 * s)), 1.0);
}
#endif

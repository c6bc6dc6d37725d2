VARYING(0) vec2 v_uv;
#ifdef VERTEX
ATTRIBUTE(0) vec3 position;
ATTRIBUTE(2) vec2 uv;
void main() {
    gl_Position = to_api(vec4(position, 1.0));
    v_uv = uv;
}
#else
layout(binding = 0) uniform sampler2D image;
TARGET;
vec3 tap(float i, float j) { return texture(image, v_uv + 1.5 * vec2(i / 1920.0, j / 1080.0)).rgb; }
vec3 row(float j) { return 0.25 * (tap(-1.0, j) + tap(1.0, j)) + 0.5 * tap(0.0, j); }
void main() {
    vec3 c = 0.25 * (row(-1.0) + row(1.0)) + 0.5 * row(0.0);
    target = vec4(sqrt(c / (1.0 + c)), 1.0);
}
#endif

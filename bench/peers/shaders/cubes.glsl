VARYING(0) vec2 v_uv;
FLAT(1) vec3 v_shade;
#ifdef VERTEX
UNIFORMS(4);
ATTRIBUTE(0) vec3 position;
ATTRIBUTE(1) vec3 normal;
ATTRIBUTE(2) vec2 uv;
ATTRIBUTE(3) vec4 r0;
ATTRIBUTE(4) vec4 r1;
ATTRIBUTE(5) vec4 r2;
ATTRIBUTE(6) vec4 tint;
void main() {
    vec4 p = vec4(position, 1.0);
    gl_Position = to_api(MATRIX * vec4(dot(r0, p), dot(r1, p), dot(r2, p), 1.0));
    vec3 n = normalize(vec3(dot(r0.xyz, normal), dot(r1.xyz, normal), dot(r2.xyz, normal)));
    v_shade = tint.rgb * (0.3 + 0.7 * max(dot(n, LIGHT), 0.0));
    v_uv = uv;
}
#else
layout(binding = 0) uniform sampler2D image;
TARGET;
void main() { target = vec4(texture(image, v_uv).rgb * v_shade, 1.0); }
#endif

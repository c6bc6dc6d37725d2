VARYING(0) vec3 v_normal;
#ifdef VERTEX
UNIFORMS(4);
ATTRIBUTE(0) vec3 position;
ATTRIBUTE(1) vec3 normal;
void main() {
    gl_Position = to_api(MATRIX * vec4(position, 1.0));
    v_normal = normal;
}
#else
TARGET;
void main() {
    float d = max(dot(normalize(v_normal), LIGHT), 0.0);
    target = vec4(vec3(0.9, 0.7, 0.5) * (0.15 + 0.85 * d), 1.0);
}
#endif

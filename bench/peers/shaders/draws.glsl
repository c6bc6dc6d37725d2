FLAT(0) vec3 v_color;
#ifdef VERTEX
UNIFORMS(5);  // mvp, color
ATTRIBUTE(0) vec3 position;
ATTRIBUTE(1) vec3 normal;
void main() {
    gl_Position = to_api(MATRIX * vec4(position, 1.0));
    v_color = u[4].rgb * (0.65 + 0.35 * dot(normal, LIGHT));
}
#else
TARGET;
void main() { target = vec4(v_color, 1.0); }
#endif

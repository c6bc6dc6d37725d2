VARYING(0) vec3 v_color;
#ifdef VERTEX
ATTRIBUTE(0) vec3 position;
ATTRIBUTE(1) vec3 color;
void main() {
    gl_Position = to_api(vec4(position, 1.0));
    gl_PointSize = 1.0;
    v_color = color;
}
#else
TARGET;
void main() { target = vec4(v_color, 1.0); }
#endif

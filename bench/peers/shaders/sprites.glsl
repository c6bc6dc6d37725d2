VARYING(0) vec2 v_uv;
FLAT(1) vec4 v_tint;
#ifdef VERTEX
ATTRIBUTE(0) vec2 corner;
ATTRIBUTE(1) vec4 placement;  // centre, then cosine and sine
ATTRIBUTE(2) vec4 tint;
void main() {
    vec2 pixel = placement.xy +
                 16.0 * (corner.x * placement.zw + corner.y * vec2(-placement.w, placement.z));
    gl_Position = to_api(vec4(pixel.x / 960.0 - 1.0, 1.0 - pixel.y / 540.0, 0.0, 1.0));
    v_uv = corner * 0.5 + 0.5;
    v_tint = tint;
}
#else
layout(binding = 0) uniform sampler2D image;
TARGET;
void main() { target = texture(image, v_uv) * v_tint; }
#endif

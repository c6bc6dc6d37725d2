VARYING(0) vec2 v_uv;
#ifdef VERTEX
ATTRIBUTE(0) vec3 position;
ATTRIBUTE(2) vec2 uv;
void main() {
    gl_Position = to_api(vec4(position, 1.0));
    v_uv = uv;
}
#else
TARGET;
float field(vec3 p) {
    float balls = length(vec3(mod(p.x, 4.0) - 2.0, p.y, mod(p.z, 4.0) - 2.0)) - 0.8;
    return min(p.y + 1.0 + 0.15 * sin(1.5 * p.x) * cos(1.5 * p.z), balls);
}
void main() {
    vec3 o = vec3(0.3, 1.4, 0.0);
    vec3 r = normalize(vec3((2.0 * v_uv.x - 1.0) * 2.4, 1.0 - 2.0 * v_uv.y - 0.45, -1.8));
    float t = 0.0, d = 0.0;
    bool hit = false;
    for (int i = 0; i < 64; ++i) {
        d = field(o + r * t);
        if (d < 0.002 * t) {
            hit = true;
            break;
        }
        t += d;
        if (t > 40.0) break;
    }
    vec3 color = vec3(0.55, 0.7, 0.9) - 0.4 * r.y;
    if (hit) {
        vec3 p = o + r * t;
        vec2 e = vec2(0.01, 0.0);
        vec3 n = normalize(vec3(field(p + e.xyy), field(p + e.yxy), field(p + e.yyx)) - d);
        vec3 albedo = p.y < -0.82 ? vec3(0.35, 0.55, 0.3) : vec3(0.9, 0.4, 0.25);
        color = mix(albedo * (0.15 + 0.85 * max(dot(n, LIGHT), 0.0)), color, t / 40.0);
    }
    target = vec4(color, 1.0);
}
#endif

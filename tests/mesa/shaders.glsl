// Both stages of every shader. The stage and the shader's name are defined before this.
#if defined(LINEAR)
#define INTERPOLATION noperspective
#elif defined(FLAT)
#define INTERPOLATION flat
#elif defined(CENTROID)
#define INTERPOLATION centroid
#elif defined(PER_SAMPLE)
#define INTERPOLATION sample
#else
#define INTERPOLATION smooth
#endif

#ifdef VERTEX

layout(location = 0) in vec4 position;
layout(location = 1) in vec4 color;
layout(location = 0) INTERPOLATION out vec4 v;

void main() {
    gl_Position = position;
    v = color;
#ifdef CLIP_DISTANCE
    gl_ClipDistance[0] = color.x - 0.4;
#endif
}

#else

layout(location = 0) INTERPOLATION in vec4 v;
layout(location = 0) out vec4 result;
#ifdef DUAL_SOURCE
layout(location = 0, index = 1) out vec4 second;
#endif

layout(binding = 0) uniform sampler2D image;
layout(binding = 1) uniform sampler2DArray array;
layout(binding = 2) uniform sampler3D volume;
layout(binding = 3) uniform samplerCube cube;
layout(binding = 4) uniform sampler2DShadow shadow;

void main() {
    result = v;
#if defined(POSITION)
    result = gl_FragCoord * vec4(1.0 / 128, 1.0 / 128, 1, 0.5);
#elif defined(FACING)
    result = gl_FrontFacing ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
#elif defined(DERIVATIVES)
    result = vec4(dFdxFine(v.xy), dFdyFine(v.xy)) * 4.0 + 0.5;
#elif defined(DISCARD)
    if (v.x < 0.4) discard;
#elif defined(FRAG_DEPTH)
    gl_FragDepth = v.x;
#elif defined(DUAL_SOURCE)
    second = v.gbar;
#elif defined(TEXTURE)
    result = texture(image, v.xy);
#elif defined(BIAS)
    result = texture(image, v.xy, 1.0);
#elif defined(OFFSET)
    result = textureOffset(image, v.xy, ivec2(-3, 2));
#elif defined(GATHER)
    result = textureGather(image, v.xy, 2);
#elif defined(SHADOW)
    result = vec4(vec3(texture(shadow, v.xyz)), 1);
#elif defined(ARRAY)
    result = texture(array, vec3(v.xy, floor(v.z * 3.0)));
#elif defined(VOLUME)
    result = texture(volume, v.xyz);
#elif defined(CUBE)
    result = texture(cube, v.xyz);
#endif
}

#endif

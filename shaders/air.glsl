// The sky's colours, the haze that fades into them, and the way from linear light to the display.

vec3 horizon(vec3 direction) {
    float sunward = 0.5 + 0.5 * dot(direction, SUN);
    sunward *= sunward;
    return mix(vec3(0.56, 0.60, 0.86), vec3(2.0, 1.08, 0.52), sunward * sunward) + vec3(0.22, 0.05, 0.0) * sunward;
}

vec3 clearSky(vec3 direction) {
    float low = 1.0 - saturate(direction.y);
    float lower = low * low * low;
    return mix(mix(vec3(0.045, 0.12, 0.42), vec3(0.13, 0.33, 0.78), low * low), horizon(direction), lower * lower);
}

// The share of a point's light that the haze replaces. It lies thickest on the water.
float hazeOver(float range, float height) {
    float depth = range * sunlight.w * max(1.0 - (height - WATER_LEVEL) * 0.0014, 0.45);
    depth *= 0.3 + depth;
    return depth / (1.0 + depth);
}

vec4 hazeAt(vec3 point) {
    vec3 ray = point - eye.xyz;
    float range = length(ray);
    return vec4(horizon(ray / range), hazeOver(range, point.y));
}

// A toe for contrast, a shoulder that keeps snow from blowing out, and a gamma of 2.
vec3 display(vec3 light) {
    vec3 lifted = light * (0.75 + 1.5 * light);
    return sqrt(lifted / (lifted + 0.66));
}

// Daylight, the haze that fades into the sky, and the way from linear light to the display.
const vec3 sunlight = vec3(2.35, 1.68, 0.88);
const vec3 skylight = vec3(0.17, 0.3, 0.58);
const vec3 groundlight = vec3(0.34, 0.32, 0.38);
const vec3 firelight = vec3(1.0, 0.42, 0.1);

float saturate(float x) { return clamp(x, 0.0, 1.0); }

// A straight ramp from 0 at one value to 1 at another.
float ramp(float from, float to, float x) { return saturate((x - from) * (1.0 / (to - from))); }

vec3 horizon(vec3 direction) {
    float sunward = 0.5 + 0.5 * dot(direction, SUN);
    sunward *= sunward;
    return vec3(0.52, 0.64, 0.9) + sunward * (vec3(0.4, 0.1, -0.2) + sunward * vec3(1.2, 0.38, -0.25));
}

vec3 clearSky(vec3 direction) {
    float low = 1.0 - saturate(direction.y);
    float lower = low * low * low;
    return mix(mix(vec3(0.05, 0.14, 0.44), vec3(0.16, 0.42, 0.86), low * low), horizon(direction), lower * lower * lower);
}

// The colour of the haze along a ray to a point at some height, and the share of the point's light that it replaces.
// It lies thickest on the water.
vec4 hazeAlong(vec3 ray, float height) {
    float range = length(ray);
    float depth = range * (1.0 / HAZE_RANGE) * max(1.0 - (height - 0.5 * ray.y - WATER_LEVEL) * 0.0022, 0.45);
    depth *= 0.14 + depth;
    // Seen from above it is blue, even toward the sun.
    return vec4(mix(clearSky(ray / range), vec3(0.3, 0.45, 0.78), ramp(-0.02, -0.25, ray.y / range)), depth / (1.0 + depth));
}

// A toe for contrast, a shoulder that keeps snow from blowing out, and a gamma of 2.
vec3 display(vec3 light) {
    vec3 lifted = max(light * (0.85 + 1.5 * light), 0.0); // multisampling can extrapolate below zero
    return sqrt(1.09 * lifted / (lifted + 0.85));
}

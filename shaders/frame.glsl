// What every program knows about the view being drawn. Names in capitals are defined by the renderer.
layout(std140) uniform Frame {
    mat4 viewProjection;
    mat4 toSunlight;  // the near shadow cascade: x and y in -1..1, depth in 0..1
    vec4 farCascade;  // from the near one: scale, offset in x and y; then a near texel's width in units
    vec4 eye;         // w: the waves' time
    vec4 sunlight;    // w: how thick the haze is
    vec4 skylight;
    vec4 groundlight;
    vec4 flashes[2 * MAX_FLASHES]; // each a place with 1 / reach squared, then a colour
};

float saturate(float x) { return clamp(x, 0.0, 1.0); }

// A straight ramp from 0 at one value to 1 at another.
float ramp(float from, float to, float x) { return saturate((x - from) * (1.0 / (to - from))); }

// What every program knows about the view being drawn. Names in capitals are defined by the renderer.
// A software rasteriser pays for each uniform at each pixel, so fragment shaders leave this block alone.
layout(std140) uniform Frame {
    mat4 viewProjection;
    mat4 toSunlight;  // the near shadow cascade: x and y in -1..1, depth in 0..1
    vec4 farCascade;  // from the near one: scale, offset in x and y; then a near texel's width in units
    vec4 eye;         // w: the waves' time
    vec4 flashes[2 * FLASHES]; // each a place with 1 / reach squared, then a brightness
};

// Where a point lies in the two shadow cascades: x and y in the near one, then in the far one.
vec4 inCascades(vec3 point, out float depth) {
    vec3 near = (toSunlight * vec4(point, 1.0)).xyz;
    depth = near.z;
    return vec4(near.xy, near.xy * farCascade.x + farCascade.yz);
}

// How much firelight falls on a surface.
float flashlight(vec3 point, vec3 normal) {
    float light = 0.0;
    for (int i = 0; i < FLASHES; i++) {
        vec3 toward = flashes[2 * i].xyz - point;
        float square = dot(toward, toward);
        float near = max(1.0 - square * flashes[2 * i].w, 0.0);
        light += flashes[2 * i + 1].x * (near * near * max(0.15 + dot(toward, normal) * inversesqrt(square + 1.0), 0.0));
    }
    return light;
}

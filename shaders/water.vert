#include "frame.glsl"
#include "wave.glsl"

layout(location = 0) in vec2 share; // of the way across the tile
layout(location = 1) in vec4 tile;  // x and z of its corners

uniform mat4 uvMatrix;

out vec3 point;
out vec4 surface; // the scrolled uv, and the waves' tilt

void main() {
    precise vec2 place = tile.xy * (1.0 - share) + tile.zw * share;
    vec2 model = place / WATER_MESH_SCALE, phases = wavePhases(model);

    // The swell dies away beyond the arena, so that the open sea needs few vertices.
    vec2 outside = abs(place - 0.5 * ARENA_SIZE) - 0.5 * ARENA_SIZE;
    float swell = ramp(SWELL_MARGIN, 0.5 * SWELL_MARGIN, max(outside.x, outside.y));

    point = vec3(place.x, WATER_LEVEL + swell * waveHeight(phases), place.y);
    surface = vec4((uvMatrix * vec4(model, 0.0, 1.0)).xy, swell * waveTilt(phases));
    gl_Position = viewProjection * vec4(point, 1.0);
}

#include "frame.glsl"

layout(location = 0) in vec2 share; // of the way across the tile
layout(location = 1) in vec4 tile;  // x and z of its corners

uniform mat4 uvMatrix;

out vec4 point;   // w: depth from the sun
out vec4 surface; // the scrolled uv, and the x and z of the normal whose y is 1
out vec4 cascades;
out vec4 ray;     // from the eye; w: the firelight

void main() {
    precise vec2 place = tile.xy * (1.0 - share) + tile.zw * share;
    vec2 model = place / WATER_MESH_SCALE;
    vec2 phases = WAVE_SPEED * eye.w + WAVE_NUMBERS * model;

    // The swell dies away beyond the arena, so that the open sea needs few vertices.
    vec2 outside = abs(place - 0.5 * ARENA_SIZE) - 0.5 * ARENA_SIZE;
    vec2 heights = WAVE_HEIGHTS * clamp(2.0 - 2.0 * max(outside.x, outside.y) / SWELL_MARGIN, 0.0, 1.0);

    point.xyz = vec3(place.x, WATER_LEVEL + heights.x * sin(phases.x) + heights.y * cos(phases.y), place.y);
    surface.xy = (uvMatrix * vec4(model, 0.0, 1.0)).xy;
    surface.zw = heights * WAVE_NUMBERS / WATER_MESH_SCALE * vec2(-cos(phases.x), sin(phases.y));
    cascades = inCascades(point.xyz, point.w);
    ray = vec4(point.xyz - eye.xyz, flashlight(point.xyz, vec3(0.0, 1.0, 0.0)));
    gl_Position = viewProjection * vec4(point.xyz, 1.0);
}

// The relief holds the sun's slant on the blended normal, steepness, sun past the hills, and open sky.
uniform sampler2D relief;
// The fine picture of pressed snow wraps round under its sliding window.
uniform sampler2D nearSnow;
uniform sampler2D farSnow;

vec4 reliefAt(vec2 place) { return texture(relief, place * RELIEF_SCALE + RELIEF_OFFSET); }

float nearSnowAt(vec2 place) { return texture(nearSnow, place * (1.0 / SNOW_WIDTH)).r; }

float farSnowAt(vec2 place) { return texture(farSnow, place * (1.0 / ARENA_SIZE)).r; }

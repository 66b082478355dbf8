// The phases of the two waves at a place in the water mesh's own coordinates.
vec2 wavePhases(vec2 model) { return WAVE_SPEED * eye.w + WAVE_NUMBERS * model; }

float waveHeight(vec2 phases) { return dot(WAVE_HEIGHTS, vec2(sin(phases.x), cos(phases.y))); }

// The x and z of the normal whose y is 1.
vec2 waveTilt(vec2 phases) { return WAVE_HEIGHTS * WAVE_NUMBERS / WATER_MESH_SCALE * vec2(-cos(phases.x), sin(phases.y)); }

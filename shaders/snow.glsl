// The fine picture of pressed snow, which wraps round under its sliding window.
uniform sampler2D nearSnow;
uniform vec4 snowWindow; // its centre's x and z, then the height of a full texel in it and in the far picture

float pressed(vec2 place) { return textureLod(nearSnow, place * (1.0 / SNOW_WIDTH), 0.0).r * snowWindow.z; }

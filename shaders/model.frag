#include "air.glsl"
#include "shade.glsl"

in vec4 sunny;
in vec4 shaded;
in vec4 cascades;

out vec4 colour;

void main() {
    float cleat = fract(sunny.w) < 0.55 ? 1.0 : 0.45; // the rest of a track's link is a gap
    colour = vec4(cleat * mix(shaded.rgb, sunny.rgb, unshadowed(cascades, shaded.w)), 1.0);
}

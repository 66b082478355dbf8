#include "air.glsl"
#include "shade.glsl"

in vec4 sunny;
#if !defined(INDOORS) && !defined(VERTEX_SHADOWS)
in vec4 shaded;
in vec4 cascades;
#endif

out vec4 colour;

void main() {
    float cleat = fract(sunny.w) < 0.55 ? 1.0 : 0.45; // the rest of a track's link is a gap
#if defined(INDOORS) || defined(VERTEX_SHADOWS)
    colour = vec4(cleat * sunny.rgb, 1.0);
#else
    colour = vec4(cleat * mix(shaded.rgb, sunny.rgb, unshadowed(cascades, shaded.w)), 1.0);
#endif
}

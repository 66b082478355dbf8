// What the ground's vertices hand to its pixels. A software rasteriser pays for each number, so a tile gets only those that it needs.
VARYING vec4 spot; // x, z, how deep a full texel of the far snow looks, and the firelight
VARYING vec4 haze;
#ifndef WHOLE      // vertices this close can carry the relief
VARYING vec4 land; // the sun's slant, sun past the hills, open sky, and the height of a full texel of the fine snow
#endif
#if defined(ROCKY) && !defined(WHOLE)
VARYING float steepness;
#endif
#ifdef ROCKY
VARYING float height;
#endif
VARYING vec3 nearCascade; // x, y and depth
#ifdef FAR_SHADED
VARYING vec2 inFarCascade;
#endif

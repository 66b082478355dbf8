#include "frame.glsl"
#include "air.glsl"
#include "piece.glsl"
#include "shade.glsl"

// Faces are small and flat, so each vertex is lit in full and each pixel only chooses between sun and shade.
// With VERTEX_SHADOWS, the vertex makes that choice too.
out vec4 sunny;  // w: links along a track
#ifndef INDOORS // the mirror room has lamps of its own, and neither shadows nor haze
out vec4 shaded; // w: depth from the sun
out vec4 cascades;
#endif

void main() {
    // An image in the mirrors is lit as the real thing, seen from the eye's image.
    vec3 flip = 1.0 - 2.0 * mod(cell.xyz, 2.0);
    vec3 point = placed(), image = point * flip + cell.xyz * ROOM_SIDE;
    vec3 outward = normalize(vec4(normal, 0.0) * rows), toEye = normalize(eye.xyz - image) * flip;
#ifdef INDOORS
    const vec3 key = vec3(1.7, 1.6, 1.5), above = vec3(0.3, 0.6, 0.9), below = vec3(0.5, 0.12, 0.5);
    const vec4 haze = vec4(0.0);
#else
    const vec3 above = skylight, below = groundlight;
    vec3 key = sunlight * ramp(-1.5, 1.5, point.y - paint.w);
    vec4 haze = hazeAlong(image - eye.xyz, image.y);
#endif

    float unburnt = 1.0 - wear.x, gloss = finish.y * unburnt;
    vec3 surface = mix(vec3(0.034, 0.03, 0.03), albedo * mix(vec3(1.0), paint.rgb, finish.x), unburnt);
    float rim = 1.0 - saturate(dot(outward, toEye));
    // The sky is brighter on the sun's side, and that and the eye's own fill keep shaded faces apart.
    float fill = 0.55 + 0.3 * dot(outward, SUN) + 0.75 * (1.0 - rim);
    vec3 light = fill * mix(below, 1.3 * above + 0.2, 0.5 + 0.5 * outward.y) + 0.5 * flashlight(point, outward) * firelight + finish.z * unburnt;
    vec3 inShade = surface * light + above * gloss * (0.01 + 0.25 * rim * rim * rim) + wear.y * vec3(0.7, 0.45, 0.25);

    float slant = saturate(dot(outward, SUN));
    float glint = ramp(0.8, 1.0, dot(outward, normalize(toEye + SUN)));
    vec3 direct = key * (0.85 * slant * surface + 0.2 * gloss * glint * glint * min(4.0 * slant, 1.0));

    sunny = vec4(cell.w * display(mix(inShade + direct, haze.rgb, haze.a)), finish.w > 0.0 ? finish.w / TRACK_LINK - wear.z : 0.25);
#ifndef INDOORS
    shaded.rgb = display(mix(inShade, haze.rgb, haze.a));
    // The shadow is looked up a little off the surface, which would otherwise shade itself.
    cascades = inCascades(point + outward * (1.5 * farCascade.w) + SUN * (0.25 + 0.005 * distance(point, eye.xyz)), shaded.w);
#endif
#ifdef VERTEX_SHADOWS
    sunny.rgb = mix(shaded.rgb, sunny.rgb, unshadowed(cascades, shaded.w));
#endif
    gl_Position = viewProjection * vec4(image, 1.0);
}

#include "frame.glsl"
#include "air.glsl"
#include "land.glsl"
#define VARYING out
#include "ground.glsl"

layout(quads, equal_spacing, cw) in;

in vec4 cControl[];
patch in vec4 cPlace;
patch in float cWidth;

uniform vec4 focus; // x and z of the middle of the fine snow; 1 if that is drawn; 1 for the wireframe
uniform vec4 snowWindow; // its centre's x and z, then the height of a full texel in it and in the far picture

// The five quartic Bernstein weights. At 0 and 1 they are exactly 0 and 1, so neighbouring patches agree on their edge.
float[5] bernstein(float t) {
    float s = 1.0 - t;
    return float[5](s * s * s * s, 4.0 * s * s * s * t, 6.0 * s * s * t * t, 4.0 * s * t * t * t, t * t * t * t);
}

void main() {
    precise vec2 uv = cPlace.zw + gl_TessCoord.xy * cWidth;
    float across[5] = bernstein(uv.x), along[5] = bernstein(uv.y);
    precise vec4 blend = vec4(0.0); // normal, height
    for (int row = 0; row < 5; row++) {
        precise vec4 line = vec4(0.0);
        for (int column = 0; column < 5; column++) {
            line += across[column] * cControl[5 * row + column];
        }
        blend += along[row] * line;
    }
    precise vec2 place = (cPlace.xy + uv) * PATCH_SIZE;
    vec3 normal = normalize(blend.xyz);
    vec3 point = vec3(place.x, blend.w, place.y);
    spot = vec4(place, -1.5 * snowWindow.w, 0.6 * flashlight(point, normal));

    // Round the focus, tiles of fine snow lie in a hole in the whole patches. The hole's edge dips
    // under the tiles, and their own rim dips under the patches, so the two never part.
    precise float away = distance(place, focus.xy);
#ifdef WHOLE
    precise float lift = -HOLLOW_DEPTH * focus.z * ramp(HOLE_RADIUS + 7.0, HOLE_RADIUS + 5.0, away);
    gl_ClipDistance[0] = away - focus.z * HOLE_RADIUS;
#else
    vec2 offCentre = abs(place - snowWindow.xy);
    float prints = snowWindow.z * min(ramp(0.47 * SNOW_WIDTH, 0.4 * SNOW_WIDTH, max(offCentre.x, offCentre.y)),
                                      ramp(TILE_RADIUS - 3.0, FINE_RADIUS + 6.0, away));
    land = vec4(0.5 + 0.5 * dot(normal, SUN), reliefAt(place).zw, prints);
    spot.z *= 1.0 - 0.45 * min(prints, 1.25);
    float steep = 1.0 - normal.y * normal.y;
#ifdef ROCKY
    steepness = steep;
#endif
    float depth = nearSnowAt(place) * snowWindow.z * ramp(0.5, 0.3, steep); // rock takes no print
    precise float lift = depth * ramp(FINE_RADIUS + 3.0, FINE_RADIUS, away) - 0.6 * ramp(TILE_RADIUS - 0.5, TILE_RADIUS, away);
    gl_ClipDistance[0] = 1.0;
#endif
#ifdef ROCKY
    height = point.y;
#endif
    vec4 cascades = inCascades(point, nearCascade.z);
    nearCascade.xy = cascades.xy;
#ifdef FAR_SHADED
    inFarCascade = cascades.zw;
#endif
#ifndef TRAILED
    spot.z *= farSnowAt(place);
#endif
    haze = focus.w > 0.0 ? vec4(0.0, 0.02, 0.04, 1.0) : hazeAlong(point - eye.xyz, point.y);
    precise vec4 clip = viewProjection * vec4(place.x, blend.w + lift + 0.08 * focus.w, place.y, 1.0);
    gl_Position = clip;
}

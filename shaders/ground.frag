#include "air.glsl"
#include "shade.glsl"
#include "land.glsl"
#define VARYING in
#include "ground.glsl"

// The sun's slant on drifts and on crags, the rock's tone, how well it holds snow.
uniform sampler2D grain;
// The first of those at the four corners of each texel. In software, one look at this is cheaper than filtering that.
uniform sampler2D drifts;

out vec4 colour;

void main() {
#ifdef WHOLE
    vec4 relief = reliefAt(spot.xy);
    vec3 land = relief.xzw;
    float steepness = relief.y;
#endif
    // The grain is turned so that its u runs toward the sun.
    const vec2 sunward = normalize(SUN.xz);
    vec2 uv = vec2(dot(spot.xy, sunward), dot(spot.xy, vec2(sunward.y, -sunward.x))) * (1.0 / GRAIN_WIDTH);
    vec4 detail = texture(grain, uv); // compiled out for close snow
#ifdef DISTANT
    float drift = detail.r;
#else
    vec2 texel = uv * GRAIN_SIDE - 0.5, within = fract(texel);
    vec4 corners = texture(drifts, (texel - within + 0.5) / GRAIN_SIDE); // at its middle, since a GPU may round its edge either way
    vec2 sides = mix(corners.xy, corners.zw, within.y);
    float drift = mix(sides.x, sides.y, within.x);
#endif

    float depth = spot.z, tilt = 0.4 * drift - 0.2;
#ifdef TRAILED
    depth *= farSnowAt(spot.xy);
#endif
#ifdef PRINTED
    // The slope between two neighbouring heights is what tilts the normal toward the sun or away.
    const vec2 apart = sunward * (0.6 * SNOW_WIDTH / SNOW_SIDE);
    float ahead = land.w * nearSnowAt(spot.xy + apart), behind = land.w * nearSnowAt(spot.xy - apart);
    tilt += (behind - ahead) * (0.4 / length(apart));
    depth = max(depth, -0.5 * (ahead + behind));
#endif
    vec3 albedo = mix(vec3(0.84, 0.87, 0.9), vec3(0.36, 0.48, 0.68), saturate(depth * 2.3));

#ifdef ROCKY
    // Snow slides off what is steep, but for its ledges, and the waves wash it off the shore.
    float ledge = abs(fract(dot(vec3(spot.xy, height), vec3(0.022, -0.017, 0.095)) + 1.8 * detail.a + 1.5 * land.z) - 0.5);
    float bare = min(steepness + 0.01, 0.35 + 0.09 * steepness) - 0.5 * detail.a - 0.3 * ledge;
    float rock = ramp(0.0, 0.035, min(bare, steepness - SNOWY_STEEPNESS));
    float aboveWaves = height - SNOWY_HEIGHT + 4.0 * detail.a;
    float snow = (1.0 - rock) * ramp(0.0, 0.25, aboveWaves);

    vec3 stone = mix(vec3(0.022, 0.024, 0.04), vec3(0.15, 0.135, 0.15), detail.b * (1.6 - 2.6 * ledge));
    vec3 shingle = mix(vec3(0.025, 0.04, 0.055), vec3(0.2, 0.21, 0.25), ramp(-5.0, 0.5, aboveWaves)) * (0.45 + detail.b);
    albedo = mix(mix(shingle, stone, rock), albedo, snow);
    tilt = mix((detail.g - 0.5) * (0.6 + rock), tilt, snow);
#endif

    float sun = saturate(2.0 * land.x - 1.0 + tilt) * land.y;
#ifdef FAR_SHADED
    sun *= unshadowed(vec4(nearCascade.xy, inFarCascade), nearCascade.z);
#else
    sun *= unshadowedIn(0.0, nearCascade.xy, nearCascade.z);
#endif
    // The sky is brightest round the sun, so relief shows in the shade too.
    vec3 light = sunlight * sun + skylight * max(0.4 + 0.7 * land.z + 0.8 * tilt + 0.35 * land.x, 0.2) + firelight * spot.w;
    colour = vec4(display(mix(albedo * light, haze.rgb, haze.a)), 1.0);
}

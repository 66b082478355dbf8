#include "air.glsl"
#include "shade.glsl"
#include "land.glsl"

in vec4 point;
in vec4 cascades;
in vec4 haze;
in vec4 flash;
#ifndef WHOLE
in vec4 land;
in float prints;
#endif

// The sun's slant on drifts and on crags, the rock's tone, how well it holds snow.
#ifndef DISTANT
#define grain closeGrain // the same without mipmaps, as choosing one is slow in software
#endif
uniform sampler2D grain;

out vec4 colour;

void main() {
#ifdef WHOLE
    vec4 land = reliefAt(point.xz);
#endif
    // The grain is turned so that its u runs toward the sun.
    const vec2 sunward = normalize(SUN.xz);
    vec4 detail = texture(grain, vec2(dot(point.xz, sunward), dot(point.xz, vec2(sunward.y, -sunward.x))) * (1.0 / GRAIN_WIDTH));

    float depth = flash.w, tilt = 0.4 * detail.r - 0.2;
#ifdef TRAILED
    depth *= farSnowAt(point.xz);
#endif
#ifdef PRINTED
    // The slope between two neighbouring heights is what tilts the normal toward the sun or away.
    const vec2 apart = sunward * (0.6 * SNOW_WIDTH / SNOW_SIDE);
    float ahead = prints * nearSnowAt(point.xz + apart), behind = prints * nearSnowAt(point.xz - apart);
    tilt += (behind - ahead) * (0.4 / length(apart));
    depth = max(depth, -0.5 * (ahead + behind));
#endif
    vec3 albedo = mix(vec3(0.84, 0.87, 0.9), vec3(0.36, 0.48, 0.68), saturate(depth * 2.3));

#ifdef ROCKY
    // Snow slides off what is steep, but for its ledges, and the waves wash it off the shore.
    float ledge = abs(fract(dot(point.xyz, vec3(0.022, 0.095, -0.017)) + 1.8 * detail.a + 1.5 * land.w) - 0.5);
    float bare = min(land.y + 0.01, 0.35 + 0.09 * land.y) - 0.5 * detail.a - 0.3 * ledge;
    float rock = ramp(0.0, 0.035, min(bare, land.y - SNOWY_STEEPNESS));
    float aboveWaves = point.y - SNOWY_HEIGHT + 4.0 * detail.a;
    float snow = (1.0 - rock) * ramp(0.0, 0.25, aboveWaves);

    vec3 stone = mix(vec3(0.022, 0.024, 0.04), vec3(0.15, 0.135, 0.15), detail.b * (1.6 - 2.6 * ledge));
    vec3 shingle = mix(vec3(0.025, 0.04, 0.055), vec3(0.2, 0.21, 0.25), ramp(-5.0, 0.5, aboveWaves)) * (0.45 + detail.b);
    albedo = mix(mix(shingle, stone, rock), albedo, snow);
    tilt = mix((detail.g - 0.5) * (0.6 + rock), tilt, snow);
#endif

    float sun = saturate(2.0 * land.x - 1.0 + tilt) * land.z * unshadowed(cascades, point.w);
    // The sky is brightest round the sun, so relief shows in the shade too.
    vec3 light = sunlight * sun + skylight * max(0.4 + 0.7 * land.w + 0.8 * tilt + 0.35 * land.x, 0.2) + flash.rgb;
    colour = vec4(display(mix(albedo * light, haze.rgb, haze.a)), 1.0);
}

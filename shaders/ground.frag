#include "frame.glsl"
#include "air.glsl"
#include "light.glsl"
#include "snow.glsl"

in vec3 point;
in vec4 haze;

uniform sampler2D relief; // the blended normal's x and z, sun past the hills, open sky
uniform sampler2D drifts;
uniform sampler2D crags;
uniform sampler2D farSnow;

out vec4 colour;

void main() {
    vec4 land = texture(relief, point.xz * RELIEF_SCALE + RELIEF_OFFSET);
    vec4 drift = texture(drifts, point.xz * (1.0 / 44.0));
    vec4 crag = texture(crags, (point.xz + point.y * vec2(0.45, 0.3)) * (1.0 / 110.0));
    vec2 slope = land.xy * 2.0 - 1.0;

    // Snow slides off what is steep, and the waves wash it off the shore.
    float rock = ramp(0.0, 0.03, dot(slope, slope) - 0.08 - 0.5 * crag.a);
    float aboveWaves = point.y - HIGH_WATER + 2.5 * (crag.a + drift.b - 0.8);
    float shore = ramp(0.25, 0.0, aboveWaves);
    float snow = (1.0 - rock) * (1.0 - shore);

    float depth = -0.8 * snowWindow.w * texture(farSnow, point.xz * (1.0 / ARENA_SIZE)).r;
    vec2 bump = (drift.xy - 0.5) * 0.55;
#ifdef NEAR
    const float cell = SNOW_WIDTH / SNOW_SIDE;
    vec2 offCentre = abs(point.xz - snowWindow.xy);
    float within = ramp(0.49 * SNOW_WIDTH, 0.4 * SNOW_WIDTH, max(offCentre.x, offCentre.y));
    float here = pressed(point.xz - 0.4 * cell);
    vec2 wall = here - vec2(pressed(point.xz + vec2(0.6, -0.4) * cell), pressed(point.xz + vec2(-0.4, 0.6) * cell));
    bump += wall * (within / cell);
    depth = max(depth * (1.0 - 0.35 * within), -here * within);
#endif
    depth = saturate(depth * 2.2) * snow;

    slope += mix((crag.xy - 0.5) * mix(0.5, 1.3, rock), bump, snow);
    vec3 normal = normalize(vec3(slope.x, sqrt(max(1.0 - dot(land.xy * 2.0 - 1.0, land.xy * 2.0 - 1.0), 0.04)), slope.y));

    vec3 stone = mix(vec3(0.035, 0.035, 0.05), vec3(0.2, 0.16, 0.15), crag.b * crag.b * 1.6);
    vec3 shingle = mix(vec3(0.03, 0.04, 0.055), vec3(0.2, 0.2, 0.23), ramp(-6.0, 0.5, aboveWaves)) * (0.5 + drift.b);
    vec3 white = mix(vec3(0.84, 0.86, 0.9) * (0.9 + 0.2 * drift.b), vec3(0.42, 0.53, 0.72), depth);
    vec3 albedo = mix(mix(shingle, stone, rock), white, snow);

    float sun = saturate(dot(normal, SUN)) * land.z * unshadowed((toSunlight * vec4(point, 1.0)).xyz);
    vec3 ambient = mix(groundlight.rgb, skylight.rgb, 0.5 + 0.5 * normal.y) * (0.45 + 0.75 * land.w);
    vec3 light = sunlight.rgb * sun * (1.0 + 1.5 * drift.a * snow) + ambient + flashlight(point, normal);
    colour = vec4(display(mix(albedo * light, haze.rgb, haze.a)), 1.0);
}

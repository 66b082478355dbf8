#include "frame.glsl"
#include "air.glsl"
#include "light.glsl"

in vec3 point;
in vec4 surface;

uniform sampler2D seabed; // its height, and sun past the hills
uniform sampler2D ripples;
uniform sampler2D lava;

out vec4 colour;

const float lavaShare = 0.35;

void main() {
    vec2 bed = texture(seabed, point.xz * RELIEF_SCALE + RELIEF_OFFSET).xy;
    vec3 broad = texture(ripples, surface.xy).xyz;
    // This layer ignores the scrolling along one axis, so that the two slide over each other.
    vec3 fine = texture(ripples, vec2(point.z * 0.031, 3.0 * surface.x) + 0.04 * broad.xy).xyz;
    vec2 tilt = surface.zw + (broad.xy - 0.5) * 0.3 + (fine.yx - 0.5) * 0.22;
    vec3 normal = normalize(vec3(tilt.x, 1.0, tilt.y));

    vec3 ray = point - eye.xyz;
    float range = length(ray);
    ray /= range;
    vec3 mirrored = reflect(ray, normal);
    mirrored.y = abs(mirrored.y);
    float grazing = 1.0 - saturate(-dot(ray, normal));
    float sheen = 0.03 + 0.55 * grazing * grazing * grazing * grazing * grazing;

    float depth = point.y - mix(SEABED_RANGE.x, SEABED_RANGE.y, bed.x);
    float sun = bed.y * unshadowed((toSunlight * vec4(point, 1.0)).xyz);
    vec3 light = skylight.rgb + sunlight.rgb * (sun * saturate(dot(normal, SUN))) + flashlight(point, normal);

    float deep = ramp(0.0, 9.0, depth);
    vec3 water = light * mix(vec3(0.035, 0.22, 0.25), vec3(0.004, 0.026, 0.058), deep * (2.0 - deep));
    float heat = texture(lava, surface.xy + 0.035 * tilt).r * deep;
    water = mix(water, heat * mix(vec3(2.2, 0.16, 0.01), vec3(6.0, 1.3, 0.06), heat), lavaShare);
    water = mix(water, clearSky(mirrored), sheen);

    float glint = ramp(0.975, 1.0, dot(mirrored, SUN));
    glint *= glint;
    water += sunlight.rgb * (sun * glint * glint * (0.25 + sheen) * 2.0);

    float foam = ramp(0.0, 0.45, fine.z * 0.75 + 0.55 - depth * 0.5 + (broad.x - 0.5));
    water = mix(water, 0.8 * light, foam);
    colour = vec4(display(mix(water, horizon(ray), hazeOver(range, WATER_LEVEL))), 1.0);
}

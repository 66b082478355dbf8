#include "air.glsl"
#include "shade.glsl"

in vec4 point;
in vec4 surface;
in vec4 cascades;
in vec4 ray;

uniform sampler2D seabed;  // its height, and sun past the hills
uniform sampler2D ripples; // slope, and a lace of foam
uniform sampler2D lava;

out vec4 colour;

const float lavaShare = 0.35;

void main() {
    vec2 bed = texture(seabed, point.xz * RELIEF_SCALE + RELIEF_OFFSET).xy;
    vec3 broad = texture(ripples, 3.0 * surface.xy).xyz;
    // This layer scrolls along one axis only, so that the two slide over each other.
    vec3 fine = texture(ripples, vec2(point.z * 0.065, 8.0 * surface.x) + 0.03 * broad.xy).xyz;
    vec2 tilt = surface.zw + (broad.xy - 0.5) * 0.3 + (fine.yx - 0.5) * 0.3;
    vec3 normal = normalize(vec3(tilt.x, 1.0, tilt.y));

    float range = length(ray.xyz);
    vec3 view = ray.xyz / range;
    vec3 mirrored = reflect(view, normal);
    mirrored.y = abs(mirrored.y) + 0.06;
    float grazing = 1.0 - saturate(-dot(view, normal));
    float sheen = 0.025 + 0.45 * grazing * grazing * grazing * grazing * grazing;

    float depth = point.y - mix(SEABED_RANGE.x, SEABED_RANGE.y, bed.x);
    float sun = bed.y * unshadowed(cascades, point.w);
    vec3 light = skylight + sunlight * (sun * saturate(dot(normal, SUN))) + firelight * ray.w;

    float deep = ramp(0.0, 10.0, depth);
    vec3 water = light * mix(vec3(0.03, 0.3, 0.36), vec3(0.004, 0.034, 0.075), deep * (2.0 - deep));
    float heat = texture(lava, surface.xy + 0.03 * tilt).r * deep * ramp(750.0, 200.0, range);
    water = mix(water, heat * mix(vec3(1.8, 0.1, 0.0), vec3(7.0, 1.5, 0.06), heat), lavaShare);
    water = mix(water, clearSky(mirrored), sheen);

    float glint = ramp(0.991, 1.0, dot(reflect(view, normal), SUN));
    water += sunlight * (sun * glint * glint * (0.8 + 2.0 * sheen));

    float foam = ramp(0.0, 0.35, fine.z * 0.7 + 0.1 - depth * 0.42 + broad.x);
    water = mix(water, 0.85 * light, foam);
    vec4 haze = hazeAlong(ray.xyz, WATER_LEVEL);
    colour = vec4(display(mix(water, haze.rgb, haze.a)), 1.0);
}

#include "frame.glsl"
#include "air.glsl"
#include "light.glsl"

in vec4 point;
in vec4 facing;
in vec4 surface;
in vec4 haze;
in vec4 toEye;
flat in float brightness;

out vec4 colour;

void main() {
    vec3 normal = normalize(facing.xyz);
    // Every other half link of a track is a gap between cleats.
    vec3 albedo = surface.rgb * (fract(surface.w) < 0.55 ? 1.0 : 0.2);

    vec3 clear = point.xyz + normal * (2.0 * farCascade.w) + SUN * (0.25 + 0.004 * distance(point.xyz, eye.xyz));
    float sun = ramp(-1.5, 1.5, point.w) * unshadowed((toSunlight * vec4(clear, 1.0)).xyz);
    float slant = saturate(dot(normal, SUN));
    vec3 light = sunlight.rgb * (0.7 * sun * slant) + 1.25 * mix(groundlight.rgb, skylight.rgb, 0.5 + 0.5 * normal.y);
    light += flashlight(point.xyz, normal) + toEye.w;

    float glint = ramp(0.86, 1.0, dot(normal, normalize(toEye.xyz + SUN)));
    float rim = 1.0 - saturate(dot(normal, toEye.xyz));
    vec3 shine = sunlight.rgb * (0.3 * sun * glint * glint * min(4.0 * slant, 1.0)) + skylight.rgb * (0.03 + 0.35 * rim * rim * rim);
    colour = vec4(brightness * display(mix(albedo * light + facing.w * shine, haze.rgb, haze.a)), 1.0);
}

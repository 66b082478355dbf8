#include "frame.glsl"
#include "air.glsl"

in vec3 ray;

uniform sampler2D clouds;

out vec4 colour;

void main() {
    vec3 direction = normalize(ray);
    float sunward = saturate(dot(direction, SUN));
    float glare = 0.006 / (1.006 - sunward);
    vec3 sky = clearSky(direction) + vec3(2.4, 1.3, 0.5) * glare * ramp(0.0, 0.2, direction.y);

    // The clouds' u runs toward the sun, so their second channel says which side is lit.
    vec2 overhead = direction.xz / (max(direction.y, 0.0) + 0.16);
    vec2 cloud = texture(clouds, vec2(dot(overhead, SUN.xz), dot(overhead, vec2(SUN.z, -SUN.x))) * vec2(0.19, 0.11) + 0.3).rg;
    float cover = smoothstep(0.52, 0.8, cloud.r) * ramp(0.02, 0.2, direction.y);
    vec3 lit = mix(vec3(0.42, 0.42, 0.66), vec3(1.35, 0.88, 0.72) * (1.0 + sunward * sunward), saturate(0.6 + 5.0 * (cloud.r - cloud.g)));
    sky = mix(sky, lit, 0.85 * cover) + vec3(14.0, 10.0, 5.0) * ramp(0.9991, 0.9995, sunward);
    colour = vec4(display(sky), 1.0);
}

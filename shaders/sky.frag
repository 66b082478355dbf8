#include "air.glsl"

in vec3 ray;
in vec3 sky;
in vec3 cloudTop;

uniform sampler2D clouds; // cover, and how far each part faces the sun, which lies along u

out vec4 colour;

void main() {
    vec3 direction = normalize(ray);
    vec2 overhead = direction.xz / (max(direction.y, 0.0) + 0.22);
    vec2 cloud = texture(clouds, vec2(dot(overhead, SUN.xz), dot(overhead, vec2(SUN.z, -SUN.x))) * vec2(0.26, 0.17) + 0.3).rg;
    float cover = ramp(0.2, 0.65, cloud.r) * ramp(0.03, 0.2, direction.y);
    vec3 cloudy = mix(sky, mix(vec3(0.62, 0.63, 0.78), cloudTop, cloud.g), 0.9 * cover);

    float halo = ramp(0.99, 0.9994, dot(direction, SUN));
    halo *= halo * halo;
    colour = vec4(cloudy + vec3(0.25, 0.2, 0.1) * halo * halo + ramp(0.9, 1.0, halo), 1.0);
}

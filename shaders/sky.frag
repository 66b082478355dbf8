#include "air.glsl"

in vec3 sky;
#ifdef CLOUDY
in vec3 ray;
in vec3 cloudTop;
in vec2 uv;

uniform sampler2D clouds; // cover, and how far each part faces the sun, which lies along u
#endif

out vec4 colour;

void main() {
    colour = vec4(sky, 1.0);
#ifdef CLOUDY
    vec2 cloud = texture(clouds, uv).rg;
    float cover = ramp(THIN_CLOUD, 0.65, cloud.r) * ramp(LOWEST_CLOUD, 0.2, ray.y);
    colour.rgb = mix(sky, mix(vec3(0.62, 0.63, 0.78), cloudTop, cloud.g), 0.9 * cover);

    float halo = ramp(SUN_HALO, 0.9994, dot(normalize(ray), SUN));
    halo *= halo * halo;
    colour.rgb += vec3(0.25, 0.2, 0.1) * halo * halo + ramp(0.9, 1.0, halo);
#endif
}

#include "air.glsl"

// A grid over the view. The sky's colours change slowly enough to be worked out at its corners.
layout(location = 0) in vec2 corner;

uniform mat4 toRay; // from clip space to a direction in the world

out vec3 ray;
out vec3 sky;
out vec3 cloudTop;

void main() {
    gl_Position = vec4(2.0 * corner - 1.0, 1.0, 1.0);
    ray = (toRay * gl_Position).xyz;
    vec3 direction = normalize(ray);
    float sunward = saturate(dot(direction, SUN));
    float glare = 0.012 / (1.02 - sunward) * ramp(0.0, 0.2, direction.y);
    sky = display(clearSky(direction) + vec3(2.4, 1.3, 0.45) * glare);
    cloudTop = display(vec3(1.35, 1.0, 0.85) + vec3(1.8, 0.7, 0.0) * sunward * sunward);
}

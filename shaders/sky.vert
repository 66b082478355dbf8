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
    float glare = 0.011 / (1.018 - sunward) * ramp(0.0, 0.25, direction.y);
    sky = display(clearSky(direction) + vec3(2.4, 1.7, 0.75) * glare);
    cloudTop = display(vec3(1.55, 1.2, 1.0) + vec3(2.2, 0.9, 0.0) * sunward * sunward);
}

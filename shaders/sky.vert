#include "frame.glsl"
#include "air.glsl"

// A dome round the eye. The sky's colours change slowly enough to be worked out at its vertices.
layout(location = 0) in vec3 direction;
layout(location = 1) in vec2 texel;

uniform vec4 lowest; // the slope down to the dome's rim

out vec3 sky;
#ifdef CLOUDY
out vec3 ray;
out vec3 cloudTop;
out vec2 uv;
#endif

void main() {
    vec3 place = direction.y < -0.5 ? vec3(normalize(direction.xz), lowest.x).xzy : direction;
    gl_Position = (viewProjection * vec4(place, 0.0)).xyww;
    float sunward = saturate(dot(direction, SUN));
    float glare = 0.011 / (1.018 - sunward) * ramp(0.0, 0.25, direction.y);
    sky = display(clearSky(normalize(place)) + vec3(2.4, 1.7, 0.75) * glare);
#ifdef CLOUDY
    ray = direction;
    cloudTop = display(vec3(1.55, 1.2, 1.0) + vec3(2.2, 0.9, 0.0) * sunward * sunward);
    uv = texel;
#endif
}

#include "frame.glsl"
#include "piece.glsl"

out vec3 outward;
out vec3 ray;

void main() {
    outward = position;
    ray = placed() - eye.xyz;
    gl_Position = viewProjection * vec4(placed(), 1.0);
}

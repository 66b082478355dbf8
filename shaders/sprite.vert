#include "frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 colour;

out vec2 uv;
out vec4 tint;

void main() {
    uv = texel;
    tint = colour;
    gl_Position = viewProjection * vec4(position, 1.0);
}

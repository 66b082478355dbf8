#include "piece.glsl"

uniform mat4 toCascade;

void main() { gl_Position = toCascade * vec4(placed(), 1.0); }

layout(location = 0) in vec2 corner;

uniform vec4 texel; // its width and height

out vec4 uv; // and the texel's size, which costs less here than as a uniform

void main() {
    uv = vec4(corner, texel.xy);
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
}

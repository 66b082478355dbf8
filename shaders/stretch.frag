// llvmpipe has a 2D path, twice as fast as a blit, for a shader this plain on a rectangle.
// It also needs a BGRA picture, and a window with no depth buffer.
in vec2 uv;

uniform sampler2D picture;

out vec4 colour;

void main() { colour = texture(picture, uv); }

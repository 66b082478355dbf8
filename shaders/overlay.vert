layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 ink;

uniform mat4 projection;

// The layer is flat, and a software renderer saves a division for each pixel.
noperspective out vec2 uv;
noperspective out vec4 tint;

void main() {
	uv = texel;
	tint = ink;
	gl_Position = projection * vec4(position, 0.0, 1.0);
}

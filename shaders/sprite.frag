in vec2 uv;
in vec4 tint;

uniform sampler2D picture;

out vec4 colour;

void main() {
#ifdef GLOW
    // A soft spot, or with u at 0 a soft line. The mirror room is full of both, and this is far cheaper than a texture.
    float near = max(1.0 - dot(uv, uv), 0.0);
    colour = tint * (near * near * near);
#else
    colour = tint * texture(picture, uv);
#endif
}

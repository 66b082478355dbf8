uniform sampler2D picture; // the glyph atlas, unless PICTURE is defined

noperspective in vec2 uv;
noperspective in vec4 tint;

out vec4 colour;

void main() {
#ifdef PICTURE
	colour = tint * texture(picture, uv);
#else
	colour = tint * texture(picture, uv).r;
#endif
}

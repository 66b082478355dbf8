// Smooths jagged edges by averaging along them, and leaves everything else as it is.
in vec4 uv;

uniform sampler2D picture;

out vec4 colour;

// The change in x and y across four gathered texels.
vec2 change(vec4 four) { return vec2(four.y + four.z - four.x - four.w, four.x + four.y - four.z - four.w); }

void main() {
    // The two blocks share this pixel. Green stands for brightness.
    vec4 below = textureGather(picture, uv.xy - 0.5 * uv.zw, 1), above = textureGather(picture, uv.xy + 0.5 * uv.zw, 1);
    vec2 across = change(below) + change(above);
    vec2 size = abs(across);
    float major = max(size.x, size.y), minor = min(size.x, size.y);

    // An edge that is nearly level or upright has long steps, and needs a long reach.
    float reach = clamp(6.0 * major - 0.6, 0.0, 1.0) * (1.1 - 0.65 * minor / (major + 0.001));
    vec2 along = vec2(across.y, -across.x) * (reach / (major + 0.001)) * uv.zw;
    colour = 0.5 * (texture(picture, uv.xy + along) + texture(picture, uv.xy - along));
#ifdef STRETCHED
    // Stretching will blur the picture, so it is sharpened first.
    colour.rgb += clamp(0.8 * (colour.g - dot(below + above, vec4(0.125))), -0.06, 0.06);
#endif
}

// Smooths jagged edges by averaging along them, and leaves everything else as it is.
in vec4 uv;

uniform sampler2D picture;

out vec4 colour;

void main() {
    vec3 here = texture(picture, uv.xy).rgb;
    vec3 left = texture(picture, uv.xy - vec2(uv.z, 0.0)).rgb, right = texture(picture, uv.xy + vec2(uv.z, 0.0)).rgb;
    vec3 below = texture(picture, uv.xy - vec2(0.0, uv.w)).rgb, above = texture(picture, uv.xy + vec2(0.0, uv.w)).rgb;

    // Green stands for brightness. Contrast along y means an edge that runs along x.
    vec2 contrast = abs(vec2(left.g, below.g) - here.g) + abs(vec2(right.g, above.g) - here.g);
    float total = contrast.x + contrast.y;
    vec3 along = 0.5 * mix(below + above, left + right, contrast.y / (total + 0.001));
    colour = vec4(mix(here, along, clamp(5.0 * total - 0.3, 0.0, 0.62)), 1.0);
#ifdef STRETCHED
    // Stretching will blur the picture, so it is sharpened first.
    colour.rgb += clamp(0.8 * colour.g - 0.2 * (left.g + right.g + below.g + above.g), -0.06, 0.06);
#endif
}

// Each instance is a patch, or a square tile of one, and each vertex is one of the patch's 25 control points.
layout(location = 0) in vec2 control; // column and row within the patch
layout(location = 1) in vec4 place;   // the patch's column and row, and the tile's first u and v
layout(location = 2) in vec4 outer;
layout(location = 3) in vec2 inner;   // the inner factor, and the tile's width in u and v

uniform sampler2D controls; // normal, height

out vec4 vControl;
out vec4 vPlace;
out vec4 vOuter;
out vec2 vInner;

void main() {
    vControl = texelFetch(controls, ivec2(place.xy * 4.0 + control), 0);
    vPlace = place;
    vOuter = outer;
    vInner = inner;
}

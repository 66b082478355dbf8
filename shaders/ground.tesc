layout(vertices = 25) out;

in vec4 vControl[];
in vec4 vPlace[];
in vec4 vOuter[];
in vec2 vInner[];

out vec4 cControl[];
patch out vec4 cPlace;
patch out float cWidth;

void main() {
    cControl[gl_InvocationID] = vControl[gl_InvocationID];
    if (gl_InvocationID == 0) {
        cPlace = vPlace[0];
        cWidth = vInner[0].y;
        gl_TessLevelOuter[0] = vOuter[0].x;
        gl_TessLevelOuter[1] = vOuter[0].y;
        gl_TessLevelOuter[2] = vOuter[0].z;
        gl_TessLevelOuter[3] = vOuter[0].w;
        gl_TessLevelInner[0] = vInner[0].x;
        gl_TessLevelInner[1] = vInner[0].x;
    }
}

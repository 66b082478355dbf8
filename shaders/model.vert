#include "frame.glsl"
#include "air.glsl"
#include "piece.glsl"

// An image in the mirrors is lit as the real thing, seen from the eye's image.
out vec4 point;   // w: how high it is over the hills' shadow
out vec4 facing;  // the normal, and gloss
out vec4 surface; // albedo, and links along a track
out vec4 haze;
out vec4 toEye;   // w: glow
flat out float brightness;

void main() {
    vec3 flip = 1.0 - 2.0 * mod(cell.xyz, 2.0);
    point.xyz = placed();
    point.w = point.y - paint.w;
    vec3 image = point.xyz * flip + cell.xyz * ROOM_SIDE;

    facing = vec4(normalize(vec4(normal, 0.0) * rows), finish.y * (1.0 - wear.x));
    surface.rgb = mix(albedo * mix(vec3(1.0), paint.rgb, finish.x), vec3(0.014), wear.x) + wear.y * vec3(0.5, 0.35, 0.2);
    surface.w = finish.w > 0.0 ? finish.w / TRACK_LINK - wear.z : 0.25;
    haze = hazeAt(image);
    toEye = vec4(normalize(eye.xyz - image) * flip, finish.z * (1.0 - wear.x) + wear.y);
    brightness = cell.w;
    gl_Position = viewProjection * vec4(image, 1.0);
}

layout(location = 0) in vec2 corner;

uniform mat4 toRay; // from clip space to a direction in the world

out vec3 ray;

void main() {
    ray = (toRay * vec4(corner, 1.0, 1.0)).xyz;
    gl_Position = vec4(corner, 1.0, 1.0);
}

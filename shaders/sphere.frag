in vec3 outward;
in vec3 ray;

uniform samplerCube surroundings; // as displayed, so it needs no tone mapping

out vec4 colour;

void main() {
    vec3 normal = normalize(outward), view = normalize(ray);
    float rim = 1.0 + dot(normal, view);
    rim *= rim;
    vec3 image = texture(surroundings, reflect(view, normal), -0.8).rgb;
    // Polished steel, darker than the snow that it shows, with the portal's blue at its rim.
    colour = vec4(mix(image * (0.35 + 0.65 * image) * vec3(0.92, 0.97, 1.0), vec3(0.45, 0.92, 1.0), 0.9 * rim * rim), 1.0);
}

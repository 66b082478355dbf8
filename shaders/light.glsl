// Sun shadows and flashes, for fragment shaders.
uniform sampler2DShadow shadowMap; // the near cascade beside the far one

// How much of the sun gets past tanks and trees to a point given in toSunlight's space.
float unshadowed(vec3 point) {
    vec2 far = point.xy * farCascade.x + farCascade.yz;
    bool near = max(abs(point.x), abs(point.y)) < 0.98;
    vec3 at = vec3(near ? point.xy * vec2(0.25, 0.5) + vec2(0.25, 0.5) : far * vec2(0.25, 0.5) + vec2(0.75, 0.5), point.z);
#ifdef SOFT_SHADOWS
    const vec3 apart = vec3(0.22, 0.44, 0.0) / SHADOW_SIDE;
    float lit = 0.5 * (texture(shadowMap, at + apart) + texture(shadowMap, at - apart));
#else
    float lit = texture(shadowMap, at);
#endif
    return max(lit, ramp(0.85, 0.98, max(abs(far.x), abs(far.y))));
}

vec3 flashlight(vec3 point, vec3 normal) {
    vec3 light = vec3(0.0);
    for (int i = 0; i < FLASHES; i++) {
        vec3 toward = flashes[2 * i].xyz - point;
        float square = dot(toward, toward);
        float near = max(1.0 - square * flashes[2 * i].w, 0.0);
        light += flashes[2 * i + 1].rgb * (near * near * max(0.15 + dot(toward, normal) * inversesqrt(square + 1.0), 0.0));
    }
    return light;
}

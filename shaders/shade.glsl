uniform sampler2DShadow shadowMap; // the near cascade beside the far one

// How much of the sun gets past tanks and trees to a point, given by inCascades.
float unshadowed(vec4 cascades, float depth) {
    vec4 reach = abs(cascades);
    vec2 place = max(reach.x, reach.y) < 0.98 ? cascades.xy : cascades.zw + vec2(2.0, 0.0);
    vec3 at = vec3(place * vec2(0.25, 0.5) + vec2(0.25, 0.5), depth);
#ifdef SOFT_SHADOWS
    const vec3 apart = vec3(0.25, 0.5, 0.0) / SHADOW_SIDE, across = apart * vec3(1.0, -1.0, 0.0);
    float lit = 0.25 * (texture(shadowMap, at + apart) + texture(shadowMap, at - apart) +
                        texture(shadowMap, at + across) + texture(shadowMap, at - across));
#else
    float lit = texture(shadowMap, at);
#endif
    return max(lit, ramp(0.85, 0.98, max(reach.z, reach.w)));
}

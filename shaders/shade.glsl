uniform sampler2DArrayShadow shadowMap; // the near cascade, then the far one

// How much of the sun gets past tanks and trees to a place in a cascade, from -1 to 1.
float unshadowedIn(float cascade, vec2 place, float depth) {
    vec4 at = vec4(0.5 * place + 0.5, cascade, depth);
#ifdef SOFT_SHADOWS
    const vec4 apart = vec4(0.5, 0.5, 0.0, 0.0) / SHADOW_SIDE, across = apart * vec4(1.0, -1.0, 0.0, 0.0);
    return 0.25 * (texture(shadowMap, at + apart) + texture(shadowMap, at - apart) +
                   texture(shadowMap, at + across) + texture(shadowMap, at - across));
#else
    return texture(shadowMap, at);
#endif
}

// The same for any point, given by inCascades.
float unshadowed(vec4 cascades, float depth) {
    vec4 reach = abs(cascades);
    bool near = max(reach.x, reach.y) < NEAR_REACH;
    return max(unshadowedIn(near ? 0.0 : 1.0, near ? cascades.xy : cascades.zw, depth), ramp(0.85, 0.98, max(reach.z, reach.w)));
}

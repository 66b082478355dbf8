// A model's vertex, and the instance that places it.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 albedo;
layout(location = 3) in vec4 finish; // paint, gloss, glow, distance along a track
layout(location = 4) in mat3x4 rows; // of the piece's world matrix
layout(location = 7) in vec4 paint;  // w: the height below which hills hide the sun
layout(location = 8) in vec3 wear;   // char, flash, links that the tracks have run
layout(location = 9) in vec4 cell;   // which image of the mirror room it is in; w: how bright that is

vec3 placed() { return vec4(position, 1.0) * rows; }

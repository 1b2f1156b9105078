#version 450
layout(triangles, invocations = 3) in;
layout(triangle_strip, max_vertices = 9) out;
in vec3 normal[];
out vec3 color;

const vec3 GREEN = vec3(0.01, 0.2, 0.15);
const vec3 GOLD = vec3(0.9, 0.7, 0.2);

void put(vec3 position, float light) {
  gl_Position = vec4(position, 1);
  color = mix(GREEN, GOLD, light);
  EmitVertex();
}

void main() {
  float luck = fract(gl_PrimitiveIDIn * 0.618);
  float tier = gl_InvocationID;
  vec3 rise = (0.02 + 0.05 * luck) * normal[0];
  vec3 centre = vec3(0);
  for (int i = 0; i < 3; i++) {
    centre += gl_in[i].gl_Position.xyz / 3;
  }
  for (int wall = 0; wall < 3; wall++) {
    for (int i = wall; i < wall + 2; i++) {
      vec3 corner = gl_in[i % 3].gl_Position.xyz;
      vec3 foot = mix(corner, centre, tier / 4);
      put(foot + tier * rise, 0);
    }
    put(centre + (tier + 2) * rise, luck);
    EndPrimitive();
  }
}

#version 450
layout(triangles, invocations = 2) in;
layout(triangle_strip, max_vertices = 3) out;

void main() {
  float shift = 0.25 - 0.5 * gl_InvocationID;
  for (int i = 0; i < 3; i++) {
    gl_Position = gl_in[i].gl_Position;
    gl_Position.x += shift;
    gl_Layer = gl_InvocationID;
    EmitVertex();
  }
}

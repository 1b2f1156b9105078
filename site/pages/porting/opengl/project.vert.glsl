#version 450
layout(std140, binding = 0) uniform Camera {
  mat4 projection;
};
layout(location = 0) in vec3 position;

void main() {
  gl_Position = projection * vec4(position, 1);
}

#version 450
layout(location = 0) in vec2 corner;
out vec2 uv;

void main() {
  gl_Position = vec4(corner, 0, 1);
  uv = 0.5 + 0.5 * corner;
}

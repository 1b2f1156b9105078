layout(std140, binding = 0) uniform Blur {
  vec3 tint;
  float radius;
  mat2 turn;
  float weights[4];
  float gain;
};

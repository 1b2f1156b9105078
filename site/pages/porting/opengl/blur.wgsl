struct Blur {
  tint: vec3f,
  radius: f32,
  turn: mat2x4f,            // Use each column's xy.
  weights: array<vec4f, 4>, // Use each element's x.
  gain: f32,
}

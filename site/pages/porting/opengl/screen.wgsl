struct VertexOut {
  @builtin(position) clip: vec4f,
  @location(0) uv: vec2f,
}

@vertex
fn main(@location(0) corner: vec2f) -> VertexOut {
  let uv = 0.5 + vec2f(0.5, -0.5) * corner;
  return VertexOut(vec4f(corner, 0, 1), uv);
}

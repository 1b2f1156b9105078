struct VertexIn { clip: vec4f }
struct VertexOut { clip: vec4f, layer: u32 }

fn geometry(v: array<VertexIn, 3>, id: u32, eye: u32) {
  let shift = 0.25 - 0.5 * f32(eye);
  for (var i = 0; i < 3; i++) {
    var clip = v[i].clip;
    clip.x += shift;
    emit(VertexOut(clip, eye));
  }
}

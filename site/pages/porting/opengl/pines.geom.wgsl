struct VertexIn { position: vec3f, normal: vec3f }
struct VertexOut { position: vec3f, color: vec3f }

const GREEN = vec3f(0.01, 0.2, 0.15);
const GOLD = vec3f(0.9, 0.7, 0.2);

fn put(position: vec3f, light: f32) {
  emit(VertexOut(position, mix(GREEN, GOLD, light)));
}

fn geometry(
  v: array<VertexIn, 3>,
  primitive: u32,
  instance: u32,
) {
  let luck = fract(f32(primitive) * 0.618);
  let tier = f32(instance);
  let rise = (0.02 + 0.05 * luck) * v[0].normal;
  var centre = vec3f(0);
  for (var i = 0; i < 3; i++) {
    centre += v[i].position / 3;
  }
  for (var wall = 0; wall < 3; wall++) {
    for (var i = wall; i < wall + 2; i++) {
      let corner = v[i % 3].position;
      let foot = mix(corner, centre, tier / 4);
      put(foot + tier * rise, 0);
    }
    put(centre + (tier + 2) * rise, luck);
    restart_strip();
  }
}

struct VertexIn {
  position: vec3f,
  velocity: vec3f,
  age: f32,
}
struct VertexOut {
  position: vec3f,
  velocity: vec3f,
  age: f32,
}

fn put(p: vec3f, speed: vec3f, a: f32) {
  emit(VertexOut(p, speed, a));
}

fn geometry(v: array<VertexIn, 1>) {
  let p = v[0].position + 0.25 * v[0].velocity;
  if p.y < 0 { return; }
  if v[0].age < 1 {
    put(p, v[0].velocity, v[0].age + 0.25);
  } else {
    put(p, v[0].velocity + vec3f(1, -1, 0), 0);
    put(p, v[0].velocity - vec3f(1, 1, 0), 0);
  }
}

#version 450
layout(points) in;
layout(points, max_vertices = 2) out;
in Old { vec3 position, velocity; float age; } v[];
layout(xfb_offset = 0) out New {
  vec3 position, velocity;
  float age;
};

void put(vec3 p, vec3 speed, float a) {
  position = p;
  velocity = speed;
  age = a;
  EmitVertex();
}

void main() {
  vec3 p = v[0].position + 0.25 * v[0].velocity;
  if (p.y < 0) return;
  if (v[0].age < 1) {
    put(p, v[0].velocity, v[0].age + 0.25);
  } else {
    put(p, v[0].velocity + vec3(1, -1, 0), 0);
    put(p, v[0].velocity - vec3(1, 1, 0), 0);
  }
}

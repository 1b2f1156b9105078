@group(0) @binding(0) var<uniform> projection: mat4x4f;

@vertex
fn main(@location(0) position: vec3f)
    -> @builtin(position) vec4f {
  var clip = projection * vec4f(position, 1);
  clip.z = (clip.z + clip.w) / 2;
  return clip;
}

// Runs the author's `geometry` once: fetches its vertices, and supplies emit and restart_strip.
// The kernel that uses this file defines gs_keep, which is shown every vertex that counts.

// `instance` is that of the draw: the vertex stage's instance_index.
fn gs_corner(primitive: gs_Primitive, corner: u32, instance: u32) -> VertexIn {
  let listed = primitive.start / gs_INPUT_STEP * gs_INPUT_SIZE + corner;
  let position = select(gs_position_of(primitive, corner), listed, gs_run.listed == 1);
  return gs_load(gs_index_at(position) + gs_run.baseVertex, instance);
}

var<private> gs_keeps: bool;
var<private> gs_emitted: u32;     // vertices, also those of strips too short to count
var<private> gs_stripLength: u32;
var<private> gs_completed: u32;   // primitives

fn emit(gs_vertex: VertexOut) {
  if gs_emitted < gs_MAX_VERTICES {
    gs_emitted++;
    gs_stripLength++;
    let completes = gs_stripLength >= gs_OUTPUT_SIZE;
    if gs_keeps { gs_keep(gs_vertex, completes); }
    gs_completed += u32(completes);
  }
}

fn restart_strip() {
  gs_stripLength = 0;
}

alias gs_Corners = array<VertexIn, gs_INPUT_SIZE>;

// The arguments of `geometry`.
struct gs_Input { corners: gs_Corners, primitive: u32, instance: u32 }

// Invocations are numbered in the order of their output: by the draw's instance, by primitive, then
// by the shader's instance. `primitives` are those of one instance of the draw.
fn gs_fetch(invocation: u32, primitives: u32) -> gs_Input {
  var id = invocation / gs_INSTANCES;
  var drawn = 0u;
  if gs_run.instanceCount > 1 {
    drawn = id / primitives;
    id -= drawn * primitives;
  }
  let corners = gs_corners(gs_find_primitive(id), gs_run.firstInstance + drawn);
  return gs_Input(corners, gs_run.inputBefore / gs_INPUT_SIZE + id, invocation % gs_INSTANCES);
}

// Gives the number of primitives. Where `keeps` is false, nothing reads the vertices, so the compiler
// drops the work of making them.
fn gs_invoke(input: gs_Input, keeps: bool) -> u32 {
  gs_keeps = keeps;
  gs_emitted = 0;
  gs_stripLength = 0;
  gs_completed = 0;
  gs_call(input.corners, input.primitive, input.instance);
  return gs_completed;
}

// What all the kernels share. Their names begin with gs_ because some are compiled together with
// the author's shader.

// The constants of one run.
struct gs_Run {
  first: u32,
  count: u32,       // vertices or indices; for a target as input, its capacity
  baseVertex: u32,  // a negative one has wrapped round
  capacity: u32,    // of the target, in primitives; of a piece, with the pieces before it
  append: u32,
  step: u32,        // what the emit kernel is run for; see below
  groups: u32,      // the workgroups that share the work; of a stepwise run, the most
  round: u32,       // the invocations that a workgroup emits at a time
  listed: u32,      // 1 if the indices are those that assemble.wgsl has written
  indexBytes: u32,  // 2, 4, or 0 for a run with no indices
  instanceCount: u32,
  firstInstance: u32,
  // What earlier pieces hold (see pieces.ts): the input's vertices, and the target's primitives.
  inputBefore: u32,
  slotsBefore: u32,
  // For each vertex buffer: its first word, its stride in words, and the elements that it holds.
  // For a stage with no `buffers`, the offsets of the fields follow.
  fetch: array<vec4u, gs_FETCH_ROWS>,
}

const gs_ALONE = 0u; // a small run: one workgroup, and no other dispatch
const gs_FIRST = 1u; // after the count kernel
const gs_AGAIN = 2u; // after that, in case the count was wrong

// How full a target is. It begins with the arguments of drawIndirect.
struct gs_Filled {
  vertexCount: u32,
  instanceCount: u32,
  firstVertex: u32,
  firstInstance: u32,
  generatedLow: u32,
  generatedHigh: u32,
  runs: u32, // all that the target has ever had
}

@group(1) @binding(0) var<uniform> gs_run: gs_Run;
@group(1) @binding(1) var<uniform> gs_source: gs_Filled;

// The complete primitives in a run of vertices with no cut.
fn gs_primitives_in(vertices: u32) -> u32 {
  return (max(vertices + gs_INPUT_STEP, gs_INPUT_SIZE) - gs_INPUT_SIZE) / gs_INPUT_STEP;
}

// Whether the last of so many vertices completes a primitive.
fn gs_completes(vertices: u32) -> bool {
  return vertices >= gs_INPUT_SIZE && (vertices - gs_INPUT_SIZE) % gs_INPUT_STEP == 0;
}

fn gs_invocations(primitives: u32) -> u32 {
  return gs_run.instanceCount * primitives * gs_INSTANCES;
}

// From `start` up to, but not including, `end`.
struct gs_Range { start: u32, end: u32 }

fn gs_groups_for(threads: u32, groupSize: u32) -> u32 {
  return (threads + groupSize - 1) / groupSize;
}

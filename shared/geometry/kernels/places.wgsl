// What the kernels of a stepwise run hand on to each other.

struct gs_Places {
  wrong: atomic<u32>, // 1 from a wrong count until the second scan
  // For each of gs_run.groups blocks of invocations: its primitives, and after the scan its first slot.
  // Then for each invocation:
  //   bits 0 to 17   the primitives before it in its block
  //   bits 18 up     its own primitives
  words: array<u32>,
}

@group(1) @binding(6) var<storage, read_write> gs_places: gs_Places;

const gs_OWN = 1u << 18;
// A dispatch is at most 65,535 workgroups wide, so a larger one comes in rows.
const gs_ROW = 32768u;

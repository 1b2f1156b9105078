// The kernels of a stepwise run that hold none of the author's code.

@group(1) @binding(7) var<storage, read_write> gs_dispatches: array<vec3u, 3>;

fn gs_blocks() -> u32 {
  return gs_groups_for(gs_invocations(gs_input_primitives()), gs_THREADS);
}

// Writes the arguments of indirect dispatches: with a workgroup for each block, the same for the
// second time, and the second scan.
@compute @workgroup_size(1)
fn gs_size() {
  let grid = vec3u(min(gs_blocks(), gs_ROW), gs_groups_for(gs_blocks(), gs_ROW), 1);
  let again = vec3u(atomicLoad(&gs_places.wrong));
  gs_dispatches = array(grid, grid * again, again);
}

// One workgroup, each of whose threads takes some of the blocks.
@compute @workgroup_size(gs_THREADS)
fn gs_scan(@builtin(local_invocation_index) thread: u32) {
  if thread == 0 && atomicExchange(&gs_places.wrong, 0) == 0 { gs_begin(); }
  storageBarrier();
  let each = gs_groups_for(gs_blocks(), gs_THREADS);
  let blocks = gs_Range(thread * each, min(thread * each + each, gs_blocks()));

  var own = 0u;
  for (var block = blocks.start; block < blocks.end; block++) { own += gs_places.words[block]; }
  let upper = gs_sum_through(thread, own >> 16);
  let lower = gs_sum_through(thread, own & 0xffff);
  if thread == gs_THREADS - 1 { gs_finish(gs_widen(upper, lower)); }

  var slot = gs_slot_after(gs_widen(upper - (own >> 16), lower - (own & 0xffff)));
  for (var block = blocks.start; block < blocks.end; block++) {
    let count = gs_places.words[block];
    gs_places.words[block] = slot;
    slot = min(slot + count, gs_run.capacity);
  }
}

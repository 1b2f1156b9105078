// A run on a software adapter. There barriers are slow, idle code costs as much as busy code, and
// Mesa ends a thread's loops after 65,535 turns in all. So nothing goes in rounds: a thread takes one
// invocation, and to count, to scan and to emit are a dispatch each. The three are recorded twice,
// and have workgroups the second time only if a count was wrong. The scan is in scan.wgsl.

@compute @workgroup_size(gs_THREADS)
fn gs_count(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let block = group.y * gs_ROW + group.x;
  let invocation = block * gs_THREADS + thread;
  let primitives = gs_input_primitives();
  let exists = invocation < gs_invocations(primitives);
  let at = gs_run.groups + invocation;

  var count = 0u;
  if exists {
    count = gs_invoke(gs_fetch(invocation, primitives), false);
    if atomicLoad(&gs_places.wrong) == 1 { count = gs_places.words[at] / gs_OWN; }
  }
  let through = gs_sum_through(thread, count);
  if block < gs_run.groups {
    gs_places.words[at] = through - count + count * gs_OWN;
    if thread == gs_THREADS - 1 { gs_places.words[block] = through; }
  }
}

@compute @workgroup_size(gs_THREADS)
fn gs_emit(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let block = group.y * gs_ROW + group.x;
  let invocation = block * gs_THREADS + thread;
  let primitives = gs_input_primitives();
  if invocation >= gs_invocations(primitives) { return; }

  let at = gs_run.groups + invocation;
  let word = gs_places.words[at];
  let start = gs_places.words[block] + word % gs_OWN;
  let own = gs_Range(start, start + word / gs_OWN);
  let emitted = gs_write(thread, gs_fetch(invocation, primitives), own, gs_Range(0, gs_run.capacity));
  if emitted != word / gs_OWN {
    gs_places.words[at] = emitted * gs_OWN;
    atomicStore(&gs_places.wrong, 1);
  }
}

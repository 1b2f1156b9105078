// Writes the little WGSL that depends on the author's shader. The rest is in kernels/.
import type { ShaderInterface } from "./contract.ts";
import { type EmitPlan, MOST_GROUPS, type StageShape } from "./emit-plan.ts";
import type { FetchPlan } from "./fetch-plan.ts";
import { typeName } from "./field.ts";
import { VERTEX_BINDING } from "./kernel.ts";

function declared(constants: Record<string, number>): string[] {
  return Object.entries(constants).map(([name, value]) => `const gs_${name} = ${value}u;`);
}

/** The few that every kernel has. Stages can share a kernel only where these are the same. */
export function shapeConstants(shape: StageShape, threads: number): string {
  return declared({
    THREADS: threads,
    MOST_GROUPS,
    FETCH_ROWS: shape.fetchRows,
    INPUT_SIZE: shape.input.size,
    INPUT_STEP: shape.input.step,
    INSTANCES: shape.instances,
    OUTPUT_SIZE: shape.outputSize,
  }).join("\n");
}

export function emitConstants(shape: StageShape, emit: EmitPlan): string {
  const constants = declared({
    MAX_VERTICES: shape.maxVertices,
    VERTEX_CHUNKS: shape.vertexWords / emit.chunkWords,
    ROW_CHUNKS: emit.rowChunks,
    TILE_CHUNKS: emit.tileChunks,
  });
  const chunk = typeName({ type: "u32", components: emit.chunkWords });
  return [...constants, `alias gs_Chunk = ${chunk};`].join("\n");
}

function range(length: number): number[] {
  return Array.from({ length }, (_, i) => i);
}

/** `gs_load` makes a `VertexIn`, `gs_corners` those of a primitive, and `gs_call` runs `geometry`. */
export function inputGlue(
  shader: ShaderInterface,
  fetch: FetchPlan,
  { input }: StageShape,
): string {
  const { vertexCall = "gs_in", parameterCount, privateVariables } = shader;
  const buffers = range(fetch.buffers.length);
  const bindings = buffers.map((n) =>
    `@group(1) @binding(${VERTEX_BINDING + n}) var<storage> gs_vertices${n}: array<u32>;`
  );
  const fields = fetch.format.fields.map((field) => `${field.name}: ${typeName(field)}`);
  const struct = shader.vertexCall && fields.length > 0;
  const corners = range(input.size).map((i) => `gs_corner(gs_primitive, ${i}u, gs_instance)`);
  // A thread calls the author's code many times, and each call must find its variables as new.
  const keep = privateVariables.map((name, i) => `let gs_kept${i} = ${name};`).join(" ");
  const restore = privateVariables.map((name, i) => `${name} = gs_kept${i};`).join(" ");
  return `${bindings.join("\n")}
${struct ? `struct gs_Attributes { ${fields} }` : "alias gs_Attributes = VertexIn;"}
fn gs_load(gs_index: u32, gs_instance: u32) -> VertexIn {
  var gs_in: gs_Attributes;
  ${buffers.map((n) => readBuffer(fetch, n)).join("\n")}
  ${keep} let gs_vertex = ${vertexCall}; ${restore}
  return gs_vertex;
}
fn gs_corners(gs_primitive: gs_Primitive, gs_instance: u32) -> gs_Corners {
  return array(${corners});
}
fn gs_call(gs_in: gs_Corners, gs_id: u32, gs_instance: u32) {
  ${keep} geometry(${["gs_in", "gs_id", "gs_instance"].slice(0, parameterCount)}); ${restore}
}`;
}

/** Fills the fields of `gs_in` that buffer n holds. Out of range they stay zero. */
function readBuffer({ buffers, format, isPacked }: FetchPlan, n: number): string {
  const { stride, perInstance, attributes } = buffers[n];
  const element = stride === 0 ? "0u" : perInstance ? "gs_instance" : "gs_index";
  const row = `gs_run.fetch[${n}]`;
  const reads = attributes.flatMap(({ part: { field, path }, format: stored, offset }) => {
    let start = "gs_at";
    if (isPacked) { // the run says where the field is
      const i = format.fields.indexOf(field);
      start += ` + gs_run.fetch[${1 + (i >> 2)}][${i % 4}]`;
      offset -= format.offsets[field.name];
    }
    const word = (i: number) => `gs_vertices${n}[${start} + ${i}u]`;
    return range(Math.min(field.components, stored.components)).map((i) =>
      `gs_in.${path}${field.components > 1 ? `[${i}]` : ""} = ${stored.decode(i, offset, word)};`
    );
  });
  // What a format lacks comes from (0, 0, 0, 1).
  const ones = attributes
    .filter(({ part, format }) => part.field.components === 4 && format.components < 4)
    .map(({ part }) => `gs_in.${part.path}.w = 1;`);
  return `if ${element} < ${row}.z {
    let gs_at = ${row}.x + ${element} * ${row}.y;
    ${reads.join("\n")}
  } ${ones.join(" ")}`;
}

/** `gs_store` cuts a `VertexOut` into chunks, and hands each to the kernel's `gs_put`. */
export function outputGlue({ outputFormat }: ShaderInterface, { chunkWords }: EmitPlan): string {
  const words = outputFormat.parts.flatMap(({ path, field: { components } }) =>
    range(components).map((i) => `bitcast<u32>(gs_vertex.${path}${components > 1 ? `[${i}]` : ""})`)
  );
  const puts = range(words.length / chunkWords).map((i) => {
    const chunk = words.slice(i * chunkWords, (i + 1) * chunkWords);
    return `gs_put(gs_at + ${i}u, gs_Chunk(${chunk.join(", ")}));`;
  });
  return `fn gs_store(gs_at: u32, gs_vertex: VertexOut) {\n${puts.join("\n")}\n}`;
}

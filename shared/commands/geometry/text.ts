// What `deno task geometry` prints: JSON for programs, a listing for people.
import { counted, formatCount, numberedNoun } from "../../counts.ts";
import type { GeometryCase } from "../../inspect/case/case.ts";
import type { CaseResult } from "../../inspect/case/run-case.ts";
import {
  type Field,
  OUTPUT_TOPOLOGIES,
  scalarCount,
  type VertexFormat,
} from "../../geometry/mod.ts";

const VERTICES_PER_PIECE = 8192;

/** In pieces, because the whole can be longer than a string may be. */
export function* resultAsJson(result: CaseResult): Generator<string> {
  const { format, bytes, primitivesGenerated, primitivesWritten } = result;
  const step = VERTICES_PER_PIECE * format.stride;
  yield '{"output":[';
  for (let at = 0; at < bytes.byteLength; at += step) {
    const vertices = format.unpack(bytes.slice(at, at + step));
    yield (at > 0 ? "," : "") + JSON.stringify(vertices).slice(1, -1);
  }
  yield `],"primitivesGenerated":${primitivesGenerated},"primitivesWritten":${primitivesWritten}}\n`;
}

/** The first `most` input primitives, each with the complete primitives of all its instances. */
function firstEmissions(job: GeometryCase, draws: Uint32Array[], most: number) {
  const { instances, inputTopology, generations } = job;
  return draws.flatMap((counts, draw) => {
    const { firstInstance = 0, instanceCount = 1 } = generations === 1 && job.draws?.[draw] || {};
    const inEach = counts.length / instances / instanceCount;
    return Array.from({ length: Math.min(most, counts.length / instances) }, (_, i) => {
      const name = [
        draws.length > 1 && `draw ${draw}`,
        (instanceCount > 1 || firstInstance > 0) &&
        `draw instance ${firstInstance + Math.floor(i / inEach)}`,
        `${numberedNoun(nounOf(inputTopology))} ${i % inEach}`,
      ].filter(Boolean).join(", ");
      const own = counts.subarray(i * instances, (i + 1) * instances);
      return { name, generated: own.reduce((sum, count) => sum + count) };
    });
  }).slice(0, most);
}

/** Lists at most `listed.inputs` input primitives, and `listed.outputs` of the output of each. */
export function describeResult(
  job: GeometryCase,
  result: CaseResult,
  listed: { inputs: number; outputs: number },
): string {
  const { primitives: draws = [], primitivesGenerated, primitivesWritten } = result;
  const inputPrimitives = draws.reduce((sum, { length }) => sum + length, 0) / job.instances;
  const emissions = firstEmissions(job, draws, listed.inputs);
  const [inputNoun, outputNoun] = [job.inputTopology, job.outputTopology].map(nounOf);
  const lines = job.generations > 1 ? [`The last of ${job.generations} generations:`] : [];

  let first = 0;
  for (const { name, generated } of emissions) {
    const stored = Math.max(0, Math.min(generated, primitivesWritten - first));
    const amount = generated === 0 ? "nothing" : counted(generated, outputNoun);
    const lost = stored < generated ? `, of which ${generated - stored} did not fit` : "";
    lines.push(`${name} emitted ${amount}${lost}`);
    lines.push(...listPrimitives(job, result, first, stored, listed.outputs));
    first += generated;
  }
  if (inputPrimitives > emissions.length) {
    const rest = counted(inputPrimitives - emissions.length, `more input ${inputNoun}`);
    lines.push(`... and ${rest}; --json prints all the output.`);
  }

  lines.push(
    `${counted(inputPrimitives, inputNoun)} in, ${counted(primitivesGenerated, outputNoun)} ` +
      `generated, ${formatCount(primitivesWritten)} written.`,
  );
  if (primitivesWritten < primitivesGenerated) {
    const needed = primitivesGenerated * OUTPUT_TOPOLOGIES[job.outputTopology].size;
    lines.push(`The target overflowed: its capacity is ${job.capacity}, and ${needed} is needed.`);
  }
  return lines.join("\n");
}

/** Why vertices are missing from the output. `most` is the most that an invocation tried to emit. */
export function describeDropped(job: GeometryCase, result: CaseResult, most: number): string[] {
  if (most === 0) return ["The shader emits nothing for any of its input."];
  if (most > job.maxVertices) {
    return [
      `The shader emits up to ${counted(most, "vertex", "vertices")} an invocation, and the ` +
      `maximum of ${job.maxVertices} drops the rest.`,
    ];
  }
  if (result.primitivesGenerated > 0 || job.generations > 1) return [];
  return [`Every strip has too few vertices for a ${nounOf(job.outputTopology)}.`];
}

/** A sentence for each field that is not always a finite number. */
export function describeNonFinite({ format, bytes }: CaseResult): string[] {
  const numbers = new Float32Array(bytes);
  return format.fields.filter(({ type }) => type === "f32").flatMap((field) => {
    const [name, scalars] = [field.name, scalarCount(field)];
    let count = 0;
    for (let at = format.offsets[name] / 4; at < numbers.length; at += format.scalars.length) {
      let sum = 0;
      for (let i = 0; i < scalars; i++) sum += numbers[at + i];
      if (!Number.isFinite(sum)) count++;
    }
    if (count === 0) return [];
    return [`${name} is NaN or infinite in ${counted(count, "vertex", "vertices")} of the output.`];
  });
}

export function nounOf(topology: string): string {
  return topology.split("-")[0];
}

function listPrimitives(
  job: GeometryCase,
  result: CaseResult,
  first: number,
  count: number,
  most: number,
) {
  const { format, bytes } = result;
  const { size } = OUTPUT_TOPOLOGIES[job.outputTopology];
  const listed = Math.min(count, most);
  const step = size * format.stride;
  const vertices = format.unpack(bytes.slice(first * step, (first + listed) * step));
  const lines = vertices.map((vertex, i) => {
    const label = i % size === 0 ? `[${first + i / size}]` : "";
    return `${label.padStart(7)}  ${describeVertex(format, vertex)}`;
  });
  return count > listed ? [...lines, `         ... and ${count - listed} more`] : lines;
}

function describeVertex(format: VertexFormat, vertex: number[]): string {
  const values = format.named(vertex);
  return format.fields.map((field) => `${field.name} ${describeValue(field, values[field.name])}`)
    .join("  ");
}

/** A vector is `(1, 2)`, a matrix a vector of its columns, and an array `[1, 2]`. */
function describeValue({ type, components, columns, length }: Field, numbers: number[]): string {
  const grouped = (items: string[], size: number | undefined, [open, close]: string) =>
    !size ? items : Array.from(
      { length: items.length / size },
      (_, i) => open + items.slice(i * size, (i + 1) * size).join(", ") + close,
    );
  const scalars = numbers.map((value) => String(type === "f32" ? +value.toPrecision(4) : value));
  const vectors = components > 1 ? grouped(scalars, components, "()") : scalars;
  return grouped(grouped(vectors, columns, "()"), length, "[]")[0];
}

// Checks an author's shader against what the stage expects, and reads its interface.
import { type Declaration, type Member, readDeclarations, tokenize } from "../wgsl/declarations.ts";
import { resolveInteger } from "../wgsl/integer.ts";
import { errorAt, type SourceFile } from "../wgsl/source.ts";
import { findStray } from "../wgsl/stray-characters.ts";
import { resolveType } from "../wgsl/types.ts";
import { findUnfinished } from "../wgsl/unfinished.ts";
import type { Field } from "./field.ts";
import { MAX_SCALARS } from "./limits.ts";
import { INPUT_TOPOLOGIES, type InputTopology } from "./topology.ts";
import { readVertexEntry } from "./vertex-entry.ts";
import { VertexFormat } from "./vertex-format.ts";

export interface ShaderInterface {
  /** What is read from buffers: the inputs of the vertex stage, or with none `VertexIn`. */
  attributeFormat: VertexFormat;
  inputFormat: VertexFormat;
  outputFormat: VertexFormat;
  /** The shader with its vertex stage made callable. Every line and column stays where it was. */
  code: string;
  /** The call of the vertex stage, as `gs_load` makes it. */
  vertexCall?: string;
  /** 1 to 3: `primitive` and `instance` may be left off. */
  parameterCount: number;
  privateVariables: string[];
  /** The author's variables in group 0. */
  bindings: Declaration[];
  /** Where `geometry` is declared. */
  offset: number;
}

const PREFIX = "gs_";
const SUPPLIED = ["emit", "restart_strip"];
const NEEDED_BUILT_INS = new RegExp(
  "^(array|bitcast|bool|[fiu]32|vec[234][fiu]|max|min|select|atomic(Add|Exchange|Load|Store)?|" +
    "storageBarrier|workgroupBarrier|workgroupUniformLoad|uniform|storage|workgroup|private|read|read_write)$",
);

type Declarations = Map<string, Declaration>;

/** Checks a shader against the stage's rules, and gives its formats. It needs no device. */
export function readInterface(
  source: SourceFile,
  topology: InputTopology,
  vertexEntry?: string,
): ShaderInterface {
  const unreadable = findStray(source) ?? findUnfinished(source);
  if (unreadable) throw unreadable;
  const declarations = readDeclarations(source.code);
  checkNames(source, declarations);
  const variables = [...declarations.values()].filter(({ kind }) => kind === "var");
  variables.forEach((variable) => checkVariable(source, variable, declarations));

  const inputFormat = readVertex(source, "VertexIn", declarations);
  const outputFormat = readVertex(source, "VertexOut", declarations);
  const geometry = readGeometry(source, topology, declarations);
  const entry = vertexEntry === undefined
    ? undefined
    : readVertexEntry(source, vertexEntry, declarations);
  const attributes = entry?.attributes.map((member) => readField(source, member, declarations));
  return {
    attributeFormat: attributes ? new VertexFormat(attributes) : inputFormat,
    inputFormat,
    outputFormat,
    code: entry?.code ?? source.code,
    vertexCall: entry?.call,
    parameterCount: geometry.members.length,
    privateVariables: variables.filter((v) => v.addressSpace === "private").map((v) => v.name),
    bindings: variables.filter(({ attributes }) => "binding" in attributes),
    offset: geometry.offset,
  };
}

function checkNames(source: SourceFile, declarations: Declarations): void {
  const prefixed = tokenize(source.code).find(({ text }) => text.startsWith(PREFIX));
  if (prefixed) {
    const reason = `The prefix ${PREFIX} is reserved for the geometry stage's own names`;
    throw errorAt(source, prefixed.offset, `${reason}; rename ${prefixed.text}.`);
  }
  for (const { name, offset } of declarations.values()) {
    if (SUPPLIED.includes(name)) {
      throw errorAt(source, offset, `The geometry stage supplies ${name}; rename or remove yours.`);
    }
    if (NEEDED_BUILT_INS.test(name)) {
      const reason = `${name} shadows a WGSL built-in that the geometry stage needs; rename it.`;
      throw errorAt(source, offset, reason);
    }
  }
}

function checkVariable(source: SourceFile, variable: Declaration, all: Declarations): void {
  const { name, offset, addressSpace, type, attributes } = variable;
  const pure = "geometry may run more than once for a primitive, so it must have no side effects.";
  if (/write/.test(addressSpace) || /^texture_storage.*write>$/.test(type)) {
    throw errorAt(source, offset, `${name} is writable, but group 0 is read-only: ${pure}`);
  }
  if (addressSpace === "workgroup") {
    throw errorAt(source, offset, `${name} is shared between invocations, but ${pure}`);
  }
  if ("group" in attributes && resolveInteger(attributes.group, all)) {
    const reason = `${name} must be in group 0; the geometry stage uses group 1 itself.`;
    throw errorAt(source, offset, reason);
  }
}

function readVertex(source: SourceFile, name: string, declarations: Declarations): VertexFormat {
  const struct = resolveType(name, declarations);
  if (struct?.kind !== "struct" || struct.members.length === 0) {
    const reason = `A geometry shader needs a struct ${name} with at least one field.`;
    throw errorAt(source, declarations.get(name)?.offset ?? 0, reason);
  }
  return new VertexFormat(struct.members.map((member) => readField(source, member, declarations)));
}

export function readField(source: SourceFile, member: Member, all: Declarations): Field {
  const { name, offset, attributes: { location, builtin, interpolate } } = member;
  const written = resolveType(member.type, all);
  const isArray = written?.kind === "array" && written.length! <= MAX_SCALARS && written.length;
  const type = isArray ? resolveType(written.element, all) : written;
  if (type?.kind !== "vector" && type?.kind !== "matrix") {
    const reason = member.type.includes(":")
      ? `A comma is missing after the field ${name}.`
      : `${name} is of type ${member.type}, but a field must be f32, u32, i32, a vector or matrix ` +
        `of them, or an array of up to ${MAX_SCALARS} of those.`;
    throw errorAt(source, offset, reason);
  }
  const field: Field = type.kind === "vector"
    ? { name, type: type.scalar, components: type.components }
    : { name, type: "f32", components: type.rows, columns: type.columns };
  if (isArray) field.length = written.length;
  if (location && (isArray || field.columns)) {
    // Browsers refuse it, and Deno does not.
    throw errorAt(source, offset, `WGSL allows no @location on a matrix or array, as ${name} is.`);
  }
  if (location) field.location = resolveInteger(location, all) ?? NaN;
  if (builtin) field.builtin = builtin;
  if (interpolate) field.interpolate = interpolate;
  return field;
}

function readGeometry(source: SourceFile, topology: InputTopology, all: Declarations): Declaration {
  const { size } = INPUT_TOPOLOGIES[topology];
  const signature = `fn geometry(v: array<VertexIn, ${size}>, primitive: u32, instance: u32)`;
  const geometry = all.get("geometry");
  if (geometry?.kind !== "fn") throw errorAt(source, 0, `A geometry shader needs ${signature}.`);

  const [vertices, ...ids] = geometry.members;
  const array = vertices && resolveType(vertices.type, all);
  const idsAreU32 = ids.every((id) => {
    const type = resolveType(id.type, all);
    return type?.kind === "vector" && type.scalar === "u32" && type.components === 1;
  });
  if (array?.kind !== "array" || (array.length ?? size) !== size || ids.length > 2 || !idsAreU32) {
    const reason = `For ${topology} input this must be ${signature}; ` +
      "the last two parameters may be left off.";
    throw errorAt(source, geometry.offset, reason);
  }
  // The parameters are known by their places, so a name in the wrong place would be a lie.
  const [second, third] = ids.map(({ name }) => /instance|invocation/i.test(name));
  if (second && !third) {
    const reason = `${ids[0].name} must come third, as the second parameter is the primitive id`;
    throw errorAt(source, ids[0].offset, `${reason}: ${signature}.`);
  }
  if (/^prim(itive)?_?(id|index)?$/i.test(ids[1]?.name ?? "")) {
    const reason = `${ids[1].name} must come second, as the third parameter is the instance`;
    throw errorAt(source, ids[1].offset, `${reason}: ${signature}.`);
  }
  return geometry;
}

// HLSL's types. `half` and the `min16` kinds are read as their 32-bit ones.
import type { Place, Remarks } from "./place.ts";

export type Scalar = "bool" | "int" | "uint" | "float";

/** A scalar is 1 × 1, and a vector has one row. */
export interface NumericType {
  kind: "scalar" | "vector" | "matrix";
  scalar: Scalar;
  rows: number;
  columns: number;
  /** A `float1`, which is a scalar everywhere but in `mul`. */
  isVectorOfOne?: true;
  /** How a matrix lies in a constant buffer. It changes no meaning. */
  isRowMajor?: boolean;
}

export interface ArrayType {
  kind: "array";
  element: Type;
  length: number;
}

/** `TEXCOORD1` is `{ name: "TEXCOORD", index: 1 }`. The name is in capitals. */
export interface Semantic {
  name: string;
  index: number;
}

export interface Member extends Remarks {
  name: string;
  type: Type;
  semantic?: Semantic;
  /** `nointerpolation`, `centroid` and the like. */
  modifiers: string[];
  at: Place;
}

/** One object for each declaration, so structs are compared by identity. */
export interface StructType extends Remarks {
  kind: "struct";
  name: string;
  members: Member[];
  at: Place;
}

/** A texture, sampler, typed buffer or stream, such as `Texture2D<float4>`. */
export interface ObjectType {
  kind: "object";
  name: string;
  element?: Type;
  /** The most that is asked of a texture, which decides its WGSL type. By default, only loads. */
  use?: "sampled" | "compared";
}

export type Type = NumericType | ArrayType | StructType | ObjectType | { kind: "void" };

export const VOID: Type = { kind: "void" };

export function scalarType(scalar: Scalar): NumericType {
  return { kind: "scalar", scalar, rows: 1, columns: 1 };
}

/** A vector of one is a scalar. */
export function vectorType(scalar: Scalar, columns: number): NumericType {
  return { kind: columns === 1 ? "scalar" : "vector", scalar, rows: 1, columns };
}

/** As `vectorType`, where HLSL has a vector even of one: a `float1`, or a row of a `float3x1`. */
export function trueVectorType(scalar: Scalar, columns: number): NumericType {
  const type = vectorType(scalar, columns);
  return columns === 1 ? { ...type, isVectorOfOne: true } : type;
}

export function matrixType(scalar: Scalar, rows: number, columns: number): NumericType {
  return { kind: "matrix", scalar, rows, columns };
}

export function isNumeric(type: Type): type is NumericType {
  return "scalar" in type;
}

/** The type as HLSL spells it, for messages. */
export function spellType(type: Type): string {
  switch (type.kind) {
    case "void":
      return "void";
    case "scalar":
      return type.scalar;
    case "vector":
      return `${type.scalar}${type.columns}`;
    case "matrix":
      return `${type.scalar}${type.rows}x${type.columns}`;
    case "array":
      return spellType(type.element).replace(/\[|$/, (next) => `[${type.length}]${next}`);
    case "struct":
      return type.name;
    case "object":
      return type.element ? `${type.name}<${spellType(type.element)}>` : type.name;
  }
}

export function isSameType(a: Type, b: Type): boolean {
  return a.kind === "struct" ? a === b : spellType(a) === spellType(b);
}

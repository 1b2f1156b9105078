// What the checker gives: every name resolved, every type known and every conversion written out.
import type { Place, Remarks } from "./place.ts";
import type { Semantic, StructType, Type } from "./types.ts";

export interface Variable extends Remarks {
  kind: "variable";
  name: string;
  type: Type;
  /** A `uniform` lies in a constant buffer, and a `resource` is a texture, sampler or buffer. */
  storage: "local" | "in" | "out" | "inout" | "static" | "uniform" | "resource";
  /** As written: `const`, `uniform`, `triangle`, `nointerpolation` and so on. */
  modifiers: string[];
  /** Whether anything assigns to it or a part of it, or passes it as `out`. */
  isWritten: boolean;
  semantic?: Semantic;
  register?: string;
  packOffset?: number;
  /** Has the variable's type. For a parameter, its default. */
  initial?: Expression;
  /** What calls and techniques pass to it, and what `=` gives it or a part of it. */
  given?: Expression[];
  /** Its scalars, a matrix's row by row, if `initial` is known before the shader runs. */
  value?: number[];
  at: Place;
}

export type Expression =
  & { type: Type; at: Place }
  & (
    /** A scalar. A bool is 0 or 1. `text` is as the author wrote it. */
    | { kind: "literal"; value: number; text?: string }
    /** `(Light)0` */
    | { kind: "zero" }
    | { kind: "variable"; variable: Variable }
    | { kind: "member"; of: Expression; name: string }
    /** Of a scalar or a vector. `isColour` is for one written with `rgba`. */
    | { kind: "swizzle"; of: Expression; components: number[]; isColour?: boolean }
    /** Of a matrix: `m._11_22`, as rows and columns from 0. */
    | { kind: "cells"; of: Expression; cells: [number, number][] }
    /** Of an array, a vector, a matrix (giving a row), or a texture or buffer. */
    | { kind: "index"; of: Expression; index: Expression }
    /** Numeric types only: another scalar, a scalar spread out, a truncation, or a new shape. */
    | { kind: "convert"; of: Expression; isImplicit: boolean }
    /**
     * An array or struct has a part for each element or member. The parts of a vector or matrix
     * have its scalar and any shape, and fill it row by row.
     */
    | { kind: "construct"; parts: Expression[] }
    | { kind: "unary"; operator: "-" | "!" | "~"; of: Expression }
    /** Both sides have one type, even for `&&`; a shift's right side has its own scalar. */
    | { kind: "binary"; operator: string; left: Expression; right: Expression }
    /** `test` is a bool, or bools of the result's shape. Both sides are evaluated. */
    | { kind: "conditional"; test: Expression; ifTrue: Expression; ifFalse: Expression }
    /** With an operator, the target is converted to the type of `value`, and the result back. */
    | { kind: "assign"; operator?: string; target: Expression; value: Expression }
    | { kind: "increment"; operator: "+" | "-"; isPrefix: boolean; of: Expression }
    | { kind: "comma"; first: Expression; second: Expression }
    /** Defaults are filled in. An `out` or `inout` argument is the target itself, unconverted. */
    | { kind: "call"; callee: FunctionDefinition; args: Expression[] }
    /** A method has its object first, and a name such as `.Sample`. `outs` lists `out` arguments. */
    | { kind: "intrinsic"; name: string; args: Expression[]; outs: number[] }
    | { kind: "append"; vertex: Expression }
    | { kind: "restartStrip" }
  );

export type Statement =
  & { at: Place }
  & Remarks
  & (
    | { kind: "declare"; variable: Variable }
    | { kind: "expression"; expression: Expression }
    | { kind: "block"; body: Statement[] }
    /** Every test is a scalar bool. */
    | { kind: "if"; test: Expression; then: Statement[]; otherwise: Statement[] }
    /** A variable of `start` that is used after the loop is declared before it instead. */
    | { kind: "for"; start: Statement[]; test?: Expression; step?: Expression; body: Statement[] }
    | { kind: "do"; body: Statement[]; test: Expression }
    /** No case falls through. The label `undefined` is `default`. */
    | {
      kind: "switch";
      value: Expression;
      cases: { labels: (number | undefined)[]; body: Statement[] }[];
    }
    | { kind: "return"; value?: Expression }
    | { kind: "break" | "continue" | "discard" }
  );

export interface FunctionDefinition extends Remarks {
  kind: "function";
  name: string;
  /** By name in lower case: `{ maxvertexcount: 4 }`. */
  attributes: Record<string, number>;
  returns: Type;
  semantic?: Semantic;
  parameters: Variable[];
  body: Statement[];
  at: Place;
}

/** Loose globals are in one called `$Globals`. */
export interface ConstantBuffer extends Remarks {
  kind: "cbuffer";
  name: string;
  register?: string;
  members: Variable[];
  at: Place;
}

export type Declaration = Variable | StructType | FunctionDefinition | ConstantBuffer;

/** An entry point, with the values that a technique gives its `uniform` parameters. */
export interface Entry {
  definition: FunctionDefinition;
  uniformArgs: Expression[];
}

/** The entry points, and all that they use, in the author's order. */
export interface Program {
  declarations: Declaration[];
  vertex?: Entry;
  geometry?: Entry;
  pixel?: Entry;
}

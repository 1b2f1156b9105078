// `mul`, `transpose` and `determinant`, and the other intrinsics when they are given matrices.
// What WGSL lacks is built as a tree, so that only the printer knows how a matrix is stored.
import { read, row as rowOf, temporary } from "../print/build.ts";
import type { Expression } from "../tree.ts";
import {
  matrixType,
  type NumericType,
  scalarType,
  trueVectorType,
  type Type,
  vectorType,
} from "../types.ts";
import { type Call, type Signature, suffixOf, times } from "./call.ts";
import { widestScalar } from "./signatures.ts";

/** A vector is a row on the left and a column on the right. The longer side is cut to fit. */
function fitMul(a: NumericType, b: NumericType): Signature {
  const scalar = widestScalar([a, b]);
  const fit = (left: Type, right: Type, returns: Type): Signature => (
    { parameters: [left, right], returns, outs: [] }
  );
  if (a.kind === "scalar") return fit(scalarType(scalar), { ...b, scalar }, { ...b, scalar });
  if (b.kind === "scalar") return fit({ ...a, scalar }, scalarType(scalar), { ...a, scalar });
  const inner = Math.min(a.columns, b.kind === "matrix" ? b.rows : b.columns);
  const vector = vectorType(scalar, inner);
  const [left, right] = [matrixType(scalar, a.rows, inner), matrixType(scalar, inner, b.columns)];
  if (a.kind === "vector") {
    return b.kind === "vector"
      ? fit(vector, vector, scalarType(scalar))
      : fit(vector, right, trueVectorType(scalar, b.columns));
  }
  return b.kind === "vector"
    ? fit(left, vector, trueVectorType(scalar, a.rows))
    : fit(left, right, matrixType(scalar, a.rows, b.columns));
}

export const MATRIX_FUNCTIONS: readonly string[] = ["mul", "transpose", "determinant"];

export function fitMatrixFunction(name: string, types: NumericType[]): Signature | undefined {
  if (types.length !== (name === "mul" ? 2 : 1)) return undefined;
  if (name === "mul") return fitMul(types[0], types[1]);
  const [{ kind, scalar, rows, columns }] = types;
  if (kind === "vector") return undefined;
  if (name === "transpose") {
    const returns = kind === "scalar" ? types[0] : matrixType(scalar, columns, rows);
    return { parameters: types, returns, outs: [] };
  }
  const side = Math.min(rows, columns);
  const square = side === 1 ? scalarType("float") : matrixType("float", side, side);
  return { parameters: [square], returns: scalarType("float"), outs: [] };
}

/** WGSL's matrices hold floats, and have no side of one. */
function isNative({ kind, scalar, rows, columns }: NumericType): boolean {
  return scalar === "float" && (kind !== "matrix" || (rows > 1 && columns > 1));
}

/** Calls a function whose statements `build` makes from its parameters. */
function throughHelper(call: Call, build: (parameters: Expression[]) => Expression[]): string {
  const { e, printer } = call;
  const variables = e.args.map(({ type, at }, i) => temporary("abc"[i], type, at));
  const body = build(variables.map((variable) => read(variable, e.at)))
    .map((part) => `${e.type.kind === "void" ? "" : "return "}${printer.value(part)};`);
  const types = new Set(e.args.map(({ type }) => suffixOf(type)));
  const name = (e.wholePowerOf ? "pow_whole" : e.name) +
    (e.name === "mul" ? e.args.map(({ type }) => suffixOf(type)) : [...types]).join("");
  return call.helper(variables.map(({ name }) => name), body, name);
}

function cell(of: Expression, row: number, column: number): Expression {
  const { kind, scalar } = of.type as NumericType;
  const common = { of, type: scalarType(scalar), at: of.at };
  if (kind === "scalar") return of;
  return kind === "vector"
    ? { kind: "swizzle", components: [row + column], ...common }
    : { kind: "cells", cells: [[row, column]], ...common };
}

/** A value of the call's type, cell by cell. */
function tabulate(
  { e }: Call,
  rows: number,
  columns: number,
  make: (row: number, column: number) => Expression,
): Expression {
  const parts = times(rows, (row) => times(columns, (column) => make(row, column))).flat();
  return e.type.kind === "scalar" ? parts[0] : { kind: "construct", parts, type: e.type, at: e.at };
}

function binary(operator: string, left: Expression, right: Expression): Expression {
  return { kind: "binary", operator, left, right, type: left.type, at: left.at };
}

function printMul(call: Call): string {
  const [a, b] = call.e.args.map(({ type }) => type as NumericType);
  const isScaling = a.kind === "scalar" || b.kind === "scalar";
  if (isNative(a) && isNative(b)) {
    if (isScaling) return `${call.operand(0)} * ${call.operand(1)}`;
    if (a.kind === "vector" && b.kind === "vector") return call.to("dot");
    const [left, right] = call.e.args.map((side) => call.printer.transposed(side));
    if ((left && b.kind === "vector") || (right && a.kind === "vector")) {
      call.printer.note(
        "With a uniform matrix that is stored by columns, mul(a, b) is a * b.",
        "the-order-of-mul",
      );
      return `${left ?? call.operand(0)} * ${right ?? call.operand(1)}`;
    }
    call.printer.note("mul(a, b) is b * a: HLSL's rows are WGSL's columns.", "the-order-of-mul");
    return `${call.operand(1)} * ${call.operand(0)}`;
  }
  return throughHelper(call, ([left, right]) => {
    const { rows, columns } = isScaling
      ? call.e.type as NumericType
      : { rows: a.rows, columns: b.kind === "matrix" ? b.columns : 1 };
    return [
      tabulate(
        call,
        rows,
        columns,
        (row, column) =>
          isScaling
            ? binary("*", cell(left, row, column), cell(right, row, column))
            : times(a.columns, (k) => binary("*", cell(left, row, k), cell(right, k, column)))
              .reduce((sum, term) => binary("+", sum, term)),
      ),
    ];
  });
}

export function printMatrixFunction(call: Call): string {
  const { e: { name }, shape } = call;
  if (name === "mul") return printMul(call);
  if (shape.kind === "scalar") return call.operand(0);
  const stored = name === "transpose" && call.printer.transposed(call.e.args[0]);
  if (isNative(shape)) return stored || call.to(name);
  return throughHelper(call, ([m]) => [
    tabulate(call, shape.columns, shape.rows, (row, column) => cell(m, column, row)),
  ]);
}

/** WGSL's functions take no matrices, so the intrinsic is applied to each row. */
export function printRowByRow(call: Call): string {
  const { e, shape: { rows, columns } } = call;
  return throughHelper(call, (matrices) => {
    const type = e.type.kind === "matrix" ? vectorType(e.type.scalar, columns) : e.type;
    const parts = times(
      rows,
      (i): Expression => ({ ...e, type, args: matrices.map((m) => rowOf(m, i)) }),
    );
    if (type.kind === "void") return parts;
    if (e.type.kind === "matrix") return [{ kind: "construct", parts, type: e.type, at: e.at }];
    return [parts.reduce((all, part) => binary(e.name === "all" ? "&&" : "||", all, part))];
  });
}

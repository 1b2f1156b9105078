// Prints an expression that has no side effect, with only the brackets that WGSL needs.
import { isStream } from "../check/type-names.ts";
import { evaluate } from "../check/evaluate.ts";
import { printIntrinsic } from "../intrinsics/mod.ts";
import { errorIn, type Place } from "../place.ts";
import type { Expression } from "../tree.ts";
import {
  isSameType,
  matrixType,
  type NumericType,
  spellType,
  type Type,
  vectorType,
} from "../types.ts";
import {
  construct,
  convert,
  literal,
  numeric,
  type Of,
  range,
  read,
  rootOf,
  spreadScalar,
  swizzle,
  temporary,
} from "./build.ts";
import { isConstant, mayFold, refusedValue } from "./constants.ts";
import { type Context, PACKING, STATEMENTS, TYPES } from "./context.ts";
import { mayDivideByZero, printDivision } from "./division.ts";
import { isByReference } from "./effects.ts";
import { printFloatToInteger } from "./float-to-integer.ts";
import { printLiteral } from "./literals.ts";
import { byRows, isCorner } from "./matrices.ts";
import { isNativeMatrix } from "./types.ts";

/** WGSL, with its outermost operator if it has one. Every prefix operator is `unary`. */
export interface Printed {
  text: string;
  operator?: string;
}

const PRODUCTS = ["*", "/", "%"];
const ARITHMETIC = [...PRODUCTS, "+", "-"];
const COMPARISONS = ["<", ">", "<=", ">=", "==", "!="];

export function bracketed({ text, operator }: Printed): string {
  return operator ? `(${text})` : text;
}

export function printExpression(e: Expression, c: Context): Printed {
  const uniform = rootOf(e)?.storage === "uniform" && c.hooks.readUniform(e);
  if (uniform) return { text: uniform };
  if (e.kind === "binary" && mayDivideByZero(e.operator, e.right) && e.type.kind !== "matrix") {
    return { text: printDivision(e.operator, e.left, e.right, c) };
  }
  const refused = refusedValue(e);
  if (refused) return printExpression(fromValues(e, refused), c);
  if (e.kind === "convert" && isCorner(numeric(e), numeric(e.of))) {
    if (isSameType(e.type, e.of.type)) return printExpression(e.of, c);
    return { text: printCorner(c.value(e.of), e.of.type, e.type, e.at, c) };
  }
  const stored = e.kind === "cells" && e.cells.length === 1 && printTransposed(e.of, c);
  if (stored) {
    c.note("A uniform matrix is stored by columns, so its column comes first.", PACKING);
    return { text: `${stored}[${e.cells[0][1]}][${e.cells[0][0]}]` };
  }
  const rows = byRows(e);
  if (rows && (e.kind === "binary" || e.kind === "unary")) {
    c.note("HLSL's operators work on each element of a matrix.", "the-order-of-mul");
  }
  if (rows) return printExpression(rows, c);

  switch (e.kind) {
    case "literal":
      return printNumber(e, c);
    case "zero":
      return e.type.kind === "scalar"
        ? { text: printLiteral(0, e.type.scalar) }
        : { text: `${c.type(e.type)}()` };
    case "variable": {
      const name = c.name(e.variable);
      return isByReference(e.variable) ? { text: `*${name}`, operator: "unary" } : { text: name };
    }
    case "member": {
      const members = e.of.type.kind === "struct" ? e.of.type.members : [];
      return { text: `${c.operand(e.of)}.${c.name(members.find((m) => m.name === e.name)!)}` };
    }
    case "swizzle": {
      if (numeric(e.of).columns === 1) return printExpression(convert(e.of, e.type), c);
      const letters = e.components.map((i) => (e.isColour ? "rgba" : "xyzw")[i]);
      return { text: `${c.operand(e.of)}.${letters.join("")}` };
    }
    case "index":
      return printIndex(e, c);
    case "convert":
      return printConversion(e, c);
    case "construct":
      if (e.type.kind === "scalar") return printExpression(e.parts[0], c);
      return call(c.type(e.type), e.parts.map((part) => c.value(part)));
    case "unary":
      return printUnary(e, c);
    case "binary":
      return printBinary(e, c);
    case "conditional":
      return printConditional(e, c);
    case "call": {
      const args = e.args.flatMap((arg, i) => {
        const parameter = e.callee.parameters[i];
        if (isStream(parameter.type)) return [];
        if (!isByReference(parameter)) return [c.value(arg)];
        const variable = rootOf(arg)!;
        return [`${isByReference(variable) ? "" : "&"}${c.name(variable)}`];
      });
      return call(c.name(e.callee), args);
    }
    case "intrinsic":
      return withOperator(printIntrinsic(e, c, c.stage));
    case "append": {
      const vertex = c.value(e.vertex);
      return call("emit", [c.hooks.emitted?.(vertex, e.vertex.type) ?? vertex]);
    }
    case "restartStrip":
      return call("restart_strip", []);
    default:
      throw errorIn(e.at, "An expression that changes a variable is not supported here.");
  }
}

/** The right side of `operator`, or of its assignment, as WGSL wants it. */
export function rightSide(operator: string, right: Expression): Expression {
  if (operator !== "<<" && operator !== ">>") {
    return (ARITHMETIC.includes(operator) && right.type.kind === "vector" && spreadScalar(right)) ||
      right;
  }
  const type = vectorType("uint", numeric(right).columns);
  const counts = evaluate(right);
  // Both languages use the low five bits of the count, but WGSL refuses a constant with more.
  if (!counts && mayFold(right)) {
    const [left, at] = [convert(right, type), right.at];
    return {
      kind: "binary",
      operator: "&",
      left,
      right: convert(literal(31, "uint", at), type),
      type,
      at,
    };
  }
  return counts?.some((count) => count !== (count & 31))
    ? fromValues({ ...right, type }, counts.map((count) => count & 31))
    : convert(right, type);
}

function call(name: string, args: string[]): Printed {
  // In `f(a < b, c > d)`, WGSL would read `a<b, c>` as a type.
  const lastGreater = args.map((arg) => / >/.test(outsideBrackets(arg))).lastIndexOf(true);
  const safe = args.map((arg, i) =>
    i < lastGreater && outsideBrackets(arg).includes(" < ") ? `(${arg})` : arg
  );
  return { text: `${name}(${safe.join(", ")})` };
}

function outsideBrackets(text: string): string {
  let depth = 0;
  let outside = "";
  for (const character of text) {
    if (character === "(" || character === "[") depth++;
    else if (character === ")" || character === "]") depth--;
    else if (depth === 0) outside += character;
  }
  return outside;
}

/** For WGSL that was printed elsewhere, with a space on each side of its operators. */
function withOperator(text: string): Printed {
  const outside = outsideBrackets(text);
  const operators: string[] = outside.match(/(?<= )[-+*/%<>=!&|^]+(?= )/g) ?? [];
  const loosest = operators.find((o) => o === "&&" || o === "||") ??
    operators.find((o) => !ARITHMETIC.includes(o)) ??
    operators.find((o) => !PRODUCTS.includes(o)) ?? operators[0];
  return { text, operator: loosest ?? (/^[-!~*]/.test(text) ? "unary" : undefined) };
}

function fromValues({ type, at }: Expression, values: number[]): Expression {
  return construct(type, values.map((v) => literal(v, (type as NumericType).scalar, at)), at);
}

function printNumber(e: Of<"literal">, c: Context): Printed {
  const [value] = evaluate(e)!;
  if (Number.isFinite(value)) {
    const text = printLiteral(value, numeric(e).scalar, e.text);
    return { text, operator: text.startsWith("-") ? "unary" : undefined };
  }
  c.note("A WGSL constant cannot be infinite or NaN, so this one is made from its bits.", TYPES);
  const helper = c.helper(
    "float_from_bits",
    (name) => `fn ${name}(bits: u32) -> f32 {\n  return bitcast<f32>(bits);\n}`,
  );
  return call(helper, [value > 0 ? "0x7f800000u" : value < 0 ? "0xff800000u" : "0x7fc00000u"]);
}

function printIndex(e: Of<"index">, c: Context): Printed {
  const { type } = e.of;
  if (type.kind === "object") {
    const args = [e.of, e.index];
    return printExpression({ ...e, kind: "intrinsic", name: ".[]", args, outs: [] }, c);
  }
  return { text: `${c.operand(e.of)}[${c.value(e.index)}]` };
}

function printConversion(e: Of<"convert">, c: Context): Printed {
  const [from, to] = [numeric(e.of), numeric(e)];
  if (isSameType(from, to)) return printExpression(e.of, c);
  if (to.columns < from.columns) {
    if (e.isImplicit) {
      c.note("HLSL drops the components that do not fit. WGSL must be told.", TYPES);
    }
    return printExpression(convert(swizzle(e.of, range(to.columns)), to), c);
  }
  if (to.columns > from.columns) return call(c.type(to), [c.value(spreadScalar(e)!)]);
  const unsigned = e.of.kind === "unary" && e.of.operator === "-" ? e.of.of : e.of;
  if (unsigned.kind === "literal" && isConstant(e)) {
    return printNumber({ ...unsigned, value: evaluate(e)![0], type: to }, c);
  }
  if (to.kind === "scalar" && to.scalar === "bool") {
    return printBinary(comparedWithZero("!=", e.of), c);
  }
  if (from.scalar === "float" && to.scalar !== "bool" && !evaluate(e.of)?.every(Number.isFinite)) {
    return { text: printFloatToInteger(c.value(e.of), to, c) };
  }
  return call(c.type(to), [c.value(e.of)]);
}

function comparedWithZero(operator: string, left: Expression): Of<"binary"> {
  const { type, at } = left;
  const right: Expression = { kind: "zero", type, at };
  return { kind: "binary", operator, left, right, type: vectorType("bool", 1), at };
}

/** The transpose of `e`, if that is how it is stored. */
export function printTransposed(e: Expression, c: Context): string | undefined {
  if (e.kind !== "convert") return c.hooks.readTransposed?.(e);
  const [from, to] = [numeric(e.of), numeric(e)];
  const whole = isCorner(to, from) && isNativeMatrix(to) && printTransposed(e.of, c);
  if (!whole) return undefined;
  const turned = ({ scalar, rows, columns }: NumericType) => matrixType(scalar, columns, rows);
  return printCorner(whole, turned(from), turned(to), e.at, c);
}

/** `(float3x3)world` */
function printCorner(whole: string, from: Type, to: Type, at: Place, c: Context): string {
  const [source, result] = [from, to].map((t) => isNativeMatrix(t) ? c.type(t) : spellType(t));
  const helper = c.helper(`${result}_from_${source}`, (name) => {
    const corner = c.value(byRows(convert(read(temporary("m", from, at)), to))!);
    return `fn ${name}(m: ${c.type(from)}) -> ${c.type(to)} {\n  return ${corner};\n}`;
  });
  return `${helper}(${whole})`;
}

function printUnary(e: Of<"unary">, c: Context): Printed {
  if (e.operator === "!" && e.type.kind === "scalar" && e.of.kind === "convert") {
    if (e.of.of.type.kind === "scalar") return printBinary(comparedWithZero("==", e.of.of), c);
  }
  if (e.operator === "-" && numeric(e).scalar === "uint") {
    const left = convert(literal(0, "uint", e.at), e.type);
    return printBinary(
      { kind: "binary", operator: "-", left, right: e.of, type: e.type, at: e.at },
      c,
    );
  }
  return { text: `${e.operator}${c.operand(e.of)}`, operator: "unary" };
}

function printBinary(e: Of<"binary">, c: Context): Printed {
  let { operator, left } = e;
  let right = rightSide(operator, e.right);
  if (e.type.kind === "matrix" && operator === "*") right = spreadScalar(right) ?? right;
  const mixes = e.type.kind === "matrix" ? operator === "*" : ARITHMETIC.includes(operator);
  if (mixes && right.type.kind !== "scalar") left = spreadScalar(left) ?? left;
  if (numeric(left).scalar === "bool") {
    if (operator === "^") operator = "!=";
    else if (e.type.kind === "vector" && /&&|\|\|/.test(operator)) operator = operator[0];
  }
  const side = (operand: Expression, isLeft: boolean) => {
    const printed = printExpression(operand, c);
    return needsBrackets(operator, printed.operator, isLeft) ? bracketed(printed) : printed.text;
  };
  return { text: `${side(left, true)} ${operator} ${side(right, false)}`, operator };
}

/** WGSL ranks fewer operators than C does, and wants brackets wherever it has no rank. */
function needsBrackets(outer: string, inner: string | undefined, isLeft: boolean): boolean {
  if (!inner || inner === "unary") return false;
  if (PRODUCTS.includes(outer)) return !(isLeft && PRODUCTS.includes(inner));
  if (ARITHMETIC.includes(outer)) return !(isLeft ? ARITHMETIC : PRODUCTS).includes(inner);
  if (COMPARISONS.includes(outer)) return !ARITHMETIC.includes(inner);
  if (outer === "<<" || outer === ">>") return true;
  if (isLeft && inner === outer) return false;
  return !(outer.length === 2 && COMPARISONS.includes(inner));
}

function printConditional(e: Of<"conditional">, c: Context): Printed {
  if (e.type.kind === "object" || e.type.kind === "void") {
    throw errorIn(e.at, `?: cannot choose between two of ${spellType(e.type)}.`);
  }
  c.note("?: becomes select, which takes the value for false first.", STATEMENTS);
  const args = [e.ifFalse, e.ifTrue, spreadScalar(e.test) ?? e.test].map((arg) => c.value(arg));
  if (e.type.kind === "scalar" || e.type.kind === "vector") return call("select", args);
  const type = c.type(e.type);
  const helper = c.helper(
    `select_${spellType(e.type).replaceAll("[", "_").replaceAll("]", "")}`,
    (name) =>
      `fn ${name}(if_false: ${type}, if_true: ${type}, test: bool) -> ${type} {
  if (test) {
    return if_true;
  }
  return if_false;
}`,
  );
  return call(helper, args);
}

// `pow`, which WGSL defines only for a base above zero.
import { evaluate } from "../check/evaluate.ts";
import { operandsOf } from "../print/build.ts";
import type { Expression, Variable } from "../tree.ts";
import { type NumericType, vectorType } from "../types.ts";
import { type Call, declareFunction, type IntrinsicCall, suffixOf } from "./call.ts";
import { countOf } from "./signatures.ts";

/** Keeps a long chain of variables from filling the stack. */
const MAX_DEPTH = 400;

const known = new WeakMap<Variable, boolean>();

/** Whether FXC may know `e` as it compiles, which it does with calls inlined and loops unrolled. */
function mayBeKnown(e: Expression, depth = 0): boolean {
  if (depth > MAX_DEPTH) return true;
  const follow = (source: Expression): boolean => mayBeKnown(source, depth + 1);
  if (e.kind !== "variable") return operandsOf(e).every(follow);
  const { variable } = e;
  if (!known.has(variable)) {
    known.set(variable, false); // A value may come from the variable itself.
    const { storage, initial, given = [] } = variable;
    known.set(
      variable,
      storage !== "uniform" && (initial ? [initial, ...given] : given).some(follow),
    );
  }
  return known.get(variable)!;
}

/** Marks a `pow` whose exponent may be a whole constant, before a matrix is split into rows. */
export function markWholePower(e: IntrinsicCall): IntrinsicCall {
  const isWhole = e.name === "pow" &&
    (evaluate(e.args[1])?.every(Number.isInteger) ?? mayBeKnown(e.args[1]));
  return isWhole ? { ...e, wholePowerOf: e.type as NumericType } : e;
}

export function pow(call: Call): string {
  const { e: { type, wholePowerOf }, printer, returns: T, shape } = call;
  const U = printer.type(vectorType("uint", shape.columns));
  const name = declareFunction(printer, `pow${suffixOf(shape)}`, [`x: ${T}`, `y: ${T}`], type, [
    "// Direct3D's is exp2(y * log2(x)): 0 or infinity where x is 0, and NaN below.",
    `let ofZero = select(${U}(0x7f800000), ${U}(), y > ${T}());`,
    `let bits = select(ofZero, ${U}(0x7fc00000), (x < ${T}()) | (y == ${T}()));`,
    `return select(pow(x, y), bitcast<${T}>(bits), x <= ${T}());`,
  ]);
  if (!wholePowerOf) return call.to(name);
  // The limit on products is the one by which Microsoft's DXC imitates FXC.
  const count = countOf(wholePowerOf);
  const first = shape.columns > 1 ? "y.x" : "y";
  return call.helper(["x", "y"], [
    "// FXC multiplies out a small whole constant power, so x may be negative.",
    `var n = u32(abs(${first}));`,
    `let most = select(${2 * count + 1}u, ${count + 1}u, ${first} < 0);`,
    `if (any(y != ${T}(trunc(${first}))) || firstLeadingBit(n | 1) + countOneBits(n) > most + 1) {`,
    `  return ${name}(x, y);`,
    "}",
    `var power = ${T}(1);`,
    "for (var square = x; n > 0; square *= square) {",
    "  if (n % 2 == 1) { power *= square; }",
    "  n /= 2;",
    "}",
    `return select(power, 1 / power, ${first} < 0);`,
  ], `pow_whole${wholePowerOf.kind === "matrix" ? "_row" : ""}${suffixOf(wholePowerOf)}`);
}

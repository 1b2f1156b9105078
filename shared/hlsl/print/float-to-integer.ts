// A float as an int or uint. WGSL's largest result is a little smaller, and NaN may give anything.
import type { Printer } from "../printing.ts";
import { type NumericType, vectorType } from "../types.ts";

/** `text` is WGSL for floats of the shape of `to`. */
export function printFloatToInteger(text: string, to: NumericType, printer: Printer): string {
  const [T, F, U] = ([to.scalar, "float", "uint"] as const)
    .map((scalar) => printer.type(vectorType(scalar, to.columns)));
  const [low, high] = to.scalar === "int" ? [-(2 ** 31), 2 ** 31] : [0, 2 ** 32];
  const helper = printer.helper(`to_${T}`, (name) =>
    `fn ${name}(x: ${F}) -> ${T} {
  // Direct3D gives the largest integer for too large a float, and 0 for NaN.
  let n = select(${T}(max(x, ${F}(${low}))), ${T}(${high - 1}), x >= ${F}(${high}));
  return select(n, ${T}(), (bitcast<${U}>(x) & ${U}(0x7fffffff)) > ${U}(0x7f800000));
}`);
  return `${helper}(${text})`;
}

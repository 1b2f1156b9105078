// A call of an intrinsic on its way to WGSL, and the means of printing it.
import { errorIn } from "../place.ts";
import type { Printer } from "../printing.ts";
import type { Expression } from "../tree.ts";
import { type NumericType, spellType, type Type } from "../types.ts";
import { resourceOf } from "./resources.ts";

/** `wholePowerOf` is the type of a `pow` that FXC may multiply out. */
export type IntrinsicCall = Expression & { kind: "intrinsic"; wholePowerOf?: NumericType };
export type Stage = "vertex" | "geometry" | "pixel";

/** The types that a call's arguments are converted to, and which of them are `out`. */
export interface Signature {
  parameters: Type[];
  returns: Type;
  outs: number[];
}

export class Call {
  constructor(readonly e: IntrinsicCall, readonly printer: Printer, readonly stage: Stage) {}

  /** The type of the first argument. */
  get shape(): NumericType {
    return this.e.args[0].type as NumericType;
  }

  /** The WGSL type of the result. */
  get returns(): string {
    return this.printer.type(this.e.type);
  }

  value(i: number): string {
    return (this.e.outs.includes(i) ? "&" : "") + this.printer.value(this.e.args[i]);
  }

  operand(i: number): string {
    return this.printer.operand(this.e.args[i]);
  }

  /** Passes every argument to the WGSL function `name`. */
  to(name: string): string {
    return `${name}(${this.e.args.map((_, i) => this.value(i)).join(", ")})`;
  }

  /** Calls a function with this body. WGSL has no overloads, so its name tells the first type. */
  helper(parameters: string[], body: string[], name = this.e.name + suffixOf(this.shape)): string {
    const { printer, e } = this;
    const list = e.args.map(({ type }, i) => {
      const spelt = type.kind === "object"
        ? resourceOf(type, printer, e.at).type
        : printer.type(type);
      return `${parameters[i]}: ${e.outs.includes(i) ? `ptr<function, ${spelt}>` : spelt}`;
    });
    return this.to(declareFunction(printer, name, list, e.type, body));
  }

  note(text: string): void {
    this.printer.note(text, "functions-and-statements");
  }

  requirePixelStage(): void {
    if (this.stage === "pixel") return;
    const name = this.e.name.replace(".", "");
    const advice = name.startsWith("Sample")
      ? ` Use ${name === "SampleCmp" ? "SampleCmpLevelZero" : "SampleLevel"}.`
      : "";
    throw errorIn(this.e.at, `${name} works only in a pixel shader.${advice}`);
  }
}

export function declareFunction(
  printer: Printer,
  wanted: string,
  parameters: string[],
  returns: Type,
  body: string[],
): string {
  const result = returns.kind === "void" ? "" : ` -> ${printer.type(returns)}`;
  const lines = body.map((line) => `  ${line}\n`).join("");
  return printer.helper(
    wanted,
    (name) => `fn ${name}(${parameters.join(", ")})${result} {\n${lines}}`,
  );
}

/** A type as the end of a name: `_float3`. */
export function suffixOf(type: Type): string {
  return ["", ...spellType(type).match(/\w+/g)!].join("_");
}

export function times<T>(length: number, make: (i: number) => T): T[] {
  return Array.from({ length }, (_, i) => make(i));
}

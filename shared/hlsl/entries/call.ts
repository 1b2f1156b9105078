// Calls a vertex or pixel shader, as an ordinary function, from a WGSL entry point.
import { errorIn } from "../place.ts";
import type { Entry, Variable } from "../tree.ts";
import { type Signal, spellSemantic } from "./signature.ts";
import { isUniform, type Writer } from "./writer.ts";

export class Call {
  readonly inputs: Signal[] = [];
  /** They can be read after `statements`. */
  readonly outputs: Signal[] = [];
  readonly #signals = new Map<Variable, Signal>();
  readonly #result?: string;

  constructor(private readonly writer: Writer, private readonly entry: Entry) {
    const { printer, signatures } = writer;
    const { name, returns, semantic, parameters, at } = entry.definition;
    if (returns.kind !== "void") {
      this.#result = printer.freshName("result");
      const result = { name, type: returns, semantic, modifiers: [], at };
      this.outputs.push(signatures.root(result, this.#result));
    }
    for (const parameter of parameters.filter((parameter) => !isUniform(parameter))) {
      const { storage } = parameter;
      const own = printer.name(parameter);
      const local = storage === "in" ? own : printer.freshName(`${own}Out`);
      const signal = { ...signatures.root(parameter, local), name: own };
      this.#signals.set(parameter, signal);
      if (storage !== "out") this.inputs.push(signal);
      if (storage !== "in") this.outputs.push(signal);
    }
  }

  /** `valueOf` gives the WGSL for each of `inputs`. */
  statements(valueOf: (input: Signal) => string): string[] {
    const { writer, writer: { printer }, entry } = this;
    const lines = writer.startStatics();
    const args = entry.definition.parameters.map((parameter) => {
      const signal = this.#signals.get(parameter);
      if (!signal) return writer.uniformArgument(entry, parameter);
      if (parameter.storage === "in") return valueOf(signal);
      const start = parameter.storage === "out" ? "" : ` = ${valueOf(signal)}`;
      lines.push(`var ${signal.text}: ${printer.type(signal.type)}${start};`);
      return `&${signal.text}`;
    });
    const call = `${printer.name(entry.definition)}(${args.join(", ")});`;
    return [...lines, this.#result ? `let ${this.#result} = ${call}` : call];
  }
}

/** A system value must be a scalar, and no float. */
export function checkId(signal: Signal): void {
  const { type, semantic, at } = signal;
  if (type.kind !== "scalar" || type.scalar === "float") {
    throw errorIn(at, `${spellSemantic(semantic)} must be a uint.`);
  }
}

// One WGSL module in the making: the author's declarations, and what the entry points add to them.
import { layOutBuffer } from "../bindings/layout.ts";
import { Uniforms } from "../bindings/uniforms.ts";
import { resourceOf } from "../intrinsics/resources.ts";
import type { ConstantBufferLayout, Port, Resource } from "../port.ts";
import { withRemarks } from "../print/lines.ts";
import { ModulePrinter } from "../print/mod.ts";
import type { Heading, Line, Module } from "../print/module.ts";
import type {
  ConstantBuffer,
  Declaration,
  Entry,
  FunctionDefinition,
  Program,
  Variable,
} from "../tree.ts";
import type { Member, ObjectType } from "../types.ts";
import { Signatures } from "./signature.ts";

/** The modules of a port share one group 0, numbered in the author's order. */
export class Bindings {
  readonly buffers = new Map<ConstantBuffer, ConstantBufferLayout>();
  readonly numbers = new Map<Declaration, number>();
  readonly resources = new Map<Variable, Resource>();

  constructor({ declarations }: Program) {
    for (const d of declarations) {
      const binding = this.numbers.size;
      if (d.kind === "cbuffer") this.buffers.set(d, layOutBuffer(d, binding));
      if (d.kind === "cbuffer" || (d.kind === "variable" && d.storage === "resource")) {
        this.numbers.set(d, binding);
      }
    }
  }
}

export class Writer {
  readonly printer: Module;
  readonly signatures: Signatures;
  readonly declarations: Declaration[];
  /** Every node that the module's entry points reach. */
  readonly reached: Set<object>;
  /** Each is asked for when its function is printed. */
  readonly headings = new Map<FunctionDefinition, () => Heading>();
  readonly memberAttributes = new Map<Member, string>();
  /** What stands after a declaration. */
  readonly #additions = new Map<Declaration, Line[][]>();
  readonly #uniforms: Uniforms;
  readonly #buffers = new Map<Declaration, Line[][]>();
  /** Turns an appended vertex into a `VertexOut`. */
  toVertexOut?: string;

  constructor(
    private readonly program: Program,
    private readonly bindings: Bindings,
    entries: Entry[],
  ) {
    this.reached = reachedFrom(entries, program.declarations);
    this.declarations = program.declarations.filter((d) => this.reached.has(d));
    this.printer = new ModulePrinter(this.declarations, {
      readUniform: (expression) => this.#uniforms.read(expression),
      readTransposed: (expression) => this.#uniforms.readTransposed(expression),
      emitted: (vertex) => this.toVertexOut ? `${this.toVertexOut}(${vertex})` : vertex,
    });
    this.#uniforms = new Uniforms(this.printer);
    this.signatures = new Signatures(this.printer);
  }

  /** Comes after any renaming, and before any expression is printed. */
  declareBuffers(): void {
    for (const [buffer, layout] of this.bindings.buffers) {
      if (this.reached.has(buffer)) {
        this.#buffers.set(buffer, this.#uniforms.declare(buffer, layout));
      }
    }
  }

  add(after: Declaration, lines: string[]): void {
    const blocks = this.#additions.get(after) ?? [];
    const block = [...this.printer.takeNotes(), ...lines.map((text) => ({ text }))];
    this.#additions.set(after, [...blocks, block]);
  }

  addStruct(after: Declaration, name: string, fields: string[]): void {
    this.add(after, [`struct ${name} {`, ...fields.map((field) => `  ${field},`), "}"]);
  }

  addFunction(after: Declaration, heading: string, body: string[]): void {
    this.add(after, [`${heading} {`, ...body.map((line) => `  ${line}`), "}"]);
  }

  uniformArgument({ definition, uniformArgs }: Entry, parameter: Variable): string {
    return this.printer.value(
      uniformArgs[definition.parameters.filter(isUniform).indexOf(parameter)],
    );
  }

  /** Each shader starts with statics of its own, though the stage runs two in one invocation. */
  startStatics(): string[] {
    const { printer, program: { vertex, geometry } } = this;
    const isShared = vertex && geometry && this.reached.has(vertex);
    const resets = this.declarations.flatMap((d) => {
      if (!isShared || d.kind !== "variable" || d.storage !== "static" || !d.isWritten) return [];
      if (d.initial && !d.value) return [];
      const start = d.initial ? printer.value(d.initial) : `${printer.type(d.type)}()`;
      return `${printer.name(d)} = ${start};`;
    });
    return [...resets, ...printer.setStatics()];
  }

  finish(directives: string[] = []): Pick<Port, "code" | "origins"> {
    const blocks = this.declarations.flatMap((
      d,
    ) => [...this.#print(d), ...this.#additions.get(d) ?? []]);
    const first = directives.map((text) => [{ text }]);
    return this.printer.finish([...first, ...blocks, ...this.#uniforms.readers]);
  }

  #print(d: Declaration): Line[][] {
    const { printer, bindings } = this;
    if (d.kind === "cbuffer") return this.#buffers.get(d)!;
    if (d.kind === "struct") return [printer.struct(d, (m) => this.memberAttributes.get(m))];
    if (d.kind === "function") return [printer.function(d, this.headings.get(d)?.())];
    if (d.storage !== "resource") return [printer.static(d)];
    const { keyword, type, layout } = resourceOf(d.type as ObjectType, printer, d.at);
    const binding = bindings.numbers.get(d)!;
    bindings.resources.set(d, { name: d.name, binding, type: d.type, layout });
    const text = `@group(0) @binding(${binding}) ${keyword} ${printer.name(d)}: ${type};`;
    return [withRemarks(d, [...printer.takeNotes(), { text, at: d.at }], d.at)];
  }
}

export function isUniform({ modifiers }: Variable): boolean {
  return modifiers.includes("uniform");
}

function reachedFrom(entries: Entry[], declarations: Declaration[]): Set<object> {
  const owners = new Map<object, ConstantBuffer>(
    declarations.flatMap((d) => d.kind === "cbuffer" ? d.members.map((m) => [m, d] as const) : []),
  );
  // A set's iterator also visits what is added on the way.
  const nodes = new Set<object>(entries);
  for (const node of nodes) {
    for (const [key, child] of Object.entries(node)) {
      if (child && typeof child === "object" && key !== "at") nodes.add(child);
    }
    if (owners.has(node)) nodes.add(owners.get(node)!);
  }
  return nodes;
}

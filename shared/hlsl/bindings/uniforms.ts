// Reads uniforms from where they are stored, as the types that the rest of the port uses.
import { evaluate } from "../check/evaluate.ts";
import type { ConstantBufferLayout } from "../port.ts";
import { PACKING } from "../print/context.ts";
import type { Line, Module } from "../print/module.ts";
import type { ConstantBuffer, Expression, Variable } from "../tree.ts";
import { isNumeric, type NumericType, type Scalar, type Type, vectorType } from "../types.ts";
import { isColumnMajor, layOutStruct, REGISTER, scalarsOf, strideOf } from "./layout.ts";
import { type Spot, Storage, storedScalar } from "./storage.ts";

/** An index as written, and as a u32. `value` is that of a literal. */
interface Index {
  text: string;
  unsigned: string;
  value?: number;
  /** Whether only running the shader can tell that it is inside its array. */
  mayOverrun?: boolean;
}

/** A uniform, and the members and indices that follow its name. */
interface Chain {
  root: Variable;
  steps: (string | Index)[];
}

function mayOverrun({ steps }: Chain): boolean {
  return steps.some((step) => typeof step !== "string" && step.mayOverrun);
}

export class Uniforms {
  /** The functions that put together what is stored in another shape. */
  readonly readers: Line[][] = [];
  readonly #readerNames = new Map<string, string>();
  readonly #localNames = new Map<string, string>();
  readonly #spots = new Map<Variable, Spot>();
  readonly #storage: Storage;

  constructor(private readonly printer: Module) {
    this.#storage = new Storage(printer);
  }

  declare(buffer: ConstantBuffer, layout: ConstantBufferLayout): Line[][] {
    const { blocks, spots } = this.#storage.declare(buffer, layout);
    buffer.members.forEach((member, i) => this.#spots.set(member, spots[i]));
    return blocks;
  }

  /** Gives nothing for a part of a vector or matrix, which is taken from the whole as usual. */
  read(expression: Expression): string | undefined {
    const chain = this.#chainOf(expression);
    return chain && (mayOverrun(chain) ? this.#callReader(chain) : this.#load(chain));
  }

  /** A `column_major` matrix as it is stored, which is the transpose of what `read` gives. */
  readTransposed(expression: Expression): string | undefined {
    const chain = this.#chainOf(expression);
    if (!chain || mayOverrun(chain)) return;
    const { spot, type } = this.#follow(chain);
    if (type.kind === "matrix" && spot.kind === "field" && !spot.form.isUsual) return spot.path;
  }

  #chainOf(e: Expression): Chain | undefined {
    if (e.kind === "variable" && this.#spots.has(e.variable)) {
      return { root: e.variable, steps: [] };
    }
    if (e.kind !== "member" && (e.kind !== "index" || e.of.type.kind !== "array")) return;
    const chain = this.#chainOf(e.of);
    chain?.steps.push(e.kind === "member" ? e.name : this.#indexOf(e.index));
    return chain;
  }

  #indexOf(index: Expression): Index {
    if (index.kind === "literal") {
      return { text: `${index.value}`, unsigned: `${index.value}`, value: index.value };
    }
    const text = this.printer.value(index);
    const isUint = isNumeric(index.type) && index.type.scalar === "uint";
    const isName = index.kind === "variable" || index.kind === "member";
    const unsigned = isUint && isName ? text : `u32(${text})`;
    return { text, unsigned, mayOverrun: !evaluate(index) };
  }

  #follow({ root, steps }: Chain): { spot: Spot; type: Type } {
    let [spot, type] = [this.#spots.get(root)!, root.type];
    for (const step of steps) {
      if (type.kind === "struct") {
        const i = type.members.findIndex(({ name }) => name === step);
        if (spot.kind === "field") {
          const inner = spot.form.members![i];
          spot = { ...inner, path: spot.path + inner.path };
        } else if (spot.kind === "registers") {
          spot = { ...spot, offset: spot.offset + layOutStruct(type).offsets[i] };
        }
        type = type.members[i].type;
      } else if (type.kind === "array" && typeof step !== "string") {
        const stride = strideOf(type.element);
        if (spot.kind === "field") {
          spot = { ...spot, path: `${spot.path}[${step.text}]`, form: spot.form.element! };
        } else if (spot.kind === "registers") {
          const term = stride > REGISTER
            ? `${stride / REGISTER} * ${step.unsigned}`
            : step.unsigned;
          spot = step.value === undefined
            ? { ...spot, steps: [...spot.steps, term] }
            : { ...spot, offset: spot.offset + stride * step.value };
        }
        type = type.element;
      }
    }
    return { spot, type };
  }

  #load(chain: Chain): string {
    return this.#loadInPlace(chain) ?? this.#callReader(chain);
  }

  /** Gives nothing for what must be put together from its parts. */
  #loadInPlace(chain: Chain): string | undefined {
    const { spot, type } = this.#follow(chain);
    if (spot.kind === "field" && spot.form.isUsual) return spot.path;
    if (type.kind === "scalar" || type.kind === "vector") return this.#vector(spot, type, 0);
    if (type.kind === "matrix" && spot.kind === "field") {
      this.printer.note(
        "A matrix that is not row_major is stored by columns, so reading its rows transposes it.",
        PACKING,
      );
      return `transpose(${spot.path})`;
    }
  }

  #callReader(chain: Chain): string {
    const indices = chain.steps.filter((step) => typeof step !== "string");
    return `${this.#reader(chain)}(${indices.map((index) => index.unsigned).join(", ")})`;
  }

  /** The numbers that lie side by side, `skipped` bytes into `spot`. */
  #vector(spot: Spot, { scalar, columns }: NumericType, skipped: number): string {
    const typeOf = (scalar: Scalar): string => this.printer.type(vectorType(scalar, columns));
    let text = spot.path;
    if (spot.kind === "scalars") {
      const parts = spot.names.slice(skipped / 4).slice(0, columns).map((n) => `${text}.${n}`);
      text = columns > 1 ? `${typeOf(storedScalar(scalar))}(${parts.join(", ")})` : parts[0];
    } else if (spot.kind === "registers") {
      const offset = spot.offset + skipped;
      const register = Math.floor(offset / REGISTER);
      const terms = register || !spot.steps.length ? [...spot.steps, register] : spot.steps;
      text += `[${terms.join(" + ")}]`;
      if (columns < 4) text += `.${"xyzw".slice(offset % REGISTER / 4).slice(0, columns)}`;
      if (spot.scalar !== storedScalar(scalar)) text = `bitcast<${typeOf(scalar)}>(${text})`;
    }
    return scalar === "bool" ? `${typeOf(scalar)}(${text})` : text;
  }

  /** The name of a function that reads `chain` whole, given its indices, or else zeros. */
  #reader({ root, steps }: Chain): string {
    const { printer } = this;
    const key = [printer.name(root), ...steps.map((step) => typeof step === "string" ? step : "")];
    const known = this.#readerNames.get(key.join("."));
    if (known) return known;
    const words = key.map((word) => word ? word[0].toUpperCase() + word.slice(1) : "At");
    const name = printer.freshName(`read${words.join("")}`);
    this.#readerNames.set(key.join("."), name);

    const parameters: string[] = [];
    const nextIndex = (): Index => {
      const text = this.#local(`index${parameters.length || ""}`);
      return { text, unsigned: text };
    };
    const overruns: string[] = [];
    const own = steps.map((step, i) => {
      if (typeof step === "string") return step;
      const index = nextIndex();
      parameters.push(`${index.text}: u32`);
      const { length } = this.#follow({ root, steps: steps.slice(0, i) }).type as {
        length: number;
      };
      overruns.push(`${index.text} >= ${length}`);
      return index;
    });
    const { spot, type } = this.#follow({ root, steps: own });
    const part = (step: string | Index): string => this.#load({ root, steps: [...own, step] });
    const wgsl = printer.type(type);
    let body: string[];
    const inPlace = this.#loadInPlace({ root, steps: own });
    if (inPlace) body = [`return ${inPlace};`];
    else if (type.kind === "array") {
      const [whole, index] = [this.#local("whole"), nextIndex()];
      const i = index.text;
      body = [
        `var ${whole}: ${wgsl};`,
        `for (var ${i} = 0u; ${i} < ${type.length}; ${i}++) {`,
        `  ${whole}[${i}] = ${part(index)};`,
        "}",
        `return ${whole};`,
      ];
    } else {
      const parts = type.kind === "struct"
        ? type.members.map((member) => part(member.name))
        : this.#rows(spot, type as NumericType);
      body = [`return ${wgsl}(${parts.join(", ")});`];
    }
    if (overruns.length > 0) {
      body.unshift(
        `if (${overruns.join(" || ")}) { return ${wgsl}(); } // As past a buffer's end.`,
      );
    }
    const head = `fn ${name}(${parameters.join(", ")}) -> ${wgsl} {`;
    const lines = [head, ...body.map((line) => `  ${line}`), "}"];
    this.readers.push(lines.map((text) => ({ text })));
    return name;
  }

  #rows(spot: Spot, matrix: NumericType): string[] {
    const { scalar, rows, columns } = matrix;
    const [row, cells] = [vectorType(scalar, columns), scalarsOf(matrix)];
    return Array.from({ length: rows }, (_, r) => {
      const own = cells.slice(r * columns, (r + 1) * columns);
      if (!isColumnMajor(matrix) || columns === 1) return this.#vector(spot, row, own[0].offset);
      const parts = own.map(({ offset }) => this.#vector(spot, vectorType(scalar, 1), offset));
      return `${this.printer.type(row)}(${parts.join(", ")})`;
    });
  }

  /** The readers share their locals' names, which hide nothing of the author's. */
  #local(wanted: string): string {
    if (!this.#localNames.has(wanted)) this.#localNames.set(wanted, this.printer.freshName(wanted));
    return this.#localNames.get(wanted)!;
  }
}

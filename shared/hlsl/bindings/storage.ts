// Declares a constant buffer as a WGSL struct that has every byte where Direct3D has it.
import type { Place, Remarks } from "../place.ts";
import type { ConstantBufferLayout } from "../port.ts";
import { PACKING } from "../print/context.ts";
import { indented, withRemarks } from "../print/lines.ts";
import type { Line, Module } from "../print/module.ts";
import type { ConstantBuffer } from "../tree.ts";
import {
  isNumeric,
  type Scalar,
  spellType,
  type StructType,
  type Type,
  vectorType,
} from "../types.ts";
import {
  isColumnMajor,
  layOutStruct,
  REGISTER,
  registersOf,
  roundUp,
  scalarsOf,
  sizeOf,
} from "./layout.ts";

/** A WGSL type that lies in memory as an HLSL type does. */
export interface Form {
  wgsl: string;
  /** Not counting any `@align` inside it, which Deno's compiler forgets when it nests a struct. */
  align: number;
  /** Whether it is the type that the rest of the port uses, so that a read converts nothing. */
  isUsual: boolean;
  element?: Form;
  members?: Spot[];
}

/** Where a value lies. A path starts from the struct that holds it. */
export type Spot =
  | { kind: "field"; path: string; form: Form }
  /** A field for each number, as WGSL allows no vector at that offset. */
  | { kind: "scalars"; path: string; names: string[] }
  /** In an array of whole registers, `offset` bytes after the one that `steps` add up to. */
  | { kind: "registers"; path: string; scalar: Scalar; offset: number; steps: string[] };

interface Member extends Remarks {
  name: string;
  type: Type;
  at: Place;
}

interface Field {
  name: string;
  wgsl: string;
  offset: number;
  size: number;
  align: number;
  member: Member;
  /** What the author's comment after it gains. */
  hint?: string;
}

/** A bool is stored as a uint. */
export function storedScalar(scalar: Scalar): Scalar {
  return scalar === "bool" ? "uint" : scalar;
}

export class Storage {
  readonly #structs = new Map<StructType, Form>();
  /** Declarations that the next buffer needs in front of it. */
  #pending: Line[][] = [];

  constructor(private readonly printer: Module) {}

  /** The buffer's declarations, and the spot of each member. */
  declare(
    buffer: ConstantBuffer,
    layout: ConstantBufferLayout,
  ): { blocks: Line[][]; spots: Spot[] } {
    const { printer } = this;
    const { at } = buffer;
    // `$Globals` and `$Params` are the compiler's own.
    const own = buffer.name.startsWith("$") && buffer.name.slice(1);
    const name = own ? printer.freshName(own.toLowerCase()) : printer.name(buffer);
    const struct = printer.freshName(own || `${buffer.name}Layout`);
    if (own === "Globals") printer.note("Globals that are not static are uniforms.", PACKING);
    if (layout.members.some(({ initial }) => initial)) {
      printer.note("A uniform has no initialiser in WGSL: the host must write it.", PACKING);
    }

    const { fields, spots } = this.#arrange(buffer.members, layout.members.map((m) => m.offset));
    const binding = `@group(0) @binding(${layout.binding}) var<uniform> ${name}: ${struct};`;
    const lines = [...this.#printStruct(struct, fields, at), { text: binding, at }];
    const blocks = [...this.#pending.splice(0), [...printer.remarks(buffer, at), ...lines]];
    blocks[0].unshift(...printer.takeNotes());
    return {
      blocks,
      spots: spots.map((spot) => ({ ...spot, path: name + spot.path })),
    };
  }

  #arrange(members: Member[], offsets: number[]): { fields: Field[]; spots: Spot[] } {
    const { printer } = this;
    const fields: Field[] = [];
    const spots: Spot[] = [];
    const order = [...members.keys()].sort((a, b) => offsets[a] - offsets[b]);
    for (let next = 0; next < order.length;) {
      const i = order[next++];
      const [member, offset] = [members[i], offsets[i]];
      const { type } = member;
      const name = printer.name(member);
      const path = `.${name}`;

      if (isNumeric(type) && registersOf(type).count === 1) {
        const form = this.#formOf(type);
        if (form && offset % form.align === 0) {
          fields.push({ ...form, name, offset, size: sizeOf(type), member });
          spots[i] = { kind: "field", path, form };
          continue;
        }
        printer.note("A vector that WGSL cannot align is stored as its components.", PACKING);
        const wgsl = printer.type(vectorType(storedScalar(type.scalar), 1));
        const names = [..."xyzw".slice(0, registersOf(type).width)].map((axis, k) => {
          const part = printer.freshName(name + axis.toUpperCase());
          const owner = k ? { name, type, at: member.at } : member;
          fields.push({
            name: part,
            wgsl,
            offset: offset + 4 * k,
            size: 4,
            align: 4,
            member: owner,
          });
          return part;
        });
        spots[i] = { kind: "scalars", path: "", names };
        continue;
      }

      // In WGSL it fills its last register, so whatever Direct3D packs in there becomes part of it.
      const size = roundUp(sizeOf(type));
      const guests: number[] = [];
      while (offsets[order[next]] < offset + size) guests.push(order[next++]);
      const form = guests.length ? undefined : this.#formOf(type);
      if (form) {
        fields.push({ ...form, name, offset, size, member });
        spots[i] = { kind: "field", path, form };
        continue;
      }
      printer.note(
        "What WGSL would pack in another way is stored as Direct3D's 16-byte registers.",
        PACKING,
      );
      const numbers = [i, ...guests].flatMap((k) => scalarsOf(members[k].type));
      const kinds = new Set(numbers.map(({ of }) => storedScalar(of.scalar)));
      // An integer's bits may not survive being read as a float.
      const scalar = kinds.size === 1 ? [...kinds][0] : "uint";
      const wgsl = `array<${printer.type(vectorType(scalar, 4))}, ${size / REGISTER}>`;
      const hint = [spellType(type), ...guests.map((k) => members[k].name)].join(", then ");
      fields.push({ name, wgsl, offset, size, align: REGISTER, member, hint });
      for (const k of [i, ...guests]) {
        spots[k] = { kind: "registers", path, scalar, offset: offsets[k] - offset, steps: [] };
      }
    }
    return { fields, spots };
  }

  #formOf(type: Type): Form | undefined {
    if (type.kind === "struct") return this.#formOfStruct(type);
    if (type.kind === "array") {
      const element = this.#formOf(type.element);
      if (!element || (isNumeric(type.element) && element.align < REGISTER)) return;
      const wgsl = `array<${element.wgsl}, ${type.length}>`;
      return { wgsl, align: element.align, isUsual: element.isUsual, element };
    }
    if (!isNumeric(type)) return;
    const { count, width } = registersOf(type);
    if (type.kind === "matrix") {
      if (type.scalar !== "float" || count < 2 || width < 3) return;
      return { wgsl: `mat${count}x${width}f`, align: REGISTER, isUsual: !isColumnMajor(type) };
    }
    if (type.scalar === "bool") this.printer.note("A bool in a buffer is a u32.", PACKING);
    return {
      wgsl: this.printer.type(vectorType(storedScalar(type.scalar), width)),
      align: width > 2 ? REGISTER : 4 * width,
      isUsual: type.scalar !== "bool",
    };
  }

  /** The author's own struct if WGSL packs it alike, or else a twin. */
  #formOfStruct(type: StructType): Form {
    if (!this.#structs.has(type)) {
      const { fields, spots } = this.#arrange(type.members, layOutStruct(type).offsets);
      const isUsual = spots.every((spot) => spot.kind === "field" && spot.form.isUsual) &&
        fields.every((_, i) => !attributesOf(fields, i, true));
      const wgsl = isUsual ? this.printer.type(type) : this.printer.freshName(`${type.name}Layout`);
      if (!isUsual) this.#pending.push(this.#printStruct(wgsl, fields, type.at, true));
      const align = fields.reduce((most, field) => Math.max(most, field.align), 0);
      this.#structs.set(type, { wgsl, align, isUsual, members: spots });
    }
    return this.#structs.get(type)!;
  }

  #printStruct(name: string, fields: Field[], at: Place, isNested = false): Line[] {
    const { printer } = this;
    const lines: Line[] = [];
    if (fields[0].offset) {
      lines.push({ text: `@size(${fields[0].offset}) ${printer.freshName("unused")}: u32,`, at });
    }
    fields.forEach(({ name, wgsl, member, hint }, i) => {
      const attributes = attributesOf(fields, i, isNested);
      if (attributes) printer.note("@align and @size give members Direct3D's offsets.", PACKING);
      const after = [member.after, hint].filter(Boolean).join("; ");
      const line = { text: `${attributes}${name}: ${wgsl},`, at: member.at };
      lines.push(...withRemarks({ above: member.above, after }, [line]));
    });
    return [{ text: `struct ${name} {`, at }, ...indented(lines), { text: "}", at }];
  }
}

/** What moves a field to its offset, and makes a nested struct start and fill whole registers. */
function attributesOf(fields: Field[], i: number, isNested: boolean): string {
  const [before, field, after] = [fields[i - 1], fields[i], fields[i + 1]];
  const follows = (a: Field, b: Field, align: number): boolean =>
    roundUp(a.offset + a.size, align) === b.offset;
  const needsAlign = before
    ? !follows(before, field, field.align) && follows(before, field, REGISTER)
    : isNested && fields.every(({ align }) => align < REGISTER);
  const needsSize = after && !follows(field, after, after.align) &&
    !follows(field, after, REGISTER);
  return (needsAlign ? `@align(${REGISTER}) ` : "") +
    (needsSize ? `@size(${after.offset - field.offset}) ` : "");
}

// Conversions between any two types, and lists of values poured into a type, scalar by scalar.
import { errorIn, type Place } from "../place.ts";
import { literal } from "../print/build.ts";
import type { Expression } from "../tree.ts";
import { isNumeric, isSameType, spellType, type Type } from "../types.ts";
import type { Context } from "./context.ts";
import { canReshape, convertNumeric, toScalar } from "./conversions.ts";
import { evaluate } from "./evaluate.ts";
import { countScalars, partTypes } from "./shapes.ts";
import { isFreeToRepeat } from "./walk.ts";

const spellings = new WeakMap<Type, string>();

/** A letter for each scalar that the type holds. */
function scalarsOf(type: Type): string {
  if (isNumeric(type)) return type.scalar[0].repeat(countScalars(type));
  if (type.kind === "array") return scalarsOf(type.element).repeat(type.length);
  if (!spellings.has(type)) spellings.set(type, partTypes(type).map(scalarsOf).join(""));
  return spellings.get(type)!;
}

/** Without a cast, arrays and structs convert only to a type that holds the same scalars. */
export function canConvert(from: Type, to: Type): boolean {
  if (isSameType(from, to)) return true;
  if (isNumeric(from) && isNumeric(to)) return canReshape(from, to);
  return countScalars(from) > 0 && countScalars(from) === countScalars(to) &&
    scalarsOf(from) === scalarsOf(to);
}

export function convert(context: Context, e: Expression, type: Type): Expression {
  if (isSameType(e.type, type)) return e;
  if (!canConvert(e.type, type)) {
    throw errorIn(e.at, `Cannot convert ${spellType(e.type)} to ${spellType(type)}.`);
  }
  if (isNumeric(e.type) && isNumeric(type)) return convertNumeric(e, type);
  return pour(context, [e], type, e.at);
}

export function cast(context: Context, e: Expression, type: Type, at: Place): Expression {
  if (isSameType(e.type, type)) return e;
  const [given, wanted] = [countScalars(e.type), countScalars(type)];
  if (isNumeric(e.type) && isNumeric(type)) {
    if (canReshape(e.type, type)) return convertNumeric(e, type, false);
  } else if (wanted > 0 && (given >= wanted || (given === 1 && isNumeric(e.type)))) {
    if (given === 1 && Object.is(evaluate(e)?.[0], 0)) return { kind: "zero", type, at };
    const stream = new ScalarStream(context, at);
    const whole = stream.repeatable(e);
    return stream.pour(given === 1 ? Array(wanted).fill(whole) : [whole], type);
  }
  throw errorIn(at, `Cannot cast ${spellType(e.type)} to ${spellType(type)}.`);
}

/** For a constructor or an initialiser list, whose items must fill the type exactly. */
export function pour(context: Context, items: Expression[], type: Type, at: Place): Expression {
  const empty = items.find((item) => countScalars(item.type) === 0);
  if (empty) throw errorIn(empty.at, `A number is needed here, not ${spellType(empty.type)}.`);
  const given = items.reduce((sum, item) => sum + countScalars(item.type), 0);
  const wanted = countScalars(type);
  if (wanted === 0) throw errorIn(at, `A ${spellType(type)} cannot be made of numbers.`);
  if (given !== wanted) {
    const numbers = wanted === 1 ? "1 number" : `${wanted} numbers`;
    throw errorIn(at, `A ${spellType(type)} holds ${numbers}, but this gives ${given}.`);
  }
  return new ScalarStream(context, at).pour(items, type);
}

/** An expression for scalars that `evaluate` gave. */
export function spellOut(values: number[], type: Type, at: Place): Expression {
  let next = 0;
  const build = (type: Type): Expression =>
    type.kind === "scalar"
      ? { kind: "literal", value: values[next++], type, at }
      : { kind: "construct", parts: partTypes(type).map(build), type, at };
  return build(type);
}

/** Takes values from the front of a list, and splits one only where it straddles two parts. */
class ScalarStream {
  /** The next is last. */
  #items: Expression[] = [];
  #assignments: Expression[] = [];

  constructor(private context: Context, private at: Place) {}

  pour(items: Expression[], type: Type): Expression {
    const { at } = this;
    this.context.spend(countScalars(type), at);
    this.#items = [...items].reverse();
    return this.#assignments.reduceRight(
      (second, first) => ({ kind: "comma", first, second, type, at }),
      this.#take(type),
    );
  }

  /** The same value, which may now be written many times though it is worked out once. */
  repeatable(value: Expression): Expression {
    if (isFreeToRepeat(value)) return value;
    const { type, at } = value;
    const known = evaluate(value);
    if (known) return spellOut(known, type, at);
    if (this.#assignments.length >= 64) {
      throw errorIn(
        at,
        "Over 64 values of this list must be split. Give each part its own braces.",
      );
    }
    const target = this.context.temporary(type, at);
    this.#assignments.push({ kind: "assign", target, value, type, at });
    return target;
  }

  #take(type: Type): Expression {
    const { at } = this;
    if (isSameType(this.#items.at(-1)!.type, type)) return this.#items.pop()!;
    if (!isNumeric(type)) {
      return { kind: "construct", parts: partTypes(type).map((t) => this.#take(t)), type, at };
    }
    const parts: Expression[] = [];
    for (let room = countScalars(type); room > 0;) {
      const item = this.#items.pop()!;
      if (isNumeric(item.type) && countScalars(item.type) <= room) {
        parts.push(item);
        room -= countScalars(item.type);
      } else {
        for (const part of this.#split(item).reverse()) this.#items.push(part);
      }
    }
    if (parts.length === 1 && (parts[0].type.kind === type.kind) && type.kind !== "matrix") {
      return convertNumeric(parts[0], type, false);
    }
    return { kind: "construct", parts: parts.map((part) => toScalar(part, type.scalar)), type, at };
  }

  #split(whole: Expression): Expression[] {
    this.context.spend(countScalars(whole.type), whole.at);
    if (whole.kind === "construct") return [...whole.parts];
    const of = this.repeatable(whole);
    if (of.kind === "construct") return [...of.parts];
    const { at } = of;
    return partTypes(of.type).map((type, i): Expression => {
      if (of.type.kind === "vector") return { kind: "swizzle", of, components: [i], type, at };
      if (of.type.kind === "struct") {
        return { kind: "member", of, name: of.type.members[i].name, type, at };
      }
      return { kind: "index", of, index: literal(i, "int", at), type, at };
    });
  }
}

// The parts of a value: members, swizzles and elements, and which of them may be written.
import { errorIn, type Place } from "../place.ts";
import type { Expression, Variable } from "../tree.ts";
import {
  isNumeric,
  type NumericType,
  scalarType,
  spellType,
  trueVectorType,
  vectorType,
} from "../types.ts";
import type { Context } from "./context.ts";
import { convertNumeric, singleScalar } from "./conversions.ts";
import { constantValue, createEvaluator, evaluate } from "./evaluate.ts";
import { partTypes } from "./shapes.ts";

export function member(of: Expression, name: string, at: Place): Expression {
  const { type } = of;
  if (type.kind === "struct") {
    const found = type.members.find((member) => member.name === name);
    if (found) return { kind: "member", of, name, type: found.type, at };
  } else if (type.kind === "matrix") {
    const cells = cellsOf(type, name);
    if (cells) return { kind: "cells", of, cells, type: vectorType(type.scalar, cells.length), at };
  } else if (isNumeric(type) && name.length <= 4) {
    for (const letters of ["xyzw", "rgba"]) {
      const components = [...name].map((letter) => letters.indexOf(letter));
      if (components.every((component) => component >= 0 && component < type.columns)) {
        const picked = { components, isColour: letters === "rgba" };
        return { kind: "swizzle", of, ...picked, type: vectorType(type.scalar, name.length), at };
      }
    }
  }
  throw errorIn(at, `${spellType(type)} has no member ${name}.`);
}

/** `_m00` counts from 0, and `_11` from 1. */
function cellsOf({ rows, columns }: NumericType, name: string): [number, number][] | undefined {
  if (!/^((_m[0-3]{2}){1,4}|(_[1-4]{2}){1,4})$/.test(name)) return;
  const first = name[1] === "m" ? 0 : 1;
  const cells = name.split("_").slice(1)
    .map((cell): [number, number] => [+cell.at(-2)! - first, +cell.at(-1)! - first]);
  return cells.every(([row, column]) => row < rows && column < columns) ? cells : undefined;
}

export function element(of: Expression, written: Expression, at: Place): Expression {
  const whole = of.type;
  if (whole.kind !== "array" && !isNumeric(whole)) {
    throw errorIn(at, `${spellType(whole)} cannot be indexed.`);
  }
  const scalar = singleScalar(written, "An index") === "uint" ? "uint" : "int";
  const index = convertNumeric(written, scalarType(scalar));
  const known = evaluate(index)?.[0];
  checkBounds(of, index, known);
  const type = whole.kind === "array"
    ? whole.element
    : whole.kind === "matrix"
    ? trueVectorType(whole.scalar, whole.columns)
    : scalarType(whole.scalar);
  if (whole.kind !== "scalar") return { kind: "index", of, index, type, at };
  if (known === undefined) throw errorIn(at, `${spellType(whole)} cannot be indexed.`);
  return of;
}

function checkBounds({ type }: Expression, index: Expression, known: number | undefined): void {
  const length = type.kind === "array" ? type.length : partTypes(type).length || 1;
  if (known !== undefined && (known < 0 || known >= length)) {
    throw errorIn(index.at, `The index ${known} is outside ${spellType(type)}.`);
  }
}

/** At the end of a function, a local that nothing wrote is known to keep its first value. */
export function checkIndices({ locals, indexings }: Context): void {
  const values = new Map<Variable, number[] | undefined>();
  const settle = createEvaluator((variable) => values.get(variable) ?? constantValue(variable));
  for (const local of locals) {
    if (local.initial && !local.isWritten) values.set(local, settle(local.initial));
  }
  for (const { of, index } of indexings) checkBounds(of, index, settle(index)?.[0]);
}

/** Refuses what cannot be assigned to, and otherwise notes that its variable is written. */
export function markWritten(target: Expression): void {
  const { at } = target;
  switch (target.kind) {
    case "variable": {
      const { name, storage, modifiers, type } = target.variable;
      if (type.kind === "object") throw errorIn(at, `Assigning a ${type.name} cannot be ported.`);
      if (storage === "uniform") {
        throw errorIn(
          at,
          `${name} is a uniform, as is every global that is not static, ` +
            "so it cannot be written.",
        );
      }
      if (modifiers.includes("const")) throw errorIn(at, `${name} is const: it cannot be written.`);
      target.variable.isWritten = true;
      return;
    }
    case "swizzle":
    case "cells": {
      const parts = target.kind === "cells" ? target.cells.map(String) : target.components;
      if (new Set<unknown>(parts).size < parts.length) {
        throw errorIn(at, "This names a component twice, so it cannot be written.");
      }
      return markWritten(target.of);
    }
    case "member":
    case "index":
      return markWritten(target.of);
    default:
      throw errorIn(at, "Only a variable, or a part of one, can be written.");
  }
}

// What a geometry shader emitted, and two ways to compare it: in order, and as a set.
import { numberedNoun } from "../../counts.ts";
import { fieldFor, findPosition } from "../../inspect/fields.ts";
import { isClose, spell, TOLERANCE } from "./numbers.ts";

/** A vertex, by field name. A scalar is a list of one. */
export type Fields = Record<string, number[]>;

/** One vertex for a point, two for a line, three for a triangle. */
export type Primitive = Fields[];

export interface Tolerance {
  /** For each number: 0.001 unless given. */
  tolerance?: number;
  /** Accepts a triangle that faces the other way. */
  twoSided?: boolean;
}

/** Comparing two outputs asks for very many positions, from very few kinds of vertex. */
const namesByKind = new Map<string, Partial<Record<"position" | "normal" | "color", string>>>();

/** The field that has a role, by the rule of `inspect/fields.ts`. */
export function fieldOf(
  vertex: Fields,
  role: "position" | "normal" | "color",
): number[] | undefined {
  let kind = "";
  for (const name in vertex) kind += `${name}:${vertex[name]?.length} `;
  if (!namesByKind.has(kind)) {
    const fields = Object.entries(vertex)
      .map(([name, value]) => ({ name, type: "f32" as const, components: value?.length }));
    namesByKind.set(kind, {
      position: (findPosition(fields).field ?? fields[0]).name,
      normal: fieldFor(fields, "normal")?.name,
      color: fieldFor(fields, "color")?.name,
    });
  }
  const name = namesByKind.get(kind)![role];
  return name === undefined ? undefined : vertex[name];
}

export function positionOf(vertex: Fields): number[] {
  const [x, y, z = 0] = fieldOf(vertex, "position")!;
  return [x, y, z];
}

export function nounFor({ length }: Primitive): string {
  return ["point", "line", "triangle"][length - 1];
}

export function spellCorners(primitive: Primitive): string {
  return primitive.map((vertex) => spell(positionOf(vertex))).join(" to ");
}

/** The first field of `expected` that `got` does not match. */
export function wrongField(got: Fields, expected: Fields, tolerance: number): string | undefined {
  for (const name in expected) {
    if (expected[name].some((wanted, i) => !isClose(got[name][i], wanted, tolerance))) return name;
  }
}

/** The first field that holds NaN or an infinity. */
export function brokenField(vertex: Fields): string | undefined {
  for (const name in vertex) if (!vertex[name].every(Number.isFinite)) return name;
}

/** Faults that make a closer look pointless: no output, a changed `VertexOut`, or NaN. */
export function compareForms(got: Primitive[], expected: Primitive[]): string | undefined {
  if (expected.length === 0) {
    return got.length === 0 ? undefined : `expected nothing, but ${got.length} came out.`;
  }
  const noun = nounFor(expected[0]);
  if (got.length === 0) return `expected ${expected.length} ${noun}s, but none came out.`;
  for (const [name, { length }] of Object.entries(expected[0][0])) {
    if (got[0][0][name]?.length === length) continue;
    return `VertexOut must keep the starter's field ${name}, with the same type.`;
  }
  const isBroken = (primitive: Primitive) => primitive.some(brokenField);
  const broken = got.findIndex(isBroken);
  if (broken < 0 || expected.some(isBroken)) return undefined;
  return `${numberedNoun(noun)} ${broken} holds NaN (not a number) or an infinity. ` +
    "Look for a division by zero, or normalize of a vector with no length.";
}

/** The ways to list a primitive's vertices that draw the same thing. */
export function orderings(primitive: Primitive, twoSided = false): Primitive[] {
  const turns = primitive.map((_, i) => [...primitive.slice(i), ...primitive.slice(0, i)]);
  return twoSided ? [...turns, ...turns.map((turn) => turn.toReversed())] : turns;
}

function isSame(got: Primitive, expected: Primitive, tolerance: number): boolean {
  return expected.every((vertex, i) => wrongField(got[i], vertex, tolerance) === undefined);
}

function distanceBetween(a: Primitive, b: Primitive): number {
  return a.reduce((sum, vertex, i) => {
    const other = positionOf(b[i]);
    return sum + Math.hypot(...positionOf(vertex).map((x, axis) => x - other[axis]));
  }, 0);
}

function nearest(candidates: Primitive[], expected: Primitive): Primitive {
  const distances = candidates.map((candidate) => distanceBetween(candidate, expected));
  return candidates[distances.reduce((best, d, i) => d < distances[best] ? i : best, 0)];
}

function describe(got: Primitive, expected: Primitive, tolerance: number): string {
  if (got.length === 3 && orderings(got.toReversed()).some((o) => isSame(o, expected, tolerance))) {
    return `should run from ${spellCorners(expected)}, but yours is wound the other way.`;
  }
  const corner = expected.findIndex((vertex, i) => wrongField(got[i], vertex, tolerance));
  const name = wrongField(got[corner], expected[corner], tolerance)!;
  return `should have ${name} ${spell(expected[corner][name])} at its vertex ${corner}, ` +
    `but yours has ${spell(got[corner][name])}.`;
}

function countNote(got: Primitive[], expected: Primitive[]): string {
  if (got.length === expected.length) return "";
  return `expected ${expected.length} ${nounFor(expected[0])}s, but got ${got.length}; `;
}

/** The same primitives in the same order, each starting from any of its vertices. */
export function compareInOrder(
  got: Primitive[],
  expected: Primitive[],
  { tolerance = TOLERANCE, twoSided }: Tolerance = {},
): string | undefined {
  const fault = compareForms(got, expected);
  if (fault || expected.length === 0) return fault;
  const start = countNote(got, expected) + numberedNoun(nounFor(expected[0]));
  for (const [i, wanted] of expected.entries()) {
    if (!got[i]) return `${start} ${i}, at ${spellCorners(wanted)}, is missing.`;
    const turns = orderings(got[i], twoSided);
    if (turns.some((turn) => isSame(turn, wanted, tolerance))) continue;
    return `${start} ${i} ${describe(nearest(turns, wanted), wanted, tolerance)}`;
  }
  const extra = got[expected.length];
  return extra && `${start} ${expected.length}, at ${spellCorners(extra)}, should not be there.`;
}

/**
 * A weighted sum of a primitive's numbers, in the fields of `like`, and how far from it the sum of
 * a matching primitive can lie, in tolerances. The order of the vertices does not matter.
 */
function sumOf(primitive: Primitive, like: Fields, seed: number): { sum: number; reach: number } {
  let [sum, reach] = [0, 0];
  for (const vertex of primitive) {
    let weight = 0;
    for (const name in like) {
      for (const value of vertex[name]) {
        weight = (weight + seed) % 1;
        if (!Number.isFinite(value)) continue;
        sum += (weight - 0.5) * value;
        reach += Math.abs(weight - 0.5) * Math.max(1, Math.abs(value));
      }
    }
  }
  return { sum, reach };
}

/** For each expected primitive, the index of its own match in `got`, or -1. */
export function pairPrimitives(
  got: Primitive[],
  expected: Primitive[],
  { tolerance = TOLERANCE, twoSided }: Tolerance = {},
): number[] {
  const matches = (at: number, wanted: Primitive) =>
    isSame(got[at], wanted, tolerance) ||
    orderings(got[at], twoSided).some((turn) => isSame(turn, wanted, tolerance));
  const partners = expected.map((wanted, i) => got[i] && matches(i, wanted) ? i : -1);
  if (!partners.includes(-1)) return partners;

  // Sorting by one sum leaves few candidates, and a second sum rules out nearly all of those.
  const sumsOf = (primitive: Primitive) =>
    [0.7549, 0.2863].map((seed) => sumOf(primitive, expected[0][0], seed));
  const spare = [...got.keys()].filter((at) => partners[at] !== at).map((at) => {
    const [first, second] = sumsOf(got[at]);
    return { at, first: first.sum, second: second.sum };
  }).sort((a, b) => a.first - b.first);

  return partners.map((partner, i) => {
    if (partner >= 0) return partner;
    const [first, second] = sumsOf(expected[i]);
    let [low, high] = [0, spare.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (spare[middle].first < first.sum - tolerance * first.reach) low = middle + 1;
      else high = middle;
    }
    for (let k = low; spare[k]?.first <= first.sum + tolerance * first.reach; k++) {
      if (Math.abs(spare[k].second - second.sum) > tolerance * second.reach) continue;
      if (matches(spare[k].at, expected[i])) return spare.splice(k, 1)[0].at;
    }
    return -1;
  });
}

/** The same primitives in any order. */
export function compareSets(
  got: Primitive[],
  expected: Primitive[],
  { tolerance = TOLERANCE, twoSided }: Tolerance = {},
): string | undefined {
  const fault = compareForms(got, expected);
  if (fault || expected.length === 0) return fault;
  const partners = pairPrimitives(got, expected, { tolerance, twoSided });
  const paired = new Set(partners);
  const spare = got.filter((_, at) => !paired.has(at));
  const missing = partners.indexOf(-1);
  const start = countNote(got, expected) + numberedNoun(nounFor(expected[0]));
  if (missing < 0) return spare[0] && `${start} ${spellCorners(spare[0])} is one too many.`;
  const wanted = expected[missing];
  if (spare.length === 0) return `${start} ${missing}, at ${spellCorners(wanted)}, is missing.`;
  const turns = spare.flatMap((primitive) => orderings(primitive, twoSided));
  return `${start} ${missing} ${describe(nearest(turns, wanted), wanted, tolerance)}`;
}

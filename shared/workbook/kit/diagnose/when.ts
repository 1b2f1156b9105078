// Says when an answer goes wrong: what the wrong items, and only they, have in common.
import { numberedNoun } from "../../../counts.ts";
import { mat4 } from "gl-matrix";
import { spell } from "../numbers.ts";
import { spellList } from "./hypotheses.ts";
import { dot, lengthOf, listOf, matrixOf, type Named, sineBetween, subtract } from "./vectors.ts";

/** One thing that is right or wrong: an input primitive, a particle, an element of a list. */
export interface Item {
  wrong: boolean;
  /** Items of one case come together, in their order. */
  caseName: string;
  /** The item's own inputs. */
  values?: Named;
  /** What a whole case shares. Give its items the same object. */
  uniforms?: Named;
  /** The positions of a line's or a triangle's vertices. */
  corners?: number[][];
  /** What else may matter, by words that finish "only where …": `{ "it bounces": true }`. */
  traits?: Record<string, boolean>;
}

export interface When {
  id: string;
  /** Finishes "It goes wrong …": `only for the last point`. */
  phrase: string;
}

type Test = (item: Item, index: number, count: number) => boolean;
type Measure = (item: Item) => number | undefined;

interface Condition extends When {
  test: Test;
  /** How unlikely a fit by chance must be, as a number of ways to choose the wrong items. */
  odds: number;
}

const condition = (id: string, phrase: string, odds: number, test: Test): Condition => (
  { id, phrase: `only ${phrase}`, odds, test }
);

const valueOf = (item: Item, name: string): number[] =>
  listOf(item.values?.[name] ?? item.uniforms?.[name]);

function hasNoSize({ corners = [] }: Item): boolean {
  const [a, b] = corners.slice(1).map((corner) => subtract(corner, corners[0]));
  if (corners.length === 2) return lengthOf(a) < 1e-6;
  return corners.length === 3 && !(sineBetween(a, b) > 1e-5);
}

function* special(noun: string, items: Item[], first: Item): Generator<Condition> {
  for (const trait of Object.keys(first.traits ?? {})) {
    yield condition("trait", `where ${trait}`, 1, ({ traits }) => traits?.[trait] ?? false);
  }
  const one = `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
  const size = first.corners?.length === 2 ? "length" : "area";
  yield condition("degenerate", `for ${one} with no ${size}`, 1, hasNoSize);

  const names = Object.keys({ ...first.values, ...first.uniforms });
  const vectors = names.filter((name) => valueOf(first, name).length === 3);
  for (const name of vectors) {
    const isZero = (item: Item): boolean => valueOf(item, name).every((x) => x === 0);
    yield condition(
      "zero",
      `where ${name} is zero`,
      2,
      (i) => valueOf(i, name).length > 0 && isZero(i),
    );
  }
  for (const eye of vectors.filter((name) => /eye|camera/i.test(name))) {
    const isEndOn = (item: Item, along: number[]): boolean =>
      !!item.corners && sineBetween(along, subtract(valueOf(item, eye), item.corners[0])) < 0.01;
    yield condition(
      "end-on",
      `for ${one} that is seen end on`,
      2,
      (item) =>
        item.corners?.length === 2 && isEndOn(item, subtract(item.corners[1], item.corners[0])),
    );
    for (const name of vectors.filter((name) => first.values?.[name])) {
      const phrase = `where ${name} lies along the line of sight`;
      yield condition("end-on", phrase, 2, (item) => isEndOn(item, valueOf(item, name)));
    }
  }
  if (!items.some((item) => item.uniforms !== first.uniforms)) return;
  for (const name of names.filter((name) => matrixOf(valueOf(first, name)))) {
    for (const [does, test] of Object.entries(MATRIX_TRAITS)) {
      const known = new Map<unknown, boolean>();
      yield condition("matrix", `where ${name} ${does}`, 1, (item) => {
        const key = item.values?.[name] ?? item.uniforms?.[name];
        if (!known.has(key)) known.set(key, !!matrixOf(key) && test(matrixOf(key)!));
        return known.get(key)!;
      });
    }
  }
}

const axesOf = (m: number[]): number[][] => [0, 4, 8].map((i) => m.slice(i, i + 3));

const MATRIX_TRAITS: Record<string, (m: number[]) => boolean> = {
  "mirrors": (m) => mat4.determinant(m) < 0,
  "scales more in one direction than in another": (m) =>
    axesOf(m).some((a, i, axes) =>
      axes.some((b, j) => Math.abs(dot(a, b) / dot(axes[0], axes[0]) - Number(i === j)) > 1e-3)
    ),
  "scales": (m) => axesOf(m).some((axis) => Math.abs(lengthOf(axis) - 1) > 1e-3),
  "translates": (m) => lengthOf(m.slice(12, 15)) > 1e-6,
};

function* places(noun: string, from: number): Generator<Condition> {
  yield condition("last", `for the last ${noun}`, 3, (_, i, count) => i === count - 1);
  yield condition("first", `for the first ${noun}`, 3, (_, i) => i === 0);
  yield condition("after-first", `after the first ${noun}`, 3, (_, i) => i > 0);
  yield condition("before-last", `before the last ${noun}`, 3, (_, i, count) => i < count - 1);
  yield condition("ends", `for the first and the last ${noun}`, 9, (_, i, n) => i % (n - 1) === 0);
  for (const [odd, start] of ["0, 2, 4", "1, 3, 5"].entries()) {
    const phrase = `for every other ${noun}: numbers ${start} and so on`;
    yield condition("alternate", phrase, 9, (_, i) => i % 2 === odd);
  }
  const past = `from ${numberedNoun(noun)} ${from} on, counting from 0`;
  yield condition("past", past, 100, (_, i) => i >= from);
}

function* thresholds(items: Item[], first: Item): Generator<Condition> {
  const measures: [string, Measure, boolean][] = [];
  for (const name of Object.keys({ ...first.values, ...first.uniforms })) {
    const { length } = valueOf(first, name);
    if (length === 1) measures.push([name, (item) => valueOf(item, name)[0], true]);
    if (length < 2 || length > 4) continue;
    measures.push([`the length of ${name}`, (item) => lengthOf(valueOf(item, name)), false]);
    for (let i = 0; i < length; i++) {
      measures.push([`the ${"xyzw"[i]} of ${name}`, (item) => valueOf(item, name)[i], false]);
    }
  }
  for (const [name, measure, isScalar] of measures) {
    const [wrong, right] = [new Set<number>(), new Set<number>()];
    const isApart = items.every((item) => {
      const value = measure(item) ?? NaN;
      (item.wrong ? wrong : right).add(value);
      return !Number.isNaN(value) && !(item.wrong ? right : wrong).has(value);
    });
    if (!isApart) continue;
    const [w, r] = [wrong, right].map((set) => Float64Array.from(set).sort());
    // Items that share a value are one piece of evidence, unless the value names their kind.
    const isKind = isScalar && first.values?.[name] !== undefined && w.length + r.length <= 6 &&
      [...w, ...r].every(Number.isInteger);
    const odds = isKind ? 20 : ways(w.length, r.length) >= 200 * measures.length ? 1 : Infinity;
    const where = (is: string): Condition =>
      condition("input", `where ${name} is ${is}`, odds, (i) => i.wrong);
    if (w.length === 1 && isKind) yield where(spell(w[0]));
    else if (w.at(-1)! < 0 && r[0] >= 0) yield where("negative");
    else if (w.at(-1)! < r[0]) yield where(`${spell(w.at(-1)!)} or less`);
    else if (w[0] > r.at(-1)!) yield where(`${spell(w[0])} or more`);
  }
}

/** In how many ways `a` things can be chosen from `a + b`, or a large number. */
function ways(a: number, b: number): number {
  let count = 1;
  for (let i = 1; i <= Math.min(a, b, 30); i++) count *= (a + b + 1 - i) / i;
  return count;
}

/** Nothing if all are wrong, or if nothing sets the wrong ones apart. `noun` names one item. */
export function describeWhen(noun: string, items: Item[]): When | undefined {
  const wrong = items.filter((item) => item.wrong);
  if (wrong.length === 0 || wrong.length === items.length) return undefined;
  const cases = [...Map.groupBy(items, ({ caseName }) => caseName).values()];
  const failing = cases.filter((one) => one.some((item) => item.wrong));
  const from = failing[0].findIndex((item) => item.wrong);
  const odds = ways(wrong.length, items.length - wrong.length);
  for (
    const list of [special(noun, items, wrong[0]), places(noun, from), thresholds(items, wrong[0])]
  ) {
    for (const { id, phrase, test, odds: needed } of list) {
      const holds = (one: Item[]) =>
        one.every((item, i) => test(item, i, one.length) === item.wrong);
      if (odds >= needed && cases.every(holds)) return { id, phrase };
    }
  }
  if (failing.length > 2 || 2 * failing.length > cases.length) return undefined;
  return { id: "case", phrase: `only on ${spellList(failing.map((one) => one[0].caseName))}` };
}

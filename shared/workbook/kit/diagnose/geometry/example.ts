// The smallest input that fails: one input primitive, and what was emitted for it.
import { numberedNoun } from "../../../../counts.ts";
import type { Example } from "../../../exercise.ts";
import type { Invocation } from "../../emit-log.ts";
import { spell } from "../../numbers.ts";
import { type Fields, pairPrimitives, positionOf, type Primitive } from "../../primitives.ts";
import { listOf } from "../vectors.ts";
import { outputSize, type Rules, type Share } from "./shares.ts";
import { inputNoun, type Namer, namerFor, outputNoun } from "./words.ts";

const MOST_ROWS = 15;

function fitted(rows: string[]): string[] {
  if (rows.length === 0) return ["nothing"];
  if (rows.length <= MOST_ROWS) return rows;
  return [...rows.slice(0, MOST_ROWS - 1), `… and ${rows.length - MOST_ROWS + 1} more`];
}

function spellFields(vertex: Fields): string {
  const fields = Object.entries(vertex);
  if (fields.length === 1) return spell(fields[0][1]);
  return fields.map(([name, value]) => `${name} ${spell(value)}`).join(", ");
}

function uniformRows({ params }: Share): string[] {
  return Object.entries(params).map(([name, value]) => `${name}: ${spell(listOf(value))}`);
}

function emitRows(invocations: Invocation[], nameOf: Namer, rules: Rules): string[] {
  const size = outputSize(rules);
  return invocations.flatMap(({ strips, emits }, instance) => {
    let count = 0;
    const rows = strips.flatMap((strip, i) => [
      ...i > 0 && size > 1 ? ["restart"] : [],
      ...strip.map((vertex) => {
        const isDropped = ++count > rules.maxVertices!;
        const note = isDropped ? "dropped" : strip.length < size ? "unused" : undefined;
        const name = nameOf(positionOf(vertex))?.replace(/^the /, "");
        return `emit ${name ? `${name} ` : ""}${spellFields(vertex)}${note ? `, ${note}` : ""}`;
      }),
    ]);
    if (emits > count) rows.push(`… and ${emits - count} more, all dropped`);
    return invocations.length > 1 && emits > 0 ? [`instance ${instance}:`, ...rows] : rows;
  });
}

/** Leaves out the first instances if they are right, so that the fault is among the rows. */
function withoutRightStart(yours: string[], expected: string[]): string[][] {
  const differs = yours.findIndex((row, i) => row !== expected[i]);
  const same = yours.slice(0, differs < 0 ? yours.length : differs + 1);
  const start = same.findLastIndex((row, i) => row.startsWith("instance") && row === expected[i]);
  const isLong = Math.max(yours.length, expected.length) > MOST_ROWS;
  return [yours, expected].map((rows) => isLong && start > 0 ? ["…", ...rows.slice(start)] : rows);
}

/** With no log, the first primitive that differs. */
function firstDifference(share: Share, rules: Rules): Example {
  const { got, expected, testCase } = share;
  const partners = pairPrimitives(got, expected, rules);
  const paired = new Set(partners);
  const lacking = partners.findIndex((at, i) => rules.match === "order" ? at !== i : at < 0);
  const spare = rules.match === "order" && lacking >= 0
    ? lacking
    : got.findIndex((_, i) => !paired.has(i));
  const rows = (primitive: Primitive = []) => fitted(primitive.map(spellFields));
  return {
    name: `${numberedNoun(outputNoun([share]))} ${
      lacking < 0 ? spare : lacking
    } of the output, on ${testCase.name}`,
    input: uniformRows(share).slice(0, MOST_ROWS),
    yours: rows(got[spare]),
    expected: rows(expected[lacking]),
  };
}

export function exampleOf(shares: Share[], rules: Rules): Example | undefined {
  const wrong = shares.filter((share) => share.wrong);
  if (wrong.length === 0) return undefined;
  const sizeOf = ({ got, expected }: Share) => got.length + expected.length;
  const share = wrong.reduce((best, one) => sizeOf(one) < sizeOf(best) ? one : best);
  if (!share.log) return firstDifference(share, rules);
  const nameOf = namerFor(share, rules);
  const [yours, expected] = withoutRightStart(
    emitRows(share.log.got, nameOf, rules),
    emitRows(share.log.expected, nameOf, rules),
  ).map(fitted);
  const vertices = share.input.map((vertex, i) => `v[${i}]: ${spellFields(vertex)}`);
  return {
    name: `${numberedNoun(inputNoun(rules))} ${share.id} of ${share.testCase.name}`,
    input: fitted([...vertices, ...uniformRows(share)]),
    yours,
    expected,
  };
}

// A T-junction: a vertex of one triangle along the edge of another, which has no vertex there.
import { numberedNoun } from "../../../../counts.ts";
import type { Diagnosis } from "../../../exercise.ts";
import { spell } from "../../numbers.ts";
import { positionOf, type Primitive } from "../../primitives.ts";
import { dot, sineBetween, subtract } from "../vectors.ts";
import type { Rules, Share } from "./shares.ts";
import { inputNoun, whenNote } from "./words.ts";

/** A larger output is not searched. */
const MOST_TRIANGLES = 5000;

/** Gives one number to the points that agree to three decimals, even across a rounding. */
class Welder {
  readonly points: number[][] = [];
  #ids = new Map<string, number>();

  idOf(point: number[]): number {
    const keys = [0, 0.25, 0.5, 0.75]
      .map((shift) => `${shift} ${point.map((x) => Math.floor(1000 * x + shift))}`);
    const id = keys.map((key) => this.#ids.get(key)).find((id) => id !== undefined) ??
      this.points.push(point) - 1;
    for (const key of keys) this.#ids.set(key, id);
    return id;
  }

  edgesOf(triangles: Primitive[]): [number, number][] {
    return triangles.flatMap((triangle) => {
      const [a, b, c] = triangle.map((vertex) => this.idOf(positionOf(vertex)));
      return a === b || b === c || c === a ? [] : [[a, b], [b, c], [c, a]];
    });
  }
}

interface Junction {
  /** The share with the edge that is left whole. */
  share: Share;
  ends: number[][];
  at: number[];
  /** Whether the right output has a vertex there too. */
  isWanted: boolean;
}

function junctionsIn(shares: Share[]): Junction[] {
  const welder = new Welder();
  const edges = shares.flatMap((share) =>
    welder.edgesOf(share.got).map((ends) => ({ share, ends }))
  );
  const wanted = welder.edgesOf(shares.flatMap(({ expected }) => expected));
  const [yourEdges, wantedEdges] = [edges.map(({ ends }) => ends), wanted]
    .map((all) => new Set(all.map(String)));
  const wantedPoints = new Set(wanted.flat());
  const corners = new Set(
    shares.flatMap(({ input }) => input.map((v) => welder.idOf(positionOf(v)))),
  );
  const open = edges.filter(({ ends: [a, b] }) => !yourEdges.has(`${b},${a}`));
  const leaving = Map.groupBy(open, ({ ends: [from] }) => from);

  return open.flatMap(({ share, ends: [a, b] }) =>
    (leaving.get(b) ?? []).flatMap(({ share: other, ends: [, m] }) => {
      const closes = leaving.get(m)?.some(({ ends: [, to] }) => to === a);
      const isWanted = wantedPoints.has(m);
      if (!closes || (isWanted && wantedEdges.has(`${a},${b}`))) return [];
      const [start, end, at] = [a, b, m].map((id) => welder.points[id]);
      const [toStart, toEnd] = [subtract(start, at), subtract(end, at)];
      // On a curved surface the new vertex is lifted off the edge of the input that it cuts.
      const cutsInputEdge = other !== share && corners.has(a) && corners.has(b) && !corners.has(m);
      const isBetween = dot(toStart, toEnd) < 0 &&
        (cutsInputEdge || sineBetween(toStart, toEnd) < 1e-3);
      return isBetween
        ? [{ share: isWanted ? share : other, ends: [start, end], at, isWanted }]
        : [];
    })
  );
}

export function diagnoseJunctions(shares: Share[], rules: Rules): Diagnosis | undefined {
  const cases = [...Map.groupBy(shares, ({ testCase }) => testCase).values()].filter((own) =>
    own.some(({ wrong }) => wrong) && own.every(({ got }) => (got[0]?.length ?? 3) === 3) &&
    own.reduce((sum, { got, expected }) => sum + got.length + expected.length, 0) < MOST_TRIANGLES
  );
  const junctions = cases.flatMap(junctionsIn).filter(({ share }) => share.wrong);
  if (junctions.length === 0) return undefined;
  const [{ share, ends, at, isWanted }] = junctions;
  const who = share.id === undefined
    ? "One side"
    : `Your code for ${numberedNoun(inputNoun(rules))} ${share.id}`;
  const edge = `the edge from ${spell(ends[0])} to ${spell(ends[1])}`;
  const message = `There is a T-junction at ${spell(at)}, on ${share.testCase.name}. ${who} ` +
    (isWanted
      ? `leaves ${edge} whole, while its neighbour cuts it`
      : `cuts ${edge}, while its neighbour leaves it whole`) +
    ", so a crack can open between them.";
  const faulty = new Set(junctions.map((one) => one.share));
  // Two neighbours that make the same mistake leave no junction, though both are wrong.
  const wrong = shares.filter((one) => one.wrong);
  const when = whenNote(shares, faulty.size < wrong.length ? wrong : [...faulty], rules);
  return {
    id: "t-junction",
    message: message + when.replace("This happens", "Your output is wrong"),
  };
}

// How emitted vertices become triangles, with and without a restart.
import {
  add,
  arrow,
  circle,
  cross,
  defineFigure,
  direction,
  type Handle,
  type Hue,
  label,
  length,
  line,
  normalize,
  type Point,
  polygon,
  polyline,
  rect,
  scale,
  type State,
  subtract,
} from "../../../shared/figure/mod.ts";

const START: Point[] = [
  [34, 52],
  [76, 168],
  [130, 40],
  [176, 176],
  [226, 36],
  [276, 172],
  [322, 44],
  [368, 160],
];

/** Keeps a vertex off the rows of calls and triangles. */
function aboveTimeline([x, y]: Point): Point {
  return [x, Math.min(y, 190)];
}

const controls = {
  emitted: {
    kind: "slider",
    label: "Vertices emitted",
    help: "How many times the shader has called emit.",
    default: START.length,
    min: 1,
    max: START.length,
    step: 1,
  },
  restart: {
    kind: "switch",
    label: "Restart the strip",
    help: "Calls restart_strip once, on the way.",
    default: false,
  },
  after: {
    kind: "slider",
    label: "Restart after vertex",
    help: "The last vertex of the first strip.",
    default: 3,
    min: 0,
    max: START.length - 2,
    step: 1,
    when: { restart: [true] },
  },
} as const;

type Facing = "front" | "back" | "empty";
const HUES: Record<Facing, Hue> = { front: "teal", back: "coral", empty: "muted" };

/** The vertices' numbers, strip by strip. */
export function splitStrips(count: number, restartAfter: number = count): number[][] {
  const all = Array.from({ length: count }, (_, i) => i);
  return [all.slice(0, restartAfter + 1), all.slice(restartAfter + 1)]
    .filter((strip) => strip.length > 0);
}

/** Every second triangle swaps two corners, so that a zigzag faces one way throughout. */
export function trianglesOf(strip: number[]): number[][] {
  return strip.slice(2).map((c, i) =>
    i % 2 === 0 ? [strip[i], strip[i + 1], c] : [strip[i], c, strip[i + 1]]
  );
}

export function facingOf([a, b, c]: Point[]): Facing {
  const turn = cross(subtract(b, a), subtract(c, a));
  return turn === 0 ? "empty" : turn < 0 ? "front" : "back";
}

interface Triangle {
  numbers: number[];
  corners: Point[];
  facing: Facing;
}

interface Assembly {
  strips: number[][];
  triangles: Triangle[];
  dropped: number[];
}

function assemble({ values, points }: State<typeof controls>): Assembly {
  const strips = splitStrips(values.emitted, values.restart ? values.after : undefined);
  const triangles = strips.flatMap(trianglesOf).map((numbers) => {
    const corners = numbers.map((i) => points[i]);
    return { numbers, corners, facing: facingOf(corners) };
  });
  return { strips, triangles, dropped: strips.filter((strip) => strip.length < 3).flat() };
}

/** An arrow that curls the way the corners run, inside the triangle's inscribed circle. */
function winding({ corners: [a, b, c], facing }: Triangle): string {
  const sides = [subtract(b, c), subtract(c, a), subtract(a, b)].map(length);
  const perimeter = sides[0] + sides[1] + sides[2];
  const radius = Math.min(13, 0.6 * Math.abs(cross(subtract(b, a), subtract(c, a))) / perimeter);
  if (facing === "empty" || radius < 6) return "";
  const centre = [a, b, c].map((corner, i) => scale(corner, sides[i] / perimeter)).reduce(add);
  const sign = facing === "front" ? 1 : -1;
  const at = (angle: number): Point => add(centre, scale(direction(sign * angle), radius));
  const curl = Array.from({ length: 16 }, (_, i) => at(0.3 * i));
  const style = { hue: HUES[facing] };
  return polyline(curl, style) + arrow(at(4.5), at(5.3), style);
}

/** The step from one vertex to the next, which stops short of their rings. */
function step(from: Point, to: Point): string {
  const along = subtract(to, from);
  const ring = scale(normalize(along), 13);
  return length(along) < 30 ? "" : arrow(add(from, ring), subtract(to, ring));
}

/** The calls in a row, and under each the triangle that it completed. */
function timeline({ strips, triangles, dropped }: Assembly): string {
  const x = (vertex: number): number => 32 + 48 * vertex;
  const calls = strips.flat().map((i) => {
    const hue = dropped.includes(i) ? "muted" : "gold";
    return rect([x(i) - 19, 232], [38, 26], { hue, fill: 0.15, dashed: dropped.includes(i) }) +
      label([x(i), 245], String(i), { bold: true });
  });
  const made = triangles.map(({ numbers, facing }) => {
    const [at, hue] = [x(Math.max(...numbers)), HUES[facing]];
    return arrow([at, 261], [at, 277], { hue: "muted" }) +
      rect([at - 21, 280], [42, 26], { hue, fill: 0.15 }) +
      label([at, 293], numbers.join(""), { code: true });
  });
  const cuts = strips.slice(1).map(([first]) =>
    line([x(first) - 24, 226], [x(first) - 24, 308], { hue: "violet", width: 2.5 }) +
    label([x(first) - 24, 214], "restart", { hue: "violet", bold: true, size: 14 })
  );
  const captions = label([13, 214], "emit", { hue: "muted", anchor: "start", size: 14 }) +
    label([13, 293], "triangles", { hue: "muted", anchor: "start", size: 14 });
  // The word "restart" takes the place of the first caption when it falls there.
  const crowded = strips[1]?.[0] === 1;
  return [...calls, ...made, ...cuts, crowded ? "" : captions].join("");
}

function count(n: number, one: string, many: string): string {
  return `${n} ${n === 1 ? one : many}`;
}

function droppedNote(dropped: number[]): string {
  const list = new Intl.ListFormat("en-GB").format(dropped.map(String));
  const subject = dropped.length === 1 ? `Vertex ${list} is` : `Vertices ${list} are`;
  return `${subject} dropped: a strip needs three.`;
}

export default defineFigure({
  height: 320,
  description: "Eight numbered vertices in a zigzag, joined into a strip of triangles. Under " +
    "them, the calls to emit in a row, each with the triangle that it completes.",
  controls,
  handles: Object.fromEntries(
    START.map((
      start,
      i,
    ): [string, Handle] => [String(i), { label: `Vertex ${i}`, start, constrain: aboveTimeline }]),
  ),

  draw(state): string {
    const { points, values } = state;
    const assembly = assemble(state);
    const faces = assembly.triangles.map((triangle) =>
      polygon(triangle.corners, { hue: HUES[triangle.facing], fill: 0.16 }) + winding(triangle)
    );
    const steps = assembly.strips.flatMap((strip) =>
      strip.slice(1).map((i) => step(points[i - 1], points[i]))
    );
    const vertices = START.map((_, i) =>
      circle(points[i], 11, { hue: "paper", fill: 1, width: 0 }) +
      label(points[i], String(i), i < values.emitted ? { bold: true } : { hue: "muted" })
    );
    return [...faces, ...steps, ...vertices, timeline(assembly)].join("");
  },

  readout(state): string {
    const { strips, triangles, dropped } = assemble(state);
    const away = triangles.filter(({ facing }) => facing === "back").length;
    return [
      `${count(state.values.emitted, "vertex", "vertices")} in`,
      `${count(strips.length, "strip", "strips")}:`,
      `${count(triangles.length, "triangle", "triangles")}.`,
      away > 0 && `${count(away, "runs", "run")} clockwise, facing away.`,
      dropped.length > 0 && droppedNote(dropped),
    ].filter(Boolean).join(" ");
  },
});

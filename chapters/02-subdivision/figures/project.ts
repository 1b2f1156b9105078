// One edge of a ball in cross-section, cut and projected level by level.
import {
  add,
  arrow,
  circle,
  clamp,
  curve,
  defineFigure,
  disc,
  label,
  length,
  line,
  mix,
  normalize,
  type Point,
  polygon,
  polyline,
  rect,
  scale,
  type State,
  subtract,
} from "../../../shared/figure/mod.ts";

const CENTRE: Point = [200, 216];
const RADIUS = 180;
const DEGREE = Math.PI / 180;
const LEVELS = [0, 1, 2, 3, 4];

const controls = {
  level: {
    kind: "slider",
    label: "Cuts",
    help: "How many times every edge is cut in two.",
    default: 1,
    min: 0,
    max: LEVELS.length - 1,
    step: 1,
  },
  project: {
    kind: "switch",
    label: "Project the midpoints",
    help: "Slides each new vertex out to the circle.",
    default: true,
  },
} as const;

/** The point of the unit circle that is `angle` clockwise of the top. */
function onCircle(angle: number): Point {
  return [Math.sin(angle), -Math.cos(angle)];
}

function toPicture(point: Point): Point {
  return add(CENTRE, scale(point, RADIUS));
}

function angleOf(handle: Point): number {
  const [x, y] = subtract(handle, CENTRE);
  return Math.atan2(x, -y);
}

/** The vertices that an edge spanning `angle` on the unit circle has after `level` cuts. */
export function subdivide(angle: number, level: number, project: boolean): Point[] {
  if (level === 0) return [onCircle(-angle / 2), onCircle(angle / 2)];
  return subdivide(angle, level - 1, project).flatMap((vertex, i, coarse) => {
    if (i === 0) return [vertex];
    const middle = mix(coarse[i - 1], vertex, 0.5);
    return [project ? normalize(middle) : middle, vertex];
  });
}

/** Of the vertices and the middles of the edges, the one that lies furthest inside the circle. */
function deepestPoint(vertices: Point[]): Point {
  const middles = vertices.slice(1).map((vertex, i) => mix(vertices[i], vertex, 0.5));
  // Among equals the one just left of the top wins. Its label has room there, and rounding cannot
  // make it hop from edge to edge.
  const leftFromTop = [...middles, ...vertices].filter(([x]) => x < 1e-9).sort(([a], [b]) => b - a);
  return leftFromTop.reduce((best, p) => length(p) < length(best) - 1e-9 ? p : best);
}

export function gapOf(vertices: Point[]): number {
  return 1 - length(deepestPoint(vertices));
}

function verticesAt({ values, points }: State<typeof controls>, level: number): Point[] {
  return subdivide(2 * angleOf(points.end), level, values.project);
}

function arc(from: number, to: number): Point[] {
  return curve(from, to, onCircle).map(toPicture);
}

/** The edges before the last cut, and the way that each midpoint went from there. */
function lastCut(coarse: Point[], fine: Point[]): string {
  const moves = coarse.slice(1).map((vertex, i) => {
    const [from, to] = [mix(coarse[i], vertex, 0.5), fine[2 * i + 1]].map(toPicture);
    const ray = line(CENTRE, from, { hue: "muted", width: 1, dashed: true, opacity: 0.6 });
    if (length(subtract(to, from)) < 12) return ray;
    return ray + arrow(from, add(to, scale(normalize(subtract(from, to)), 5)), { hue: "teal" }) +
      circle(from, 3, { hue: "teal", fill: 0.3 });
  });
  return polyline(coarse.map(toPicture), { hue: "muted", dashed: true }) + moves.join("");
}

function gapMarker(vertices: Point[]): string {
  const deepest = deepestPoint(vertices);
  const outward = normalize(deepest);
  return line(toPicture(deepest), toPicture(outward), { hue: "coral", width: 3 }) +
    label(toPicture(scale(outward, 1.1)), "gap", { hue: "coral", bold: true });
}

function gapTable(state: State<typeof controls>): string {
  const columns = LEVELS.map((level) => {
    const x = 92 + 66 * level;
    const bold = level === state.values.level;
    const gap = gapOf(verticesAt(state, level)).toFixed(4);
    return (bold ? rect([x - 32, 248], [64, 52], { hue: "coral", fill: 0.08 }) : "") +
      label([x, 263], String(level), { bold }) + label([x, 286], gap, { bold, size: 14 });
  });
  return label([14, 263], "cuts", { hue: "muted", anchor: "start" }) +
    label([14, 286], "gap", { hue: "coral", anchor: "start" }) + columns.join("");
}

export default defineFigure({
  height: 314,
  description: "An arc of a circle with an edge across it. Each cut adds midpoints, which are " +
    "pushed out to the arc. A table gives the gap that is left after each cut.",
  controls,
  handles: {
    end: {
      label: "The end of the edge",
      start: toPicture(onCircle(60 * DEGREE)),
      constrain: (wanted) => toPicture(onCircle(clamp(angleOf(wanted), 20 * DEGREE, 80 * DEGREE))),
    },
  },

  draw(state): string {
    const { level } = state.values;
    const half = angleOf(state.points.end);
    const vertices = verticesAt(state, level);
    const shown = vertices.map(toPicture);
    return [
      polyline(arc(-Math.PI / 2, Math.PI / 2), { hue: "muted" }),
      polygon([CENTRE, ...shown], { hue: "sky", fill: 0.12, width: 1 }),
      polygon([...arc(half, -half), ...shown], { hue: "coral", fill: 0.16, width: 0 }),
      level > 0 ? lastCut(verticesAt(state, level - 1), vertices) : "",
      polyline(shown, { hue: "sky", width: 2.5 }),
      gapMarker(vertices),
      ...shown.map((vertex, i) => disc(vertex, level > 0 && i % 2 === 1 ? "teal" : "ink")),
      disc(CENTRE, "ink", 3),
      label(add(CENTRE, [0, 15]), "centre", { hue: "muted", size: 14 }),
      gapTable(state),
    ].join("");
  },

  readout(state): string {
    const { level, project } = state.values;
    const gap = gapOf(verticesAt(state, level));
    const span = (2 * angleOf(state.points.end) / DEGREE).toFixed(0);
    const opening = `The edge spans ${span}°. The gap is ${gap.toFixed(4)} of the radius`;
    if (level === 0) return `${opening}.`;
    if (!project) return `${opening}, however often you cut.`;
    const ratio = gapOf(verticesAt(state, level - 1)) / gap;
    return `${opening}: the last cut divided it by ${ratio.toFixed(2)}.`;
  },
});

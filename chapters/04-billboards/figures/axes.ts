// A billboard and its axes seen from outside, with the eye on a dome around it.
import { vec3 } from "gl-matrix";
import {
  add,
  arrow,
  clamp,
  curve,
  defineFigure,
  direction,
  disc,
  type Hue,
  label,
  length,
  line,
  mix,
  normalize,
  perpendicular,
  type Point,
  polygon,
  polyline,
  rect,
  scale,
  subtract,
  type TextStyle,
} from "../../../shared/figure/mod.ts";
import { type Name, placeNames } from "./names.ts";

/** The quad's centre in the picture. Space is measured from it, in the dome's radius. */
const CENTRE: Point = [164, 192];
const DOME = 150;
const [WIDTH, HEIGHT] = [0.74, 0.96];
const INSET: Point = [344, 76];
/** The radius of the handle's ring, on a phone. */
const RING = 14;

/** The reader looks down on the scene by this angle, with no perspective. */
const PITCH = 0.38;
const [COS, SIN] = [Math.cos(PITCH), Math.sin(PITCH)];
const Y: vec3 = [0, 1, 0];
const OVERHEAD = project(Y);

/** A fir's outline in texture coordinates: its left half, then the mirror image. */
const HALF_FIR: Point[] = [
  [0.5, 0.05],
  [0.3, 0.36],
  [0.4, 0.36],
  [0.19, 0.62],
  [0.33, 0.62],
  [0.1, 0.88],
  [0.46, 0.88],
  [0.46, 1],
];
const FIR = [...HALF_FIR, ...HALF_FIR.map(([s, t]): Point => [1 - s, t]).reverse()];
const CORNERS = [0, 1, 2, 3].map((corner): Point => [corner >> 1, corner & 1]);

interface Axes {
  right: vec3;
  up: vec3;
}

/** What billboard.wgsl computes. */
export function billboardAxes(look: vec3, upright: boolean): Axes {
  const right: vec3 = isOverhead(look) ? [1, 0, 0] : unitCross(Y, look);
  return { right, up: upright ? Y : unitCross(look, right) };
}

function isOverhead([x, , z]: vec3): boolean {
  return x * x + z * z < 1e-8;
}

function unitCross(a: vec3, b: vec3): vec3 {
  return vec3.normalize([0, 0, 0], vec3.cross([0, 0, 0], a, b));
}

function onQuad({ right, up }: Axes, [s, t]: Point): vec3 {
  const across = vec3.scale([0, 0, 0], right, (s - 0.5) * WIDTH);
  return vec3.scaleAndAdd(across, across, up, -(t - 0.5) * HEIGHT);
}

function project([x, y, z]: vec3): Point {
  return add(CENTRE, scale([x, z * SIN - y * COS], DOME));
}

/** The point of the dome's near side that lies under a point of the picture. */
function onDome(point: Point): vec3 {
  const [x, down] = scale(subtract(point, CENTRE), 1 / DOME);
  const near = Math.sqrt(Math.max(0, 1 - x * x - down * down));
  return [x, near * SIN - down * COS, near * COS + down * SIN];
}

function keepOnDome(wanted: Point): Point {
  // Exactly overhead is the case that needs a fallback, and no hand could hit it unaided.
  const [aside, below] = subtract(wanted, OVERHEAD);
  if (Math.hypot(aside, below) < 3.5 || (below < -1 && Math.abs(aside) < 30)) return OVERHEAD;
  const offset = subtract(wanted, CENTRE);
  const [x, y] = scale(offset, Math.min(1, DOME / Math.hypot(offset[0], offset[1] / COS)));
  const horizon = SIN * Math.sqrt(Math.max(0, DOME * DOME - x * x));
  return add(CENTRE, [x, Math.min(y, horizon)]);
}

function surroundings(): string {
  const ring = (radius: number, y: number): Point[] =>
    curve(0, 2 * Math.PI, (a) => project([radius * Math.cos(a), y, radius * Math.sin(a)]));
  // Only the near half is drawn. Seen from above, the far half would rise over the dome's top.
  const outline = curve(0, Math.PI, (a) => project([Math.cos(a), Math.sin(a), 0]));
  return polygon(ring(0.62, -HEIGHT / 2), { hue: "muted", width: 0, fill: 0.12 }) +
    polyline(ring(1, 0), { hue: "muted", width: 1, opacity: 0.45 }) +
    polyline(outline, { hue: "muted", width: 1, opacity: 0.45 }) +
    line(CENTRE, OVERHEAD, { hue: "muted", dashed: true, width: 1 }) +
    disc(OVERHEAD, "muted", 2.5);
}

function quad(place: (uv: Point) => Point): string {
  const outline = [0, 1, 3, 2].map((corner) => place(CORNERS[corner]));
  return polygon(outline, { hue: "gold", fill: 0.12 }) +
    polygon(FIR.map(place), { hue: "teal", width: 0, fill: 0.28 });
}

/** A step of `distance` away from the centre. */
function outwards(point: Point, distance: number): Point {
  return scale(normalize(subtract(point, CENTRE)), distance);
}

/** The arc of θ, from the level up to the line of sight. It is empty where it would be too thin. */
function elevationArc(look: vec3): Point[] {
  const theta = elevationOf(look);
  if (theta < 0.15 || isOverhead(look)) return [];
  const [x, , z] = vec3.normalize([0, 0, 0], [look[0], 0, look[2]]);
  return curve(0, theta, (a) => project([x * Math.cos(a), Math.sin(a), z * Math.cos(a)]));
}

/** Every name in the picture, clear of the quad's edges, the arrows and the eye's ring. */
function names(eye: Point, [r, u]: Point[], corners: Point[], arc: Point[]): string {
  const look = subtract(eye, CENTRE);
  const aside = scale(perpendicular(normalize(look)), look[0] < 0 ? 13 : -13);
  const vector = (hue: Hue): TextStyle => ({ hue, size: 17, bold: true });
  const all: Name[] = [
    { text: "c", of: CENTRE, offset: [0, 15], style: { size: 17 } },
    ...corners.map((of, corner): Name => (
      { text: `${corner}`, of, offset: outwards(of, 14), style: { hue: "gold" } }
    )),
    { text: "r", of: r, offset: outwards(r, 13), style: vector("coral") },
    { text: "u", of: u, offset: outwards(u, 15), style: vector("violet") },
    { text: "eye", of: eye, offset: [0, look[1] > 0 ? 26 : -26], style: { hue: "sky" } },
  ];
  // Seen end on, the line of sight has no room for a name, nor has a narrow θ.
  if (length(look) > 40) {
    all.push({ text: "ℓ", of: mix(CENTRE, eye, 0.6), offset: aside, style: vector("sky") });
  }
  const middle = arc[arc.length >> 1];
  if (middle && Math.abs(look[0]) > 30) {
    const of = mix(CENTRE, middle, 0.85);
    all.push({ text: "θ", of, offset: outwards(of, 4), style: { hue: "sky" } });
  }
  return placeNames(all, [
    [0, 1, 3, 2, 0].map((corner) => corners[corner]),
    curve(0, 2 * Math.PI, (a) => add(eye, scale(direction(a), RING)), 12),
    ...[r, u, eye, OVERHEAD].map((end) => [CENTRE, end]),
  ]);
}

function elevationOf(look: vec3): number {
  return Math.asin(clamp(look[1], 0, 1));
}

function eyeView(look: vec3, axes: Axes): string {
  // A full billboard's axes are those of a camera at the eye.
  const camera = billboardAxes(look, false);
  const place = (uv: Point): Point => {
    const point = onQuad(axes, uv);
    return add(INSET, scale([vec3.dot(point, camera.right), -vec3.dot(point, camera.up)], 70));
  };
  return label(add(INSET, [0, -54]), "The eye sees", { size: 14, hue: "muted" }) +
    rect(add(INSET, [-38, -42]), [76, 84], { hue: "muted", width: 1, opacity: 0.6 }) + quad(place);
}

export default defineFigure({
  height: 312,
  description: "A quad with a tree on it and four numbered corners turns to face an eye. " +
    "From its centre, ℓ points to the eye, r along its width and u along its height. " +
    "An inset shows the quad as the eye sees it.",
  controls: {
    facing: {
      kind: "choice",
      label: "Facing",
      help: "An upright billboard only turns. A full one tips back as well.",
      default: "upright",
      options: ["upright", "full"],
    },
  },
  handles: {
    eye: { label: "The eye", start: [74, 106], hue: "sky", constrain: keepOnDome },
  },

  draw({ values, points: { eye } }): string {
    const look = onDome(eye);
    const axes = billboardAxes(look, values.facing === "upright");
    const place = (uv: Point): Point => project(onQuad(axes, uv));
    const corners = CORNERS.map(place);
    const [r, u] = [axes.right, axes.up].map((axis) => mix(CENTRE, project(axis), 0.6));
    const arc = elevationArc(look);
    const sight = subtract(eye, outwards(eye, Math.min(RING, length(subtract(eye, CENTRE)))));
    return [
      surroundings(),
      quad(place),
      polygon([CENTRE, ...arc], { hue: "sky", width: 0, fill: 0.12 }),
      ...corners.map((corner) => disc(corner, "gold", 3)),
      arrow(CENTRE, sight, { hue: "sky", width: 2.5 }),
      arrow(CENTRE, u, { hue: "violet", width: 2.5 }),
      arrow(CENTRE, r, { hue: "coral", width: 2.5 }),
      disc(eye, "sky"),
      disc(CENTRE),
      names(eye, [r, u], corners, arc),
      eyeView(look, axes),
    ].join("");
  },

  readout({ values, points }): string {
    const look = onDome(points.eye);
    const theta = elevationOf(look);
    const angle = isOverhead(look)
      ? "Straight overhead, y × ℓ is zero, so r falls back to x."
      : `ℓ rises at θ = ${Math.round(theta * 180 / Math.PI)}° above the horizontal.`;
    return values.facing === "upright"
      ? `${angle} The eye sees cos θ = ${Math.round(100 * Math.cos(theta))}% of the quad’s height.`
      : `${angle} The quad faces the eye, and shows its whole height.`;
  },
});

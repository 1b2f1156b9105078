// A circle under a scale, with its normals moved the wrong way and the right way.
import {
  add,
  arrow,
  circle,
  clamp,
  cross,
  defineFigure,
  direction,
  disc,
  dot,
  type Hue,
  label,
  line,
  normalize,
  paint,
  perpendicular,
  type Point,
  polyline,
  rect,
  scale,
  type State,
  subtract,
  tag,
} from "../../../shared/figure/mod.ts";

const CENTRE: Point = [200, 156];
/** Five presses of an arrow key move the handle by half a radius. */
const UNIT = 50;
const DEGREE = Math.PI / 180;

const controls = {
  place: {
    kind: "slider",
    label: "Angle, in degrees",
    help: "Which normal to look at closely, by its place on the circle.",
    default: 45,
    min: 0,
    max: 180,
    step: 5,
  },
  mend: {
    kind: "switch",
    label: "Stand all the normals up",
    help: "Moves the small normals by the inverse transpose, not by the world matrix.",
    default: false,
  },
} as const;

export interface Moved {
  position: Point;
  tangent: Point;
  /** The normal, moved as if it were a position. */
  leaning: Point;
  /** The normal, moved by the inverse transpose. */
  upright: Point;
}

/** What the scale `[sx, sy]` does to the point of the unit circle at `angle`. */
export function stretchAt([sx, sy]: Point, angle: number): Moved {
  const normal = direction(angle);
  const world = ([x, y]: Point): Point => [x * sx, y * sy];
  return {
    position: world(normal),
    tangent: normalize(world(perpendicular(normal))),
    leaning: normalize(world(normal)),
    upright: normalize([normal[0] / sx, normal[1] / sy]),
  };
}

/** In degrees. */
export function leanOf({ leaning, upright }: Moved): number {
  return Math.abs(Math.atan2(cross(leaning, upright), dot(leaning, upright))) / DEGREE;
}

function scaleOf({ points }: State<typeof controls>): Point {
  return scale(subtract(points.corner, CENTRE), 1 / UNIT);
}

function toPicture(point: Point): Point {
  return add(CENTRE, scale(point, UNIT));
}

function smallNormals(stretch: Point, mend: boolean): string {
  return Array.from({ length: 24 }, (_, i) => {
    const { position, leaning, upright } = stretchAt(stretch, 15 * i * DEGREE);
    const base = toPicture(position);
    const tip = add(base, scale(mend ? upright : leaning, 22));
    return arrow(base, tip, { hue: mend ? "teal" : "coral", width: 1.2, opacity: 0.6 });
  }).join("");
}

function closeUp({ position, tangent, leaning, upright }: Moved): string {
  const base = toPicture(position);
  const along = (vector: Point, distance: number): Point => add(base, scale(vector, distance));
  // The mark of the right angle goes on the side that the wrong normal leaves free.
  const free = scale(tangent, dot(tangent, leaning) > 0 ? -11 : 11);
  return line(along(tangent, -52), along(tangent, 52)) +
    polyline([add(base, free), add(along(upright, 11), free), along(upright, 11)]) +
    arrow(base, along(leaning, 50), { hue: "coral", width: 3.5 }) +
    arrow(base, along(upright, 50), { hue: "teal", width: 3.5 }) + disc(base);
}

function key(x: number, hue: Hue, text: string): string {
  return arrow([x, 298], [x + 24, 298], { hue, width: 3 }) +
    label([x + 31, 298], text, { hue, anchor: "start", bold: true });
}

export default defineFigure({
  height: 318,
  description: "A circle stretched into an ellipse. Normals that are stretched with it lean " +
    "towards its ends, away from the true normals, which are perpendicular to the tangent.",
  controls,
  handles: {
    corner: {
      label: "The corner that sets the scale",
      start: toPicture([2.5, 1.25]),
      constrain: (wanted) => {
        const [sx, sy] = scale(subtract(wanted, CENTRE), 1 / UNIT);
        return toPicture([clamp(sx, 0.5, 2.8), clamp(sy, 0.5, 1.95)]);
      },
    },
  },

  draw(state): string {
    const stretch = scaleOf(state);
    const [rx, ry] = scale(stretch, UNIT);
    const [cx, cy] = CENTRE;
    const faint = { hue: "muted", width: 1, dashed: true } as const;
    return [
      rect([cx - rx, cy - ry], [2 * rx, 2 * ry], { ...faint, opacity: 0.6 }),
      tag("ellipse", { cx, cy, rx, ry, ...paint({ hue: "sky", width: 2.5, fill: 0.14 }) }),
      circle(CENTRE, UNIT, faint),
      smallNormals(stretch, state.values.mend),
      closeUp(stretchAt(stretch, state.values.place * DEGREE)),
      key(30, "coral", "stretched normal"),
      key(240, "teal", "true normal"),
    ].join("");
  },

  readout(state): string {
    const stretch = scaleOf(state);
    const [sx, sy] = stretch.map((factor) => factor.toFixed(2));
    const lean = leanOf(stretchAt(stretch, state.values.place * DEGREE)).toFixed(1);
    const verdict = lean === "0.0"
      ? "Here the two normals agree."
      : `The stretched normal is ${lean}° from the true one.`;
    return `Scaled by ${sx} across and ${sy}\u00A0up. ${verdict}`;
  },
});

// A light, a point and a plane from the side. The shadow is placed by the chapter's own matrix.
import { vec4 } from "gl-matrix";
import {
  add,
  arrow,
  circle,
  defineFigure,
  direction,
  disc,
  dot,
  type Hue,
  length,
  mix,
  normalize,
  type Point,
  polygon,
  scale,
  subtract,
  WIDTH,
} from "../../../shared/figure/mod.ts";
import { shadowMatrix, type Vec4 } from "../shadow-matrix.ts";
import { around, Labels } from "./labels.ts";

const HEIGHT = 310;
/** The world's origin, which the plane tilts about, and its unit of length, in the picture. */
const ORIGIN: Point = [200, 226];
const UNIT = 40;
/** Far enough to be outside the picture from anywhere in it. */
const FAR = 520;
/** The radius of a handle's ring, on a phone. */
const RING = 13;

interface Scene {
  values: { light: "point" | "directional"; tilt: number };
  points: { light: Point; point: Point };
}

interface Projection {
  k: number;
  h: number;
  w: number;
  /** In the picture. There is none when w is 0. */
  shadow?: Point;
}

function normalOf(tilt: number): Point {
  return direction((90 + tilt) * Math.PI / 180);
}

/** A vector of the picture, where y is down, as one of the world, where it is up. */
function toWorld([x, y]: Point, w: number): Vec4 {
  return [x, -y, 0, w];
}

export function project({ values, points }: Scene): Projection {
  const place = (point: Point): Point => scale(subtract(point, ORIGIN), 1 / UNIT);
  const plane = toWorld(normalOf(values.tilt), 0);
  const light = values.light === "point"
    ? toWorld(place(points.light), 1)
    : toWorld(normalize(place(points.light)), 0);
  const point = toWorld(place(points.point), 1);
  const [x, y, , w] = vec4.transformMat4([0, 0, 0, 0], point, shadowMatrix(plane, light));
  return {
    k: vec4.dot(plane, light),
    h: vec4.dot(plane, point),
    w,
    shadow: Math.abs(w) < 0.005 ? undefined : add(ORIGIN, scale([x, -y], UNIT / w)),
  };
}

function onwards(from: Point, along: Point, distance: number = FAR): Point {
  return add(from, scale(normalize(along), distance));
}

function distance(a: Point, b: Point): number {
  return length(subtract(a, b));
}

/** A point that is dragged, with its name beside the ring. */
function handle(labels: Labels, at: Point, name: string, hue: Hue, degrees: number): string {
  labels.avoidCircle(at, RING);
  labels.add([26, 38].flatMap((radius) => around(at, radius, degrees)), name, { hue, size: 17 });
  return disc(at, hue, 6);
}

function floor(labels: Labels, normal: Point, along: Point): string {
  const ends = [onwards(ORIGIN, along, -FAR), onwards(ORIGIN, along)];
  const beneath = ends.map((end) => onwards(end, normal, -FAR)).reverse();
  return polygon([...ends, ...beneath], { hue: "muted", width: 0, fill: 0.12 }) +
    labels.line(ends[0], ends[1], { hue: "muted", width: 2 });
}

/** The perpendicular from a point down to the plane. One too short to see has no name. */
function drop(labels: Labels, from: Point, normal: Point, name: string, hue: Hue): string {
  const foot = subtract(from, scale(normal, dot(subtract(from, ORIGIN), normal)));
  const places = [-12, 12, -28, 28].flatMap((side) =>
    [0.6, 0.5, 0.75, 0.35, 0.2].map((share) => add(mix(from, foot, share), [side, 0]))
  );
  if (distance(from, foot) > 2 * RING) labels.add(places, name, { hue, size: 17 });
  return labels.line(from, foot, { hue, width: 1, dashed: true });
}

function lamp(labels: Labels, at: Point, normal: Point, along: Point): string {
  const level = [onwards(at, along, -FAR), onwards(at, along)] as const;
  const above = level.map((end) => onwards(end, normal)).reverse();
  // The labels ride on the level line, as far from the lamp as they can.
  const places = Array.from({ length: 15 }, (_, i) => 32 + i * (WIDTH - 64) / 14)
    .map((x): Point => [x, at[1] + (x - at[0]) * along[1] / along[0]])
    .sort((a, b) => distance(b, at) - distance(a, at));
  const beside = (gap: number): Point[] => places.map((place) => add(place, [0, gap]));
  labels.add(beside(-18), "w < 0", { hue: "coral" });
  labels.add(beside(18), "w > 0", { hue: "muted" });
  return polygon([...level, ...above], { hue: "coral", width: 0, fill: 0.07 }) +
    labels.line(...level, { hue: "coral", width: 1, opacity: 0.6 }) +
    drop(labels, at, normal, "k", "gold");
}

/** A sun has no place, so its handle only gives a direction, from the origin. */
function sun(labels: Labels, at: Point, normal: Point): string {
  const tip = onwards(ORIGIN, subtract(at, ORIGIN), UNIT);
  labels.avoidLine(ORIGIN, tip);
  return labels.line(tip, at, { hue: "gold", width: 1, opacity: 0.5 }) +
    arrow(ORIGIN, tip, { hue: "gold", width: 2.5 }) + drop(labels, tip, normal, "k", "gold");
}

function isAtLamp({ values, points }: Scene): boolean {
  return values.light === "point" && distance(points.light, points.point) < 1;
}

function rays(labels: Labels, scene: Scene, { w, shadow }: Projection): string {
  if (isAtLamp(scene)) return "";
  const { light, point } = scene.points;
  const isLamp = scene.values.light === "point";
  const travel = subtract(isLamp ? point : ORIGIN, light);
  const source = isLamp ? light : onwards(point, travel, -FAR);
  const ray = (from: Point, to: Point): string => labels.line(from, to, { hue: "gold", width: 2 });
  if (!shadow) return ray(source, onwards(point, travel));
  const end = onwards(point, subtract(shadow, point), Math.min(FAR, distance(shadow, point)));
  if (w > 0) return ray(source, point) + ray(point, end);
  return ray(source, onwards(point, travel)) +
    labels.line(isLamp ? light : point, end, { hue: "coral", width: 2, dashed: true });
}

function shadowMark(labels: Labels, { w, shadow }: Projection, normal: Point): string {
  if (!shadow) return "";
  const [hue, name]: [Hue, string] = w > 0 ? ["ink", "S"] : ["coral", "false S"];
  const style = { hue, size: 17 };
  if (Math.abs(shadow[0] - ORIGIN[0]) < WIDTH / 2 - 6) {
    labels.avoidCircle(shadow, 6);
    labels.add([20, 32, 44].flatMap((radius) => around(shadow, radius, -90)), name, style);
    return w > 0 ? disc(shadow, hue, 6) : circle(shadow, 6, { hue, width: 2 });
  }
  // Out of the picture: point the way.
  const at = (reach: number): Point =>
    onwards(onwards(ORIGIN, subtract(shadow, ORIGIN), reach), normal, -18);
  labels.avoidLine(at(164), at(190));
  labels.add([150, 132, 110, 88].map(at), name, style);
  return arrow(at(164), at(190), { hue });
}

function verdict(scene: Scene, k: number, h: number, w: number): string {
  if (k <= 0) return "The light is not above the plane, and k must be positive.";
  if (isAtLamp(scene)) return "X is at the lamp, so there is no ray.";
  if (w === 0) return "The ray never meets the plane.";
  if (w < 0) return "S is behind the lamp, and the GPU clips it away.";
  return h < 0 ? "X is under the plane, yet is flattened on to it." : "S is a true shadow.";
}

function format(value: number): string {
  return (Math.round(value * 100) / 100).toFixed(2).replace("-", "−");
}

export default defineFigure({
  height: HEIGHT,
  description: "A ray runs from the light L through the point X, and meets a plane at the " +
    "shadow S. L is at height k and X at height h. Above the lamp's level, w is negative.",
  controls: {
    tilt: {
      kind: "slider",
      label: "Tilt, in degrees",
      help: "The slope of the plane.",
      default: 0,
      min: -15,
      max: 15,
      step: 1,
    },
    light: {
      kind: "choice",
      label: "Light",
      help: "A lamp has a position. A sun has only a direction.",
      default: "point",
      options: ["point", "directional"],
    },
  },
  handles: {
    light: { label: "The light L", start: [112, 66], hue: "gold" },
    point: { label: "The point X", start: [242, 166], hue: "teal" },
  },

  draw(scene): string {
    const { values, points: { light, point } } = scene;
    const [normal, along] = [normalOf(values.tilt), normalOf(values.tilt - 90)];
    const projection = project(scene);
    const labels = new Labels(HEIGHT);
    // Asked for first, so that their names get the best places.
    const handles = handle(labels, light, "L", "gold", 135) +
      handle(labels, point, "X", "teal", 45);
    return [
      floor(labels, normal, along),
      drop(labels, point, normal, "h", "teal"),
      values.light === "point" ? lamp(labels, light, normal, along) : sun(labels, light, normal),
      rays(labels, scene, projection),
      shadowMark(labels, projection, normal),
      handles,
      labels.draw(),
    ].join("");
  },

  readout(scene): string {
    const projection = project(scene);
    // Rounded first, so that the subtraction is right as it is printed.
    const [k, h] = [projection.k, projection.h].map((value) => Math.round(value * 100) / 100);
    const [formula, w] = scene.values.light === "point" ? ["k − h", k - h] : ["k", k];
    return `k = ${format(k)} and h = ${format(h)}, so w = ${formula} = ${format(w)}. ` +
      verdict(scene, k, h, w);
  },
});

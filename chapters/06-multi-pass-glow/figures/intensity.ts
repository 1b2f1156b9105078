// The upper half of a planet and its shell, cut open, with one ray and the glow along every ray.
import {
  add,
  arrow,
  circle,
  clamp,
  curve,
  defineFigure,
  direction,
  disc,
  type Hue,
  label,
  line,
  mix,
  type Point,
  polygon,
  polyline,
  scale,
} from "../../../shared/figure/mod.ts";

/** Lengths are in planet radii, and this is one of them in the picture. */
const RADIUS = 84;
const CENTRE: Point = [156, 214];
const THICKEST = 0.75;
const RAY_X = 18;
/** Any lower, and the ray would start inside the thickest shell. */
const LOWEST = 0.8;
const GRAPH = { left: 326, width: 60 };

interface Glow {
  thickness: number;
  falloff: number;
  profile: "fitted" | "wrapped";
}

/** n · a where a ray that passes `height` from the centre leaves the shell. */
export function facing(height: number, thickness: number): number {
  return Math.sqrt(Math.max(0, 1 - (height / (1 + thickness)) ** 2));
}

/** What glow.wgsl adds to the pixel of that ray. */
export function intensity(height: number, { thickness, falloff, profile }: Glow): number {
  if (height < 1 || height > 1 + thickness) return 0;
  const cosine = facing(height, thickness);
  return (profile === "fitted" ? cosine / facing(1, thickness) : (cosine + 1) / 2) ** falloff;
}

function heightAt([, y]: Point): number {
  return (CENTRE[1] - y) / RADIUS;
}

function yOf(height: number): number {
  return CENTRE[1] - RADIUS * height;
}

function placeRay([, y]: Point): Point {
  // The ray that grazes the planet is the one that the formula comes from, so it is sticky.
  const grazes = Math.abs(y - yOf(1)) < 3;
  return [RAY_X, grazes ? yOf(1) : clamp(y, yOf(1 + THICKEST), yOf(LOWEST))];
}

function arc(radius: number, from: number, to: number, centre: Point = CENTRE): Point[] {
  return curve(from, to, (angle) => add(centre, scale(direction(angle), RADIUS * radius)), 40);
}

function crossSection(thickness: number): string {
  const shell = 1 + thickness;
  const theta = Math.asin(1 / shell);
  const caption = (offset: number, text: string, hue: Hue, anchor?: "start" | "end"): string =>
    label(add(CENTRE, [offset, 14]), text, { hue, size: 14, anchor });
  return [
    polygon(arc(1, 0, Math.PI), { hue: "sky", fill: 0.16 }),
    polyline(arc(shell, Math.PI / 2, Math.PI), { hue: "muted", dashed: true }),
    polyline(arc(shell, 0, theta), { hue: "muted" }),
    polyline(arc(shell, theta, Math.PI / 2), { hue: "gold", width: 4 }),
    caption(0, "planet", "sky"),
    caption(-RADIUS * shell, "culled", "muted", "start"),
    caption(RADIUS * shell + 6, "hidden", "muted", "end"),
  ].join("");
}

/** Intensity across, against height, so that each ray runs on to its own value. */
function graph(glow: Glow): string {
  const { left, width } = GRAPH;
  const pointAt = (height: number): Point => [left + width * intensity(height, glow), yOf(height)];
  const edge = curve(0, glow.thickness, (above) => pointAt(1 + above));
  const [top, bottom] = [yOf(THICKEST + 1.1), yOf(1)];
  return [
    polygon([[left, bottom], ...edge, [left, yOf(1 + glow.thickness)]], { hue: "gold", fill: 0.3 }),
    polyline([[left, top], [left, bottom], [left + width, bottom]], { hue: "muted", width: 1 }),
    label([left + width / 2, top - 14], "intensity", { hue: "gold", size: 14 }),
    label([left, bottom + 13], "0", { hue: "muted", size: 14 }),
    label([left + width, bottom + 13], "1", { hue: "muted", size: 14 }),
  ].join("");
}

/** The planet and its halo as the eye sees them. */
function eyeView(glow: Glow): string {
  const [[cx, cy], radius, rings] = [[356, 186], 19, 16];
  const width = glow.thickness / rings;
  const halo = Array.from({ length: rings }, (_, ring) => {
    const height = 1 + width * (ring + 0.5);
    const opacity = intensity(height, glow);
    return circle([cx, cy], radius * height, { hue: "gold", width: radius * width, opacity });
  });
  return halo.join("") + disc([cx, cy], "sky", radius) +
    label([cx, CENTRE[1] + 14], "result", { hue: "muted", size: 14 });
}

function ray(height: number, glow: Glow): string {
  const y = yOf(height);
  const start: Point = [RAY_X, y];
  if (height < 1) {
    const surface: Point = [CENTRE[0] - RADIUS * Math.sqrt(1 - height * height), y];
    return arrow(start, surface);
  }
  const value: Point = [GRAPH.left + GRAPH.width * intensity(height, glow), y];
  const leader = line(start, value, { hue: "muted", width: 1, dashed: true }) + disc(value, "gold");
  const shell = 1 + glow.thickness;
  if (height > shell) return leader;

  const angle = Math.asin(height / shell);
  const exit = add(CENTRE, scale(direction(angle), RADIUS * shell));
  const nearest: Point = [CENTRE[0], y];
  const grazes = height === 1;
  // Near the rim, the shell runs just under the arrow.
  const side = angle > Math.PI / 4 ? -1 : 1;
  return [
    leader,
    polygon([CENTRE, nearest, exit], { hue: "teal", width: 1, fill: grazes ? 0.25 : 0.08 }),
    line(start, exit),
    label(add(mix(CENTRE, exit, 0.25), [12, 6]), "r + t", { hue: "teal", anchor: "start" }),
    grazes ? label(add(mix(CENTRE, nearest, 0.5), [-10, 0]), "r", { hue: "teal" }) : "",
    grazes ? label(add(exit, scale(direction(Math.PI + angle / 2), 32)), "θ", { hue: "teal" }) : "",
    polyline(arc(0.2, 0, angle, exit), { hue: "coral", width: 1 }),
    arrow(exit, add(exit, [38, 0]), { width: 2.5 }),
    label(add(exit, [36, 13 * side]), "a", { size: 17, bold: true }),
    arrow(exit, add(exit, scale(direction(angle), 38)), { hue: "coral", width: 2.5 }),
    label(add(exit, scale(direction(angle), 49)), "n", { hue: "coral", size: 17, bold: true }),
    disc(exit),
  ].join("");
}

export default defineFigure({
  height: 244,
  description: "A ray from the eye passes over a planet and leaves its shell through the far " +
    "wall, where the normal n makes an angle with the glow axis a. A graph shows the intensity " +
    "for each height of the ray, greatest beside the planet and least at the shell's rim.",
  controls: {
    thickness: {
      kind: "slider",
      label: "Thickness t",
      help: "How far the shell stands off a planet of radius 1.",
      default: 0.65,
      min: 0.2,
      max: THICKEST,
      step: 0.05,
    },
    falloff: {
      kind: "slider",
      label: "Falloff k",
      help: "The exponent of the intensity. More holds the glow closer.",
      default: 3,
      min: 1,
      max: 16,
      step: 0.5,
    },
    profile: {
      kind: "choice",
      label: "Profile",
      help: "Fitted fades to nothing at the rim. Wrapped leaves an edge.",
      default: "fitted",
      options: ["fitted", "wrapped"],
    },
  },
  handles: {
    ray: { label: "The ray from the eye", start: [RAY_X, yOf(1)], hue: "ink", constrain: placeRay },
  },

  draw({ values, points }): string {
    return crossSection(values.thickness) + graph(values) + eyeView(values) +
      ray(heightAt(points.ray), values) + disc(points.ray) +
      label(add(points.ray, [-11, -24]), "ray", { anchor: "start" });
  },

  readout({ values, points }): string {
    const height = heightAt(points.ray);
    if (height < 1) return "The ray meets the planet first, so the far wall fails the depth test.";
    if (height > 1 + values.thickness) return "The ray misses the shell, and no glow is added.";
    const cosine = facing(height, values.thickness).toFixed(2);
    const where = height === 1
      ? `The ray grazes the planet, so n · a = cos θ = ${cosine}.`
      : `The ray leaves the shell where n · a = ${cosine}.`;
    return `${where} The intensity is ${intensity(height, values).toFixed(2)}.`;
  },
});

// Puts labels where they cover nothing, in a figure whose points can be dragged anywhere.
import {
  add,
  direction,
  label,
  length,
  line,
  mix,
  type Point,
  scale,
  type Style,
  subtract,
  type TextStyle,
  WIDTH,
} from "../../../shared/figure/mod.ts";

/** A label this far from everything needs no better place. */
const CLEAR = 3;

/** Places on a circle, from the angle `first`, in degrees, round both ways. */
export function around(centre: Point, radius: number, first: number): Point[] {
  return Array.from({ length: 16 }, (_, i) => first + (-1) ** i * Math.ceil(i / 2) * 22.5)
    .map((degrees) => add(centre, scale(direction(degrees * Math.PI / 180), radius)));
}

export class Labels {
  /** Points on all that a label should not cover. */
  #taken: Point[] = [];
  #wanted: { places: Point[]; text: string; style: TextStyle }[] = [];

  constructor(readonly height: number) {}

  /** Draws a line, and keeps the labels off it. */
  line(from: Point, to: Point, style: Style): string {
    this.avoidLine(from, to);
    return line(from, to, style);
  }

  avoidLine(from: Point, to: Point): void {
    const count = Math.ceil(length(subtract(to, from)) / 4) + 1;
    for (let i = 0; i <= count; i++) this.#taken.push(mix(from, to, i / count));
  }

  avoidCircle(centre: Point, radius: number): void {
    this.#taken.push(centre, ...around(centre, radius, 0));
  }

  /** Asks for a label at the first of `places` that is clear, or else at the clearest. */
  add(places: Point[], text: string, style: TextStyle): void {
    this.#wanted.push({ places, text, style });
  }

  /** A label with no place inside the picture is left out. */
  draw(): string {
    return this.#wanted.map(({ places, text, style }) => {
      const size = style.size ?? 15;
      const [halfWidth, halfHeight] = [size * (0.1 + 0.24 * text.length), size * 0.42];
      const inside = ([x, y]: Point): boolean =>
        Math.abs(x - WIDTH / 2) < WIDTH / 2 - halfWidth - CLEAR &&
        Math.abs(y - this.height / 2) < this.height / 2 - halfHeight - CLEAR;
      const gapAt = ([x, y]: Point): number =>
        this.#taken.reduce(
          (gap, [u, v]) =>
            Math.min(gap, Math.max(Math.abs(u - x) - halfWidth, Math.abs(v - y) - halfHeight)),
          CLEAR,
        );
      const [best] = places.filter(inside).map((at) => ({ at, gap: gapAt(at) }))
        .sort((a, b) => b.gap - a.gap);
      if (!best) return "";
      for (const y of [-halfHeight, 0, halfHeight]) {
        this.avoidLine(add(best.at, [-halfWidth, y]), add(best.at, [halfWidth, y]));
      }
      return label(best.at, text, style);
    }).join("");
  }
}

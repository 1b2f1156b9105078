// Places the names in a picture that turns, where no fixed side of a point is always free.
import {
  add,
  clamp,
  curve,
  direction,
  label,
  length,
  mix,
  type Point,
  scale,
  subtract,
  type TextStyle,
  WIDTH,
} from "../../../shared/figure/mod.ts";

export interface Name {
  text: string;
  /** The point that it names. */
  of: Point;
  /** From there to where it would best stand. */
  offset: Point;
  style: TextStyle;
}

/** How far a letter's middle should be from a line. From another letter it is twice that. */
const ROOM = 8;
const LETTER_WIDTH = 9;
/** The turns to try round a point, the least first. */
const TURNS = Array.from({ length: 24 }, (_, i) => (-1) ** i * Math.ceil(i / 2) * Math.PI / 12);

/** Turns each name round its point until it is clear of `lines` and of the names before it. */
export function placeNames(names: Name[], lines: Point[][]): string {
  const onLines = lines.flatMap((line) =>
    line.slice(1).flatMap((to, i) =>
      curve(0, 1, (t) => mix(line[i], to, t), 1 + Math.floor(length(subtract(to, line[i])) / 4))
    )
  );
  const letters: Point[] = [];

  return names.map(({ text, of, offset, style }) => {
    const half = LETTER_WIDTH * (text.length - 1) / 2;
    const lettersAt = ([x, y]: Point): Point[] => [[x - half, y], [x, y], [x + half, y]];
    const roomAt = (place: Point): number =>
      Math.min(
        ROOM,
        ...lettersAt(place).flatMap((at) => [nearest(at, onLines), nearest(at, letters) - ROOM]),
      );
    const angle = Math.atan2(-offset[1], offset[0]);
    const places = [0, ROOM].flatMap((further) =>
      TURNS.map((turn): Point => {
        const [x, y] = add(of, scale(direction(angle + turn), length(offset) + further));
        return [clamp(x, half + ROOM, WIDTH - half - ROOM), y];
      })
    );
    const place = places.find((place) => roomAt(place) === ROOM) ??
      places.reduce((best, place) => roomAt(place) > roomAt(best) ? place : best);
    letters.push(...lettersAt(place));
    return label(place, text, style);
  }).join("");
}

function nearest(point: Point, others: Point[]): number {
  return Math.min(...others.map((other) => length(subtract(point, other))));
}

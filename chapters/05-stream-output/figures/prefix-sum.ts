// Eight threads find their places in a buffer, one round of additions at a time.
import {
  arrow,
  clamp,
  defineFigure,
  type Handle,
  type Hue,
  label,
  line,
  type Point,
  rect,
  WIDTH,
} from "../../../shared/figure/mod.ts";

const COUNTS = [2, 0, 3, 1, 2, 1, 3, 2];
const MOST = 3;
const ROUNDS = Math.log2(COUNTS.length);
const SLOTS = MOST * COUNTS.length;
const HUES: Hue[] = ["gold", "coral", "sky", "violet"];

const COLUMN = 41;
/** The height of one item in a thread's pile. */
const ITEM = 19;
const SLOT = 16;
const Y = { threads: 15, floor: 100, counts: 128, round: 48, starts: 312, slots: 366 };

/** Each thread's sum before the first round, and after each one, as in prefix-scan.wgsl. */
export function scan(counts: number[], rounds: number): number[][] {
  const rows = [counts];
  for (let round = 0; round < rounds; round++) {
    const [sums, reach] = [rows[round], 2 ** round];
    rows.push(sums.map((sum, thread) => thread >= reach ? sum + sums[thread - reach] : sum));
  }
  return rows;
}

function startsAfter(counts: number[], rounds: number): number[] {
  return scan(counts, rounds)[rounds].map((sum, thread) => sum - counts[thread]);
}

/** The threads that write to each slot, if they stop adding after so many rounds. */
export function writers(counts: number[], rounds: number): number[][] {
  const slots = Array.from({ length: SLOTS }, (): number[] => []);
  startsAfter(counts, rounds).forEach((start, thread) => {
    for (let item = 0; item < counts[thread]; item++) slots[start + item].push(thread);
  });
  return slots;
}

function columnX(thread: number): number {
  return 85 + COLUMN * thread;
}

function slotX(slot: number): number {
  return (WIDTH - SLOT * SLOTS) / 2 + SLOT * slot;
}

function hueOf(thread: number): Hue {
  return HUES[thread % HUES.length];
}

function countAt(y: number): number {
  return clamp(Math.round((Y.floor - y) / ITEM), 0, MOST);
}

function countsOf(points: Record<string, Point>): number[] {
  return COUNTS.map((_, thread) => countAt(points[thread][1]));
}

function handle(count: number, thread: number): Handle {
  const top = (items: number): Point => [columnX(thread), Y.floor - ITEM * items];
  return {
    label: `Thread ${thread}'s count`,
    start: top(count),
    hue: hueOf(thread),
    step: ITEM,
    constrain: ([, y]: Point): Point => top(countAt(y)),
  };
}

function heading(y: number, text: string): string {
  return label([8, y], text, { hue: "muted", size: 14, anchor: "start" });
}

function pile(count: number, thread: number): string {
  const [x, hue] = [columnX(thread), hueOf(thread)];
  const items = Array.from(
    { length: count },
    (_, item) =>
      rect([x - 14, Y.floor - ITEM * (item + 1)], [28, ITEM - 2], { hue, width: 0, fill: 0.35 }),
  );
  return label([x, Y.threads], `${thread}`, { hue, bold: true }) + items.join("") +
    line([x - 14, Y.floor], [x + 14, Y.floor], { hue });
}

function cell([x, y]: Point, value: number, hue: Hue): string {
  return rect([x - 15, y - 11], [30, 22], { hue, width: 1, fill: 0.1 }) + label([x, y], `${value}`);
}

/** One row of sums, with the additions that made it. Teal marks a sum that is finished. */
function sumRow(sums: number[], round: number): string {
  const y = Y.counts + Y.round * round;
  const reach = 2 ** (round - 1);
  const columns = sums.map((sum, thread) => {
    const x = columnX(thread);
    const box = cell([x, y], sum, thread < 2 ** round ? "teal" : "muted");
    if (round === 0) return box;
    const [top, bottom] = [y - Y.round + 12, y - 13];
    const kept = line([x, top], [x, bottom], { hue: "muted", width: 1 });
    const added = thread >= reach
      ? arrow([columnX(thread - reach) + 4, top], [x - 5, bottom], { width: 1.1 })
      : "";
    return kept + added + box;
  });
  return heading(y, round === 0 ? "count" : `round ${round}`) + columns.join("");
}

function waitingRow(round: number): string {
  const y = Y.counts + Y.round * round;
  const style = { hue: "muted", width: 1, dashed: true, opacity: 0.5 } as const;
  return heading(y, `round ${round}`) +
    COUNTS.map((_, thread) => rect([columnX(thread) - 15, y - 11], [30, 22], style)).join("");
}

function startCell(start: number, thread: number, count: number): string {
  const [x, hue] = [columnX(thread), hueOf(thread)];
  const pointer = line([x, Y.starts + 11], [slotX(start) + SLOT / 2, Y.slots - 1], { hue });
  return (count > 0 ? pointer : "") + cell([x, Y.starts], start, hue);
}

function slotCell(threads: number[], slot: number): string {
  const corner: Point = [slotX(slot) + 1, Y.slots];
  const size: Point = [SLOT - 2, 24];
  const middle: Point = [slotX(slot) + SLOT / 2, Y.slots + 12];
  const index = slot % 4 === 0
    ? label([middle[0], Y.slots + 36], `${slot}`, { hue: "muted", size: 14 })
    : "";
  if (threads.length === 0) return index + rect(corner, size, { hue: "muted", opacity: 0.35 });
  const [hue, text]: [Hue, string] = threads.length === 1
    ? [hueOf(threads[0]), `${threads[0]}`]
    : ["ink", "×"];
  return index + rect(corner, size, { hue, width: 1, fill: 0.14 }) +
    label(middle, text, { hue, size: 14, bold: true });
}

export default defineFigure({
  height: 418,
  description: "Eight threads each have up to three items. In three rounds, each adds the sum " +
    "one, two and then four places to its left. A thread's last sum, less its own count, is " +
    "the slot of the buffer where it starts to write.",
  controls: {
    rounds: {
      kind: "slider",
      label: "Rounds",
      help: "How many rounds of additions the threads make before they write.",
      default: ROUNDS,
      min: 0,
      max: ROUNDS,
      step: 1,
    },
  },
  handles: Object.fromEntries(COUNTS.map((count, thread) => [thread, handle(count, thread)])),

  draw({ values: { rounds }, points }): string {
    const counts = countsOf(points);
    return [
      heading(Y.threads, "thread"),
      heading(Y.floor - 1.5 * ITEM, "items"),
      ...counts.map(pile),
      ...scan(counts, rounds).map(sumRow),
      ...Array.from({ length: ROUNDS - rounds }, (_, i) => waitingRow(rounds + 1 + i)),
      heading(Y.starts, "start"),
      ...startsAfter(counts, rounds).map((start, i) => startCell(start, i, counts[i])),
      label([slotX(SLOTS), Y.slots + 36], "slots", { hue: "muted", size: 14, anchor: "end" }),
      ...writers(counts, rounds).map(slotCell),
    ].join("");
  },

  readout({ values: { rounds }, points }): string {
    const counts = countsOf(points);
    const clashes = writers(counts, rounds).filter((threads) => threads.length > 1).length;
    const row = (numbers: number[]): string => numbers.join("\u00A0");
    const given = `Counts ${row(counts)} give starts ${row(startsAfter(counts, rounds))}.`;
    return rounds === ROUNDS
      ? `${given} Every item has a slot, in order and with no gaps.`
      : `${given} Rounds to go: ${ROUNDS - rounds}. Slots written twice or more (×): ${clashes}.`;
  },
});

// Stops the endless loops of a script from inside. Ending its worker is not enough: a
// browser lets it run on for seconds, and a loop that allocates takes the tab down by then.
import { type Node, parse } from "acorn";
import { fullAncestor } from "acorn-walk";

/** Guarded code calls a function of this name for its `LoopClock`. */
export const CLOCK = "__loopClock";

const LOOPS = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;
/** No turn counts for more of the limit, so a wait or a pause of the machine cannot use it up. */
const LONGEST_TURN = 1 / 200;

const { now } = Date;

/** Takes and gives JavaScript. Every line keeps its number. */
export function guardScriptLoops(script: string): string {
  const insertions: { at: number; text: string }[] = [];
  const precede = ({ start, end }: Node, call: string): void => {
    insertions.push({ at: start, text: `{${CLOCK}().${call};` }, { at: end, text: "}" });
  };
  const options = {
    ecmaVersion: "latest",
    locations: true,
    allowAwaitOutsideFunction: true,
  } as const;
  fullAncestor(parse(script, options), (node, _, path) => {
    const { line } = node.loc!.start;
    if (node.type === "ThrowStatement") precede(node, `throwLine=${line}`);
    if (!LOOPS.test(node.type)) return;
    precede((node as Node & { body: Node }).body, `turn(${line})`);
    // A label must stay next to its loop.
    const parent = path.findLastIndex((one) => one !== node && one.type !== "LabeledStatement");
    precede(path[parent + 1], `enter(${line})`);
  });
  return insertions.sort((a, b) => a.at - b.at)
    .reduceRight((all, { at, text }) => all.slice(0, at) + text + all.slice(at), script);
}

/** Times the loops of one call. */
export class LoopClock {
  /** The line of the loop that was stopped, even if the script caught the error. */
  stoppedLine?: number;
  /** The line of the latest `throw`. */
  throwLine?: number;
  #last = now();
  #spentMs = 0;
  /** By line: since the loop was last entered, and in the second half of the time. */
  #lateTurns = new Map<number, number>();

  constructor(private limitMs: number) {}

  enter(line: number): void {
    this.#lateTurns.delete(line);
  }

  turn(line: number): void {
    const time = now();
    this.#spentMs += Math.min(time - this.#last, LONGEST_TURN * this.limitMs);
    this.#last = time;
    if (this.#spentMs < this.limitMs / 2) return;
    this.#lateTurns.set(line, (this.#lateTurns.get(line) ?? 0) + 1);
    if (this.#spentMs < this.limitMs) return;
    // Loops around the endless one no longer turn, and those inside it keep starting again.
    this.stoppedLine ??= [...this.#lateTurns].sort(([, a], [, b]) => b - a)[0][0];
    throw new Error("A loop was stopped.");
  }
}

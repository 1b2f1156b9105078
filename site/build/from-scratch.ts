// The code of a from-scratch program as pages show it: a region, a whole file, or what a step changes.
import { posix } from "node:path";
import { hasFromScratch, readFromScratch } from "../../shared/course/from-scratch.ts";
import { CourseError } from "../../shared/errors.ts";
import {
  countSteps,
  type FromScratch,
  isIn,
  linesOf,
  type StepLine,
  tidy,
} from "../../shared/from-scratch/steps.ts";
import { memoize } from "../../shared/gpu/resources.ts";
import { readSource } from "./course-files.ts";
import { highlightLines, languageOf } from "./highlight.ts";
import { dedent, type ListedLine, type Listing } from "./listing-html.ts";
import { isToolComment, region, withoutBlankEnds } from "./regions.ts";

/** The unchanged lines that are shown before and after a change. */
const CONTEXT = 3;

/** The program that `file` is a source of, if any. */
export function programOf(file: string): FromScratch | undefined {
  const folder = posix.dirname(file);
  const isProgram = hasFromScratch(folder) &&
    /^import [^;]*\/from-scratch\/project\/screen\.ts"/m.test(readSource(`${folder}/main.ts`));
  const program = isProgram ? readFromScratch(folder) : undefined;
  return program && Object.hasOwn(program.files, posix.basename(file)) ? program : undefined;
}

/** A file or its region at `step`, with the new lines marked. With no step, at the last, unmarked. */
export function listingAt(
  program: FromScratch,
  name: string,
  regionName?: string,
  step?: number,
): Listing {
  const file = `${program.folder}/${name}`;
  const all = linesOf(file, program.files[name]);
  const shown = step ?? countSteps(program);
  const places = (regionName === undefined ? all : region(file, all, regionName))
    .map(({ place }) => place);
  const within = compare(program, name, shown)
    .filter(({ place, number }) => number && places.includes(place));
  const lines = withoutBlankEnds(within, ({ html }) => html);
  if (lines.length === 0) {
    const what = regionName === undefined ? file : `The region "${regionName}" of ${file}`;
    throw new CourseError(`${what} has no lines at step ${shown}.`);
  }
  const isMarked = step !== undefined && lines.some(({ html, mark }) => html.trim() && !mark);
  return { lines: dedent(isMarked ? lines : unmarked(lines)), language: languageOf(name) };
}

/** A whole file at `step`, with the new lines marked. It has no lines before the step that adds it. */
export function wholeAt(program: FromScratch, name: string, step: number): Listing {
  const lines = compare(program, name, step).filter(({ mark }) => mark !== "removed");
  return { lines, language: languageOf(name) };
}

export interface Changes {
  /** By name, for each file that the step changes. */
  listings: Map<string, Listing>;
  added: number;
  removed: number;
}

export function changesAt(program: FromScratch, step: number): Changes {
  const changes: Changes = { listings: new Map(), added: 0, removed: 0 };
  for (const name of Object.keys(program.files)) {
    const lines = compare(program, name, step);
    const count = (mark?: string): number => lines.filter((line) => line.mark === mark).length;
    const shown = step === 1 ? lines : aroundChanges(lines);
    if (shown.length === 0) continue;
    changes.added += step === 1 ? lines.length : count("added");
    changes.removed += count("removed");
    changes.listings.set(name, { lines: shown, language: languageOf(name), isNumbered: true });
  }
  return changes;
}

function unmarked(lines: ListedLine[]): ListedLine[] {
  return lines.map(({ html, number }) => ({ html, number }));
}

/** `place` is where the source has it. */
type PlacedLine = ListedLine & Pick<StepLine, "place">;

/** A file's numbered lines at `step`, and among them those that the step before had and it lacks. */
function compare(program: FromScratch, name: string, step: number): PlacedLine[] {
  const all = highlighted(`${program.folder}/${name}`, program.files[name]);
  const now = tidy(all.filter((line) => isIn(line, step)));
  return all.flatMap((line, place): PlacedLine[] => {
    if (isToolComment(line.text)) return [];
    const number = now.findIndex((kept) => kept.place === place) + 1;
    const { text, first, last } = now[number - 1] ?? line;
    const html = text === line.text ? line.html : highlightAlone(text, name);
    const mark = step > 1 && first === step ? "added" : undefined;
    if (number) return [{ html, place, number, mark }];
    return step > 1 && last === step - 1 && isIn(line, last)
      ? [{ html, place, mark: "removed" }]
      : [];
  });
}

/** Once for all steps, as it is slow. Replaced lines go alone, as their brackets may not match. */
const highlighted = memoize((file: string, source: string): (StepLine & { html: string })[] => {
  const lines = linesOf(file, source);
  const lasting = lines.map(({ text, last }) => last === Infinity ? text : "");
  const html = highlightLines(lasting.join("\n"), languageOf(file));
  return lines.map((line, i) => ({
    ...line,
    html: line.text === lasting[i] ? html[i] : highlightAlone(line.text, file),
  }));
});

function highlightAlone(line: string, file: string): string {
  const language = languageOf(file);
  // Outside an object, a property would be coloured as a label.
  const isProperty = language === "ts" && /^\s*\w+: /.test(line);
  return highlightLines(isProperty ? `({\n${line}` : line, language).at(-1)!;
}

/** The changed lines and those near them, with a gap for each run of the others. */
function aroundChanges(lines: ListedLine[]): ListedLine[] {
  const isNear = (i: number): boolean =>
    lines.slice(Math.max(0, i - CONTEXT), i + CONTEXT + 1).some(({ mark }) => mark);
  // A gap takes as much room as one line would.
  const isShown = (i: number): boolean => isNear(i) || (isNear(i - 1) && isNear(i + 1));
  const shown = lines.flatMap((line, i): ListedLine[] => {
    if (isShown(i)) return [{ ...line, mark: line.mark ?? "context" }];
    return i > 0 && isShown(i - 1) ? [{ html: "", mark: "gap" }] : [];
  });
  return shown.at(-1)?.mark === "gap" ? shown.slice(0, -1) : shown;
}

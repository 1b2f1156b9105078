// What `deno task chapter` says to people.
import { type LoadedChapter, startingValues, type Stats } from "../../chapter/chapter.ts";
import type { OwnFiles } from "../../chapter/own-files.ts";
import {
  applies,
  describeRange,
  formatValue,
  type Param,
  parseSettings,
} from "../../chapter/params.ts";
import { formatStats } from "../../chapter/stats.ts";
import { chapterNumber } from "../../course/catalog.ts";
import { chapterCommand } from "../command-line.ts";
import { columns } from "../output.ts";
import type { OwnPaths } from "../../course/own-files.ts";
import { hanging } from "../wrap.ts";

/** What explains the line before it. */
function below(text: string): string {
  return `\n${hanging(" ".repeat(6), text)}`;
}

export function listChapters(chapters: LoadedChapter[]): string {
  const rows = chapters.flatMap(({ id, chapter }) => [
    hanging(`${String(chapterNumber(id)).padStart(3)}  `, chapter.title),
    hanging(" ".repeat(7), chapter.summary),
  ]);
  return `Chapters:\n${rows.join("\n")}\n\n` +
    "Render one with `deno task chapter N`. Add --help for its parameters.";
}

export function listParameters({ id, chapter }: LoadedChapter): string {
  const entries = Object.entries(chapter.params).map(([name, param]) =>
    hanging(`  ${name}: `, `${describeRange(param)} (default ${formatValue(param.default)})`) +
    below(explain(param))
  );
  const latest = chapter.maxTime === undefined ? "" : `, and at most ${chapter.maxTime}`;
  const files = Object.entries(chapter.takes ?? {})
    .map(([kind, replaced]) => `\n--${kind} takes the place of ${replaced}.`);
  return `Parameters of chapter ${chapterNumber(id)}, ${chapter.title}, for --set:\n` +
    `${entries.join("\n")}\n\n--time is ${chapter.time} by default${latest}.${files.join("")}`;
}

function explain(param: Param): string {
  return [
    param.bug && "(A classic bug.)",
    param.help,
    param.when && `Needs ${describeNeeds(param)}.`,
    param.replacedBy && `Has no effect with --${param.replacedBy}.`,
  ].filter(Boolean).join(" ");
}

/** The settings without which a parameter has no effect: `effect=fur`. */
export function describeNeeds({ when = {} }: Param): string {
  return Object.entries(when)
    .map(([name, values]) => `${name}=${values.map(formatValue).join(" or ")}`)
    .join(" and ");
}

/** Why a parameter has no effect: `without effect=fur`, or `with --model`. */
export function describeIdle(param: Param, own: OwnFiles = {}): string {
  const { replacedBy } = param;
  return replacedBy && own[replacedBy] ? `with --${replacedBy}` : `without ${describeNeeds(param)}`;
}

export interface Rendered {
  image: string;
  size: [width: number, height: number];
  adapter: string;
  stats: Stats;
  files: OwnPaths;
}

/** The chapter's suggestions, with the student's files, less those that the files make idle. */
export function listSuggestions(loaded: LoadedChapter, files: OwnPaths): string[] {
  const { id, chapter: { params, tryNext }, own } = loaded;
  const kept = Object.entries(files).flatMap(([kind, path]) => path ? [`--${kind}`, path] : []);
  const command = chapterCommand([String(chapterNumber(id)), ...kept]);
  return tryNext.flatMap(({ set, why }) => {
    const settings = set.trim().split(/\s+/);
    const values = parseSettings(params, settings, startingValues(loaded));
    const isIdle = (setting: string) => !applies(params[setting.split("=")[0]], values, own);
    if (kept.length > 0 && settings.some(isIdle)) return [];
    return [`  ${command} --set ${settings.join(" --set ")}${below(why)}`];
  });
}

export function describeRender(loaded: LoadedChapter, rendered: Rendered): string {
  const { id, chapter } = loaded;
  const command = `deno task chapter ${chapterNumber(id)}`;
  const statistics = formatStats(rendered.stats);
  return [
    `Chapter ${chapterNumber(id)}: ${chapter.title}`,
    columns([
      ["picture", `${rendered.image} (${rendered.size.join("x")})`],
      ["adapter", rendered.adapter],
      ...statistics,
    ]),
    "\nTry next:",
    ...listSuggestions(loaded, rendered.files),
    `  ${command} --help${below("Lists every parameter.")}`,
    `\nThe lesson is chapters/${id}/lesson.md; \`deno task serve\` shows it with live demos.`,
  ].join("\n");
}

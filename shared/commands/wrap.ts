// Breaks prose between words, where a terminal would break it anywhere. A pipe gets lines whole.
import { stripVTControlCharacters } from "node:util";
import wrapAnsi from "wrap-ansi";
import { terminalSize } from "./terminal-picture.ts";

/** Longer lines are hard to read. */
const WIDEST = 100;
/** With less room than this beside its label, a text goes under it. */
const NARROWEST = 20;
const UNDER_LABEL = " ".repeat(6);

const CODE = /`[^`]+`/g;
/** One that ends a line is there to be pasted, and a line break would run half of it. */
const COMMAND = /(?<=: )(echo once \| )?deno task (?!.*\[options\]).*/;
/** Stands for a space at which no line may break. */
const GLUE = "\ue000";

export function widthOf(stream: { isTerminal(): boolean } = Deno.stdout): number {
  return stream.isTerminal() ? Math.min(terminalSize().columns, WIDEST) : Infinity;
}

export function visibleLength(text: string): number {
  return stripVTControlCharacters(text).length;
}

/** An indented line is code or a row of a table, and stays as it is. */
export function wrap(text: string, width: number = widthOf()): string {
  return text.replace(/^\S.*/gm, (line) => breakLine(line, width).join("\n"));
}

/** `text` after `label`, with its later lines under its first. */
export function hanging(label: string, text: string, width: number = widthOf()): string {
  const indent = visibleLength(label);
  if (indent + visibleLength(text) <= width) return (label + text).trimEnd();
  if (width - indent < NARROWEST && label.trim()) {
    return `${label.trimEnd()}\n${hanging(UNDER_LABEL, text, width)}`;
  }
  return label + breakLine(text, width - indent).join(`\n${" ".repeat(indent)}`);
}

/** The pieces of one line, each but the first after `indent`. A long word or path stays whole. */
export function breakLine(line: string, width: number, indent: string = ""): string[] {
  if (line.length <= width) return [line];
  const glue = (words: string) => words.replaceAll(" ", GLUE);
  const glued = line.replace(/^ +/, glue).replace(COMMAND, glue)
    .replace(CODE, (code) => code.length < width ? glue(code) : code);
  const [first, ...rest] = wrapAnsi(glued, width).split("\n");
  const later = rest.length > 0 ? wrapAnsi(rest.join(" "), width - indent.length).split("\n") : [];
  return [first, ...later.map((piece) => indent + piece)]
    .map((piece) => piece.replaceAll(GLUE, " "));
}

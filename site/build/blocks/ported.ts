// A region of an HLSL file, beside what the translator makes of it.
import { posix } from "node:path";
import { CourseError } from "../../../shared/errors.ts";
import { translate } from "../../../shared/hlsl/mod.ts";
import { readSource, resolvePath } from "../course-files.ts";
import { linkToSource } from "../excerpts.ts";
import { highlightLines } from "../highlight.ts";
import { sideBySide } from "../listing-html.ts";
import { excerpt } from "../regions.ts";
import { listFile, sourcePage } from "../source-files.ts";
import type { Block } from "./block.ts";
import { readFields } from "./fields.ts";

export function ported(block: Block): string {
  const { hlsl, wgsl, pixel } = readFields(block, "ported block", ["hlsl", "wgsl", "pixel"]);
  if (!hlsl || !wgsl) throw new CourseError('A ported block needs "hlsl:" and "wgsl:".');
  const [reference, region] = hlsl.text.split("#");
  const file = resolvePath(block.place.file, reference);
  const source = { file, code: excerpt(file, readSource(file)) };
  const port = translate(source, { pixelEntry: pixel?.text });
  const code = (port.fragment ?? port).code.trimEnd();
  const lines = highlightLines(code, "wgsl").map((html, i) => ({ html, number: i + 1 }));

  const page = [file, ...pixel ? [pixel.text] : [], "wgsl"].join(".");
  const title = `${posix.basename(file)} in WGSL`;
  const label = `${pixel ? `${pixel.text} of ` : ""}${file}, as translated`;
  const whole = { lines, language: "wgsl" };
  block.page.generated.set(page, (context) => sourcePage(title, label, whole, context));
  const declaration = { ...whole, lines: lines.slice(...declarationOf(wgsl.text, code)) };
  return sideBySide([
    linkToSource(listFile(file, region), posix.normalize(reference), { page: file }, block),
    linkToSource(declaration, "as translated", { page }, block),
  ], block.id);
}

/** The lines of it and its comments. The translator leaves a blank line between declarations. */
function declarationOf(name: string, code: string): [start: number, end: number] {
  const declares = new RegExp(`^(@\\w+ )?(fn|struct) ${RegExp.escape(name)}\\b`, "m");
  const found = code.split(/\n\n(?=\S)/).find((part) => declares.test(part));
  if (!found) throw new CourseError(`The WGSL has no function or struct named ${name}.`);
  const start = code.slice(0, code.indexOf(found)).split("\n").length - 1;
  return [start, start + found.trimEnd().split("\n").length];
}

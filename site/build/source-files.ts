// A file of the course as a listing: a region of it in a lesson, or all of it on its own page.
import { posix } from "node:path";
import { countSteps } from "../../shared/from-scratch/steps.ts";
import { readSource } from "./course-files.ts";
import { asSource } from "./excerpts.ts";
import { programOf, wholeAt } from "./from-scratch.ts";
import { highlightLines, languageOf } from "./highlight.ts";
import { escapeHtml } from "./html.ts";
import { dedent, type Listing, sideBySide } from "./listing-html.ts";
import type { Content, PageContext } from "./markdown/context.ts";
import { shownLines } from "./regions.ts";

export function listFile(file: string, regionName?: string): Listing {
  const source = readSource(file);
  const language = languageOf(file);
  const html = highlightLines(source, language);
  const lines = shownLines(file, source, regionName)
    .map(({ number }) => ({ html: html[number - 1], number }));
  return { lines: dedent(lines), language };
}

/** A from-scratch program's file is shown as its last step has it. */
export function filePage(page: PageContext): Content {
  const { file } = page.source;
  const name = posix.basename(file);
  const program = programOf(file);
  if (!program) return sourcePage(name, file, listFile(file), page);
  const step = countSteps(program);
  return sourcePage(name, `${file}, step ${step}`, wholeAt(program, name, step), page);
}

export function sourcePage(
  title: string,
  label: string,
  whole: Listing,
  page: PageContext,
): Content {
  const listing = asSource({ ...whole, caption: escapeHtml(label) }, page);
  return {
    body: `<h1 id="top">${escapeHtml(title)}</h1>\n${sideBySide([listing])}`,
    headings: [{ id: "top", text: title, depth: 1 }],
    summary: `The source of ${label}.`,
  };
}

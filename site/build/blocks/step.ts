// A step of a from-scratch program. It reads whole without a script; client/step/ runs it.
import { posix } from "node:path";
import { strToU8, zipSync } from "fflate";
import { counted } from "../../../shared/counts.ts";
import { chapterNumber } from "../../../shared/course/catalog.ts";
import { parseStep, projectFiles, readFromScratch } from "../../../shared/course/from-scratch.ts";
import { CourseError } from "../../../shared/errors.ts";
import { countSteps, filesAt, type FromScratch } from "../../../shared/from-scratch/steps.ts";
import { resolvePath } from "../course-files.ts";
import { asSource, linkToSource } from "../excerpts.ts";
import { changesAt, wholeAt } from "../from-scratch.ts";
import { escapeHtml } from "../html.ts";
import { urlOf } from "../links.ts";
import { listingHtml, sideBySide } from "../listing-html.ts";
import type { Content, PageContext } from "../markdown/context.ts";
import type { Place } from "../problems.ts";
import { stepsScript } from "../step-workers.ts";
import { STEP_SIZE } from "../stills.ts";
import type { Block } from "./block.ts";
import { readFields } from "./fields.ts";

const KEYS = ["step", "caption", "program", "changes"] as const;
const SHARED_FILES = ["screen.ts", "meshes.ts"];
/** Any fixed date gives the same zip on every build. It is local, as a zip's dates are. */
const ZIP_DATE = new Date(2026, 0, 1, 12);

interface Step {
  program: FromScratch;
  number: number;
  /** Of the block that asks for it. */
  place: Place;
}

export function step(block: Block): string {
  const { page, place } = block;
  const fields = readFields(block, "step", KEYS);
  if (!fields.step) throw new CourseError('A step needs "step:" and its number.');
  const program = readFromScratch(resolvePath(place.file, fields.program?.text ?? "from-scratch"));
  const { text, place: numberPlace } = fields.step;
  const number = page.problems.attempt(numberPlace, () => parseStep(program, text));
  if (fields.changes && !["open", "folded"].includes(fields.changes.text)) {
    page.problems.add(fields.changes.place, 'changes must be "open" or "folded".');
  }
  if (!number) return "";

  const step = { program, number, place };
  const whole = addStepPage(step, page);
  return card(
    block.id,
    picture(step, page, fields.caption && block.inline(fields.caption)),
    changes(step, block, fields.changes?.text !== "folded"),
    foot(step, page, [link(page.root + page.links.pageOf(whole), "The whole program")]),
  );
}

/** Adds the page of the whole program at a step, and gives the name that links know it by. */
export function addStepPage(step: Step, page: PageContext): string {
  const name = `${step.program.folder}/step-${step.number}`;
  if (!page.generated.has(name)) page.generated.set(name, (context) => wholeProgram(step, context));
  return name;
}

function wholeProgram(step: Step, page: PageContext): Content {
  const { program, number } = step;
  const chapter = chapterOf(program);
  const text = `${chapter ? `Chapter ${chapter}'s` : "The"} program at step ${number}`;
  const listings = Object.keys(program.files).flatMap((name) => {
    const whole = { ...wholeAt(program, name, number), caption: escapeHtml(name) };
    return whole.lines.length > 0 ? sideBySide([asSource(whole, page, name)]) : [];
  });
  return {
    body: `<h1 id="top">${escapeHtml(text)}</h1>\n` +
      `${card("result", picture(step, page), foot(step, page))}${listings.join("")}`,
    headings: [{ id: "top", text, depth: 1 }],
    summary: `The source of ${program.folder} at step ${number}.`,
  };
}

function card(id: string, ...parts: string[]): string {
  return `<div class="step" id="${id}">${parts.join("\n")}</div>\n`;
}

function picture({ program, number, place }: Step, page: PageContext, caption?: string): string {
  const { root, links, stills } = page;
  const steps = countSteps(program);
  const { url, report } = stills.requestStep(program, number, place);
  const files = links.attach(
    `${program.folder}/step-${number}/files.json`,
    JSON.stringify(filesAt(program, number)),
  );
  const pips = Array.from({ length: steps }, (_, i) => `<i${i < number ? " data-done" : ""}></i>`);
  return `<figure class="step-result" data-program="${escapeHtml(program.folder)}" ` +
    `data-step="${number}" data-files="${escapeHtml(root + files)}" ` +
    `data-worker="${escapeHtml(root + urlOf(stepsScript(program)))}">
<div class="step-screen"><div class="demo-view"><img class="demo-still" src="${
      escapeHtml(root + url)
    }" ` +
    `width="${STEP_SIZE.width}" height="${STEP_SIZE.height}" ` +
    `alt="What the program draws at step ${number}." loading="lazy"></div>
<div class="step-report">${report}</div></div>
<div class="step-bar"><span class="eyebrow">Step ${number} of ${steps}</span>` +
    `<span class="step-pips">${pips.join("")}</span></div>
<p class="step-notice" role="status"></p>
${caption ? `<figcaption>${caption}</figcaption>` : ""}</figure>`;
}

function changes(step: Step, block: Block, isOpen: boolean): string {
  const { program, number } = step;
  const page = addStepPage(step, block.page);
  const { listings, added, removed } = changesAt(program, number);
  const linked = [...listings]
    .map(([part, listing]) => listingHtml(linkToSource(listing, part, { page, part }, block)));
  const counts = number === 1
    ? counted(added, "line")
    : `${counted(added, "new line")}${removed ? `, ${removed} replaced` : ""}`;
  const title = number === 1 ? "The program so far" : "What this step changes";
  return `<details class="step-changes"${isOpen ? " open" : ""}>
<summary>${title} <span>${counts}</span></summary>
${linked.join("\n")}</details>`;
}

function foot(
  { program, number }: Step,
  { root, links }: PageContext,
  first: string[] = [],
): string {
  const shared = SHARED_FILES
    .map((name) => link(root + links.pageOf(`shared/from-scratch/project/${name}`), name));
  const name = `${posix.basename(program.folder.replace(/\/from-scratch$/, ""))}-step-${number}`;
  const zip = links.attach(
    `${program.folder}/step-${number}/${name}.zip`,
    zipOf(name, projectFiles(program, number)),
  );
  const chapter = chapterOf(program);
  const command = chapter
    ? `, or run <code>deno task new ${chapter} my-project --step ${number}</code>`
    : "";
  return `<div class="step-foot">
<p><b>Read</b> <span>${[...first, ...shared].join(" · ")}</span></p>
<p><b>Keep</b> <span><a href="${escapeHtml(root + zip)}" download>Download the project</a> ` +
    `as a zip${command}</span></p></div>`;
}

function link(url: string, text: string): string {
  return `<a href="${escapeHtml(url)}">${text}</a>`;
}

function chapterOf({ folder }: FromScratch): number | undefined {
  const id = folder.match(/^chapters\/([^/]+)\/from-scratch$/)?.[1];
  return id ? chapterNumber(id) : undefined;
}

function zipOf(folder: string, files: Record<string, string>): Uint8Array {
  const entries = Object.entries(files).map(([name, text]) => [`${folder}/${name}`, strToU8(text)]);
  return zipSync(Object.fromEntries(entries), { mtime: ZIP_DATE });
}

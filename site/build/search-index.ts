// Cuts the pages into the sections that search looks through.
import { posix } from "node:path";
import { type HTMLElement, parse } from "node-html-parser";
import { type Kind, NOT_SEARCHED, PASSAGE, type Section } from "../client/search/sections.ts";
import { readingOrder } from "./reading-order.ts";
import type { Page, SiteMap } from "./site-map.ts";

/** The parser keeps a `pre` as one string unless told otherwise. */
const PARSING = { blockTextElements: { script: true, style: true } };
/** The parts that every lesson ends with, by their headings. */
const PARTS: Record<string, Kind> = {
  "What goes wrong": "Common bug",
  "Exercises": "Exercise",
  "Recap": "Recap",
  "The files": "Files",
};
/** The part for those who use the course, and not that for those who extend it. */
const MANUAL = /^source\/docs\/[^/]+\.md\/$/;

/** Of the pages in the contents, and the manual. */
export function searchIndex(pages: Page[], site: SiteMap): Section[] {
  const listed = readingOrder(site);
  return pages.flatMap((page) => {
    const { entry } = page;
    if (MANUAL.test(entry.path)) return sectionsOf(page, "Manual");
    if (site.porting.includes(entry)) return sectionsOf(page, "Porting");
    if (site.reference.includes(entry)) return sectionsOf(page, "Reference");
    return listed.includes(entry) ? sectionsOf(page) : [];
  });
}

export function sectionsOf({ entry, body }: Page, kindOfPage: Kind = "Explanation"): Section[] {
  const root = parse(body, PARSING);
  for (const node of root.querySelectorAll(NOT_SEARCHED)) node.remove();
  // An exercise's number comes before its title, and belongs after it.
  for (const label of root.querySelectorAll(".exercise .eyebrow")) label.parentNode!.append(label);
  const passages = new Set(root.querySelectorAll(PASSAGE));

  const page = entry.number === undefined ? entry.title : `${entry.number}. ${entry.title}`;
  const sections: Section[] = [];
  let kind = kindOfPage;
  const begin = (node: HTMLElement, more?: Partial<Section>): void => {
    const url = entry.path + (node.tagName === "H1" ? "" : `#${encodeURIComponent(node.id)}`);
    sections.push({
      url,
      page,
      heading: textOf(node),
      kind,
      text: [],
      code: [],
      bold: [],
      ...more,
    });
  };
  const read = (node: HTMLElement): void => {
    if (!passages.has(node)) return node.children.forEach(read);
    if (node.tagName === "H2" && kind !== "Manual") kind = PARTS[textOf(node)] ?? kindOfPage;
    if (/^H\d$/.test(node.tagName)) return begin(node);
    if (node.tagName === "DT") return begin(node, glossaryEntry(node, entry.path));
    const { text, code, bold } = sections.at(-1)!;
    if (/[\p{L}\p{N}]/u.test(node.text)) (node.closest("pre") ? code : text).push(textOf(node));
    // The names of controls, and whole sentences, are in bold too. They start with a capital.
    bold.push(...node.querySelectorAll("strong").map(textOf).filter((run) => /^[a-z]/.test(run)));
  };
  root.children.forEach(read);
  // The glossary's letters are headings with nothing under them.
  return sections.filter((section, i) => section.text.length > 0 || !sections[i + 1]?.names);
}

function glossaryEntry(term: HTMLElement, path: string): Partial<Section> {
  const href = term.querySelector("a")?.getAttribute("href");
  const synonyms = term.parentNode!.querySelectorAll(".synonyms > span");
  return {
    kind: "Glossary",
    page: "",
    names: [term, ...synonyms].map(textOf),
    explainedAt: href && posix.join(path, href),
  };
}

function textOf(node: HTMLElement): string {
  const parts = node.tagName === "TR" ? node.children : [node];
  return parts.map(({ text }) => text.replace(/\s+/g, " ").trim()).filter(Boolean).join(" · ");
}

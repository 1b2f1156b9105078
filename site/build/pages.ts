// Renders the lessons, the other pages, and every file that those link to.
import { parse } from "node-html-parser";
import { chapterNumber } from "../../shared/course/catalog.ts";
import type { OtherPage } from "../client/two-pages.ts";
import { chapterScript } from "./bundle.ts";
import { asGlossary, GLOSSARY } from "./glossary.ts";
import { escapeHtml } from "./html.ts";
import { type Links, type PageSource, SECOND_PAGE } from "./links.ts";
import type { Content, PageContext } from "./markdown/context.ts";
import { secondPageIds } from "./markdown/headings.ts";
import { renderMarkdown } from "./markdown/render.ts";
import { Problems } from "./problems.ts";
import type { Page } from "./site-map.ts";
import { filePage } from "./source-files.ts";

/** The pages by their paths. Throws one error that lists every mistake in them. */
export function renderPages(links: Links, stills: PageContext["stills"]): Map<string, Page> {
  const problems = new Problems();
  const pages = new Map<string, Page>();
  const ids = new Map<string, string[]>();
  const generated: PageContext["generated"] = new Map();
  const excerpts: PageContext["excerpts"] = [];
  for (const source of links.pages.values()) {
    if (source.loaded) source.secondPageIds = secondPageIds(source.file);
  }
  for (const source of markdownFirst(links.pages)) {
    const paths = [source.path];
    if (source.secondPageIds?.length) paths.push(source.path + SECOND_PAGE);
    const contexts = paths.map((path): PageContext => {
      const root = "../".repeat(path.split("/").length - 1);
      return { source, path, root, problems, links, generated, excerpts, stills };
    });
    const contents = render(source, contexts);
    ids.set(source.file, contents.flatMap(anchorsOf));
    const [first, second] = contents.map((content, i) => toPage(contexts[i], content));
    for (const page of second ? pair(first, second) : [first]) pages.set(page.entry.path, page);
  }
  links.checkAnchors(ids, problems);
  problems.throwIfAny();
  return pages;
}

/** A file's page comes after every listing of it. Both loops see the pages that are added meanwhile. */
function* markdownFirst(sources: Links["pages"]): Generator<PageSource> {
  for (const [file, source] of sources) if (file.endsWith(".md")) yield source;
  for (const [file, source] of sources) if (!file.endsWith(".md")) yield source;
}

function render({ file }: PageSource, contexts: PageContext[]): Content[] {
  const generate = contexts[0].generated.get(file);
  if (generate) return contexts.map(generate);
  if (file === GLOSSARY) return renderMarkdown(contexts).map(asGlossary);
  return file.endsWith(".md") ? renderMarkdown(contexts) : contexts.map(filePage);
}

function anchorsOf({ headings, terms = [] }: Content): string[] {
  return [...headings.map(({ id }) => id), ...terms];
}

function toPage({ source, path, root, stills }: PageContext, content: Content): Page {
  const { file, loaded } = source;
  const { body, summary, headings: [title, ...outline] } = content;
  const entry = { path, title: title?.text ?? file, summary };
  if (!loaded) return { entry, root, body, outline };

  const script = escapeHtml(root + chapterScript(loaded.id));
  return {
    entry: {
      ...entry,
      summary: loaded.chapter.summary,
      number: chapterNumber(loaded.id),
      still: stills.request(loaded, {}, { file, line: 1 }),
    },
    root,
    body: `${body}<script type="module" src="${script}"></script>\n`,
    outline,
  };
}

/** The two pages of a lesson, each told of the other. */
function pair(first: Page, second: Page): Page[] {
  const entry = { ...second.entry, isSecond: true };
  return [
    {
      ...first,
      entry: { ...first.entry, second: entry },
      body: first.body + pointer(first, second),
    },
    { ...second, entry, body: second.body + pointer(second, first) },
  ];
}

/** By this, a script sends on an address whose anchor is on the other page. */
function pointer(from: Page, to: Page): string {
  const anchors = parse(to.body).querySelectorAll("h1, h2, h3, h4, h5, h6, .exercise")
    .map(({ id, tagName, text }) => [id, tagName === "SECTION" ? "" : text.replace(/#$/, "")]);
  const other: OtherPage = { url: from.root + to.entry.path, titles: Object.fromEntries(anchors) };
  return `<template data-other-page="${escapeHtml(JSON.stringify(other))}"></template>\n`;
}

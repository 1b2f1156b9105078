// Follows the caption of every listing of the course, in the HTML that the build writes.
import assert from "node:assert/strict";
import { parse } from "node-html-parser";
import { readFromScratch } from "../../shared/course/from-scratch.ts";
import { filesAt } from "../../shared/from-scratch/steps.ts";
import { kindOf, readSource } from "../../site/build/course-files.ts";
import { programOf } from "../../site/build/from-scratch.ts";
import { builtSite, sitePages } from "../browser/built-site.ts";

const MARKER = /\/\/ *(#(end)?region|#step|#end\b|deno-(fmt|lint)-|@ts-)/;

const site = await builtSite();
const pages = new Map((await sitePages()).map((path) => {
  const html = Deno.readTextFileSync(`${site}/${path}index.html`);
  return [path, parse(html, { blockTextElements: { style: true } }).querySelector("main")];
}));

function follow(path, link) {
  const { pathname, hash } = new URL(link.getAttribute("href"), `http://site/${path}`);
  const to = decodeURI(pathname.slice(1));
  return { to, id: hash.slice(1), target: pages.get(to)?.querySelector(`[id="${hash.slice(1)}"]`) };
}

const numberOf = (line) => Number(line.getAttribute("data-line"));
const trimmed = (lines) => lines.map(({ text }) => text.trim());

/** The lines of the real file. A translation has none. */
function realLines(path, listing) {
  const file = path.slice("source/".length, -1).replaceAll("/dot-", "/.");
  const [, folder, step] = file.match(/^(.*)\/step-(\d+)$/) ?? [];
  const name = listing.querySelector("figcaption").text;
  if (step) return filesAt(readFromScratch(folder), Number(step))[name].split("\n");
  if (kindOf(file) !== "file") return assert.match(name, /as translated$/);
  const program = programOf(file);
  const text = program ? filesAt(program, 99)[file.split("/").at(-1)] : readSource(file);
  return text.split("\n");
}

const all = [...pages].flatMap(([path, page]) =>
  page.querySelectorAll(".prose .listing:has(figcaption)").map((listing) => ({ path, listing }))
);
const isWholeFile = ({ path }) => path.startsWith("source/") && !path.endsWith(".md/");

Deno.test("every caption opens its file at the listing's lines, with a way back", () => {
  const excerpts = all.filter((one) => !isWholeFile(one));
  assert.ok(excerpts.length > 300);
  for (const { path, listing } of excerpts) {
    const what = `${listing.querySelector("figcaption").text} in ${path}`;
    const link = listing.querySelector("figcaption a");
    assert.ok(link, what);
    const { to, id, target } = follow(path, link);
    assert.ok(target, what);
    const whole = target.closest(".listing");
    const ranges = [...id.matchAll(/L(\d+)-L(\d+)/g)].map(([, first, last]) => [+first, +last]);
    const named = whole.querySelectorAll(".line")
      .filter((line) => ranges.some(([a, b]) => a <= numberOf(line) && numberOf(line) <= b));
    const shown = listing.querySelectorAll(".line:not(.gap):not(.removed)");
    assert.deepEqual(trimmed(named), trimmed(shown), what);
    assert.equal(numberOf(target.parentNode), ranges[0][0], what);
    const back = whole.querySelectorAll(`.from-${id} a`).map((link) => follow(to, link));
    assert.ok(back.some(({ to, target }) => to === path && target), what);
  }
});

Deno.test("a file's page has all its lines but the markers, under their real numbers", () => {
  for (const { path, listing } of all.filter(isWholeFile)) {
    const real = realLines(path, listing);
    if (!real) continue;
    const shown = listing.querySelectorAll(".line").map((line) => [numberOf(line), line.text]);
    const expected = real.map((text, i) => [i + 1, text])
      .filter(([, text]) => text.trim().search(MARKER) !== 0);
    const filled = (lines) => lines.filter(([, text]) => text.trim());
    assert.deepEqual(filled(shown), filled(expected), path);
  }
});

Deno.test("no listing or exercise shows a comment that is meant for a tool", () => {
  for (const { path, listing } of all.filter((one) => !isWholeFile(one))) {
    assert.doesNotMatch(listing.querySelector("pre").text, MARKER, path);
  }
});

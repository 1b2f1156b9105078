// What search finds in the built site, and the glossary that it leans on.
import { deepStrictEqual, equal, ok } from "node:assert/strict";
import { join } from "node:path";
import { parse } from "node-html-parser";
import { readSource } from "../../site/build/course-files.ts";
import { GLOSSARY } from "../../site/build/glossary.ts";
import { createFinder } from "../../site/client/search/finder.ts";
import { SECTIONS_FILE } from "../../site/client/search/sections.ts";
import { termsOf } from "../../site/client/search/words.ts";
import { builtSite } from "../browser/built-site.ts";
import { QUERIES } from "./search-queries.ts";

const site = await builtSite();
const read = (path) => Deno.readTextFileSync(join(site, path));
const sections = JSON.parse(read(SECTIONS_FILE));
const glossary = sections.filter(({ kind }) => kind === "Glossary");
const find = createFinder(sections);
const marks = (pieces) => pieces.filter((_, i) => i % 2 === 1);

Deno.test("each query reaches the section that explains it first", () => {
  const wrong = Object.entries(QUERIES).flatMap(([url, queries]) =>
    queries.map((query) => ({ query, url, found: find(query)[0]?.section.url }))
  ).filter(({ url, found }) => url !== found);
  deepStrictEqual(wrong, []);
});

Deno.test("a result says its kind, and marks the words as the text has them", () => {
  const first = (query) => find(query)[0];
  const queries = ["stencil", "mul", "halo is lopsided", "exercise 7.4", "depthClearValue"];
  deepStrictEqual(
    queries.map((query) => first(query).kind),
    ["Explanation", "Porting", "Common bug", "Exercise", "Listing"],
  );
  deepStrictEqual(marks(first("draw auto").excerpt), ["DrawAuto"]);
  deepStrictEqual(marks(first("row ptich").excerpt), ["row pitch", "RowPitch"]);
  deepStrictEqual(marks(first("MSAA").heading), ["Multisampling"]);
});

Deno.test("an entry's synonyms and related words are its names, and no part of its meaning", () => {
  const { names, text } = glossary.find(({ heading }) => heading === "Multisampling");
  deepStrictEqual(names, ["Multisampling", "MSAA", "anti-aliasing"]);
  deepStrictEqual(text.slice(1), ["Also: MSAA", "Related: anti-aliasing"]);
  deepStrictEqual(glossary.filter(({ text }) => /Also:|Related:/.test(text[0])), []);
});

Deno.test("nonsense finds nothing", () => {
  for (const query of ["", " ", "( [ \\", "zzqq", "stencil zzqq", "constructor__proto__zz"]) {
    deepStrictEqual(find(query), [], query);
  }
});

Deno.test("each term of the glossary has its own anchor and result, after its explanation", () => {
  const anchors = parse(read("glossary/index.html")).querySelectorAll("dt").map(({ id }) => id);
  equal(anchors.length, readSource(GLOSSARY).match(/^\*\*/gm).length);
  deepStrictEqual(
    glossary.map(({ url }) => url),
    [...new Set(anchors)].map((id) => `glossary/#${id}`),
  );
  const wrong = glossary.flatMap(({ url, names, explainedAt }) =>
    names.filter((name) => {
      const urls = find(name).map(({ section }) => section.url);
      return !urls.slice(0, Math.max(0, urls.indexOf(url))).includes(explainedAt);
    })
  );
  deepStrictEqual(wrong, []);
});

Deno.test("a porter's word is in the section that it links to", () => {
  const names = parse(read("glossary/index.html")).querySelectorAll("dt code").map((c) => c.text);
  ok(names.includes("cbuffer"));
  const absent = names.filter((name) => {
    const { explainedAt } = glossary.find(({ heading }) => heading === name);
    const { heading, text, code } = sections.find(({ url }) => url === explainedAt);
    const spelling = termsOf(name).join("");
    return !termsOf([heading, ...text, ...code].join(" ")).join("").includes(spelling);
  });
  deepStrictEqual(absent, []);
});

Deno.test("no hint or solution is in the index", () => {
  const exercises = sections.filter(({ url }) => url.includes("#exercise-"));
  ok(exercises.length >= 35);
  for (const [path, indexed] of Map.groupBy(exercises, ({ url }) => url.split("#")[0])) {
    const page = parse(read(`${path}index.html`), { blockTextElements: {} });
    const squash = (texts) => ` ${texts.flatMap(termsOf).join(" ")} `;
    const textsOf = (selector) => page.querySelectorAll(selector).map(({ text }) => text);
    const tasks = squash(textsOf(".exercise header, .exercise-task"));
    const secrets = textsOf(".exercise-hint p, .exercise-solution p, .exercise-solution .line")
      .map((text) => squash([text])).filter((text) => text.length > 30 && !tasks.includes(text));
    ok(secrets.length > indexed.length);
    const found = squash(indexed.flatMap(({ text, code }) => [...text, ...code]));
    deepStrictEqual(secrets.filter((secret) => found.includes(secret)), []);
  }
});

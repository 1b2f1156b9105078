// The document around a page: its order among the others, and its quotes.
import assert from "node:assert/strict";
import { parse } from "node-html-parser";
import { frontPage } from "../../site/build/front-page.ts";
import { renderPage } from "../../site/build/page.ts";
import { arrange } from "../../site/build/reading-order.ts";

const ORDER = [
  "before-you-start",
  "foundations",
  "the-host",
  "01-a",
  "02-b",
  "hlsl-to-wgsl",
  "direct3d-to-webgpu",
  "playground",
  "glossary",
  "where-next",
  "another",
];

const entry = (name) => ({ path: `${name}/`, title: name, summary: "" });
const download = (name) => ({ path: `downloads/${name}`, name, bytes: 1 });
const isChapter = (name) => /^\d/.test(name);
const site = arrange(
  ORDER.filter(isChapter).map(entry),
  ORDER.filter((name) => !isChapter(name)).sort().map(entry),
  { course: download("course.zip"), library: download("library.tgz") },
);
const render = (name, more = {}) =>
  renderPage({ entry: entry(name), root: "../", body: "", outline: [], ...more }, site);
const linksIn = (html) =>
  [...html.matchAll(/<a href="(?:\.\.\/)?([\w-]+)\/"/g)].map(([, name]) => name);

Deno.test("previous and next walk the course in reading order", () => {
  for (const [i, name] of ORDER.entries()) {
    const link = (rel) => render(name).match(`href="\\.\\./([^"]+)/" rel="${rel}"`)?.[1];
    assert.deepEqual([link("prev"), link("next")], [ORDER[i - 1], ORDER[i + 1]]);
  }
});

Deno.test("the contents and the front page lead to every page", () => {
  assert.deepEqual(linksIn(render("01-a").match(/<nav id.*?<\/nav>/s)[0]), ORDER);
  assert.deepEqual(new Set(linksIn(frontPage(site).body)), new Set(ORDER));
});

Deno.test("the front page says who it is for first, links every card and offers both files", () => {
  const all = (selector) => parse(frontPage(site).body).querySelectorAll(selector);
  assert.equal(all("h2")[0].text, "Who it is for");
  assert.deepEqual(all(".card").map((card) => card.querySelectorAll("a").length), [1, 1, 1, 1, 1]);
  assert.deepEqual(
    all(".downloads [download]").map(({ attributes }) => attributes.href),
    ["downloads/course.zip", "downloads/library.tgz"],
  );
});

Deno.test("a page's sections follow its own link, or the rest if it has none", () => {
  const outline = [{ id: "seam", text: "Seam", depth: 2 }];
  assert.match(render("01-a", { outline }), /\.\.\/01-a\/.*#seam.*\.\.\/02-b\//s);
  assert.match(render("source", { outline }), /\.\.\/another\/.*On this page.*#seam/s);
});

Deno.test("quotes curl in prose, and nowhere else", () => {
  const prose = "<p>&quot;It&#39;s <code>a</code>&#39;s&quot; --out</p>";
  assert.ok(
    render("01-a", { body: prose })
      .includes("<p>&#8220;It&#8217;s <code>a</code>&#8217;s&#8221; --out</p>"),
  );
  for (
    const body of [
      `<pre><code>f("a", 'b')</code></pre>`,
      "<math><mo>'</mo></math>",
      '<svg><style>text { font-family: "A B" }</style></svg>',
      '<img alt="A &quot;red&quot; one">',
    ]
  ) assert.ok(render("01-a", { body }).includes(body), body);
  assert.match(render("01-a"), /getItem\("missing-stages:theme"\)/);
});

// Lessons in, HTML or a list of mistakes out. Nothing here needs a GPU.
import assert from "node:assert/strict";
import { basename, dirname, join } from "node:path";
import { ROOT } from "../../shared/course/catalog.ts";
import { Links } from "../../site/build/links.ts";
import { renderPages } from "../../site/build/pages.ts";
import { Stills } from "../../site/build/stills.ts";

const chapter = {
  summary: "A summary.",
  description: 'A "red" <square>.',
  time: 2,
  maxTime: 10,
  benchmarks: [{ name: "small", set: "" }, { name: "large", set: "size=3" }],
  params: {
    size: { kind: "slider", default: 1, min: 0, max: 3, step: 1 },
    wire: { kind: "switch", default: false },
  },
};

const FILES = {
  "a.hlsl":
    "struct V { float2 p : P; };\n// #region twice\nV twice(V v) { v.p *= 2; return v; }\n" +
    "// #endregion\n[maxvertexcount(1)]\n" +
    "void GS(point V v[1], inout PointStream<V> s) { s.Append(twice(v[0])); }\n",
  "a.wgsl": "fn f() {\n  // #region outer\n  let a = 1 < 2;\n  // #region inner\n  let b = 2;\n" +
    "  // #endregion\n  let c = 3;\n  // #endregion\n}\n// #region open\n",
  "notes.md": "# Notes\n\n## The seam\n\nSee [the code](a.wgsl).\n",
  "wide.svg": '<svg viewBox="0 0 720 9" data-phone-viewBox="0 0 600 9">' +
    '<marker id="m"/><text x="1" data-phone-x="2" font-size="14" marker-end="url(#m)"/></svg>',
  "broken.svg": '<svg data-phone-x="2"><g></svg>',
  "figure.svg": '<?xml version="1.0"?>\n<svg viewBox="0 0 1 1"><path/></svg>\n',
};

/** Renders a lesson beside FILES. Its folder has another name on each run, so that reads as DIR. */
function render(markdown, save = (text) => text) {
  Deno.mkdirSync(join(ROOT, "out"), { recursive: true });
  const folder = Deno.makeTempDirSync({ dir: join(ROOT, "out") });
  const name = `${basename(dirname(folder))}/${basename(folder)}`;
  try {
    for (const [file, text] of Object.entries({ ...FILES, "lesson.md": markdown })) {
      Deno.writeTextFileSync(join(folder, file), save(text));
    }
    const loaded = { id: "99-test", chapter, shaders: {} };
    const links = new Links([{ file: `${name}/lesson.md`, path: "99-test/", loaded }]);
    const pages = [...renderPages(links, new Stills()).values()];
    return JSON.parse(JSON.stringify(pages).replaceAll(name, "out/DIR"));
  } catch (error) {
    throw new Error(error.message.replaceAll(name, "DIR"));
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

const fence = (kind, ...lines) => ["```" + kind, ...lines, "```"].join("\n");
const body = (markdown) => render(`# Title\n\n${markdown}\n`)[0].body;
const codeIn = (html) =>
  [...html.matchAll(/<pre.*?<\/pre>/gs)].map(([pre]) => pre.replace(/<.*?>/g, ""));

Deno.test("a listing is its region, without markers or indentation", () => {
  const html = body(fence("listing", "a.wgsl#outer", "a.wgsl#inner"));
  assert.deepEqual(codeIn(html), ["let a = 1 &lt; 2;\nlet b = 2;\nlet c = 3;", "let b = 2;"]);
  assert.match(html, /data-count="2".*data-language="wgsl"><figcaption><a .*?#L3-L7".*?>a\.wgsl</);
});

Deno.test("plain code is highlighted, and its dollars are not formulas", () => {
  const html = body(fence("ts", "const a = `$x$`;"));
  assert.match(html, /<span class="k">const</);
  assert.doesNotMatch(html + body("`$x$` costs $5 or $6."), /<math/);
});

Deno.test("formulas are typeset", () => {
  assert.match(body("So $a_1 *b* c_2$."), /<math><mrow><msub><mi>a<\/mi><mn>1/);
  assert.match(body("So\n$$\n\\frac{a}{b}\n$$\nand"), /"formula"><math display="block".*<mfrac>/);
});

Deno.test("a formula keeps its punctuation, a quantity its unit, and code its hyphens", () => {
  assert.match(
    body("So ($a = b$), then"),
    /So <span class="unbroken">\(<math>.*<\/math>\),<\/span> /,
  );
  assert.match(body("Direct3D 12 has cos θ"), /Direct3D\u00A012 has cos\u00A0θ/);
  assert.match(body("At 960 × 540 in 2 ms, 3 sides"), /960\u00A0×\u00A0540 in 2\u00A0ms, 3 sides/);
  assert.match(body("Chapter 1 has a step or 2"), /Chapter\u00A01 has a step or 2/);
  assert.match(body("```wgsl\nx1e - 1e-6\n```"), /x1e <span class="k">-<.*"n">1e-6</);
  assert.match(body("So 1 − n · a + 2 is"), /So 1\u00A0−\u00A0n\u00A0·\u00A0a\u00A0\+\u00A02 is/);
  assert.match(
    body("`build --out`"),
    /"phrase">build <span class="unbroken">--out<\/span><\/code>/,
  );
  assert.match(body("`deno task chapter 6 --model FILE`"), /<code>deno task/);
});

Deno.test("equations part at a qquad, unless it is inside something", () => {
  const count = (tex) => body(`$$${tex}$$`).match(/<math/g).length;
  assert.equal(count(String.raw`a = \{ \qquad b \rightarrow c \qquad d`), 3);
  assert.equal(count(String.raw`\frac{a \qquad b}{c} \left( d \qquad e \right)`), 1);
  assert.equal(count(String.raw`\begin{matrix} a \qquad b \end{matrix} \qquad c`), 2);
});

Deno.test("a table too wide for a phone is marked, and its cells know their headings", () => {
  const table = (cell) => body(`| A | \`"B"\` | C |\n| - | -: | - |\n| a | b | ${cell} |`);
  assert.match(table("c"), /<td align="right" data-label="&quot;B&quot;">b</);
  assert.doesNotMatch(table("a few short words"), /data-wide/);
  assert.match(table("D3D12_GRAPHICS_PIPELINE_STATE_DESC_FLAGS"), /data-wide/);
  assert.match(table("word ".repeat(20)), /data-wide/);
  const pairs = body(`| A | B |\n| - | - |\n| a | ${"word ".repeat(20)} |`);
  assert.match(pairs, /data-wide/);
  assert.doesNotMatch(pairs, /data-label/);
});

Deno.test("a demo carries its settings, and each view has its own still", () => {
  const demos = [fence("demo", "set: size=2", "time: 1.5", "caption: **Big**"), fence("demo")];
  const html = body(demos.join("\n\n"));
  assert.match(html, /data-set="size=2" data-controls="size,wire" data-time="1.5"/);
  assert.match(html, /alt="A &quot;red&quot; &lt;square&gt;\."/);
  assert.match(html, /<figcaption><strong>Big/);
  assert.equal(new Set(html.match(/\.\.\/assets\/stills\/[^"]+/g)).size, 2);
});

Deno.test("a benchmark with no record says so", () => {
  assert.equal(body(fence("measured")).match(/not measured yet/g).length, 2);
  assert.doesNotMatch(body(fence("measured", "large")), /small/);
});

Deno.test("headings make the outline, and text stays text", () => {
  const [page] = render("# T\n\n## A `<b>` & c\n\n## Same\n\n## Same\n\nAn array<f32> <script>\n");
  assert.deepEqual(page.outline.map(({ id }) => id), ["a-b--c", "same", "same-1"]);
  assert.equal(page.outline[0].text, "A <b> & c");
  assert.match(page.body, /An array&lt;f32&gt; &lt;script&gt;/);
  assert.match(body("Press <kbd>a<b/c</kbd>"), /<kbd>a&lt;b\/c<\/kbd>/);
});

Deno.test("a figure is put into the page", () => {
  assert.match(
    body('![A dot](figure.svg "At $x$")'),
    /<figure class="figure"><span [^>]*role="img" aria-label="A dot"><svg [^>]*viewBox.*<figcaption>At .*<math/,
  );
});

Deno.test("a figure's data-phone- attributes make a second layout, with ids of its own", () => {
  const [wide, phone] = body("![A](wide.svg)").match(/<svg.*?<\/svg>/g);
  assert.match(wide, /width="720".*"0 0 720 9"><marker id="m"\/><text x="1" font-size="14"/);
  assert.match(phone, /width="600".*"0 0 600 9".*id="m-phone".* x="2" font-size="14".*#m-phone/);
});

Deno.test("a linked file becomes a page, and so do the files that it links to", () => {
  const [lesson, notes, code] = render("# T\n\n[Notes](notes.md#the-seam)\n");
  const follow = ({ entry, body }) =>
    new URL(body.match(/<a href="(.*?)"/)[1], `http://site/base/${entry.path}`).href;
  assert.equal(follow(lesson), `http://site/base/${notes.entry.path}#the-seam`);
  assert.equal(follow(notes), `http://site/base/${code.entry.path}`);
  assert.match(codeIn(code.body)[0], /^fn f\(\)/);
});

Deno.test("a byte-order mark and CRLF change nothing", () => {
  const lesson = `# T\n\n${fence("listing", "a.wgsl#outer")}\n\n$$x$$\n\n![A](figure.svg)\n`;
  assert.deepEqual(
    render(lesson, (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`),
    render(lesson),
  );
});

// What is wrong, the Markdown (from line 3), the line at fault, and the message.
const MISTAKES = [
  ["a missing file", fence("listing", "a.wgsl", "", "b.wgsl"), 6, /no file DIR\/b\.wgsl/],
  ["a missing region", fence("listing", "a.wgsl#nope"), 4, /"nope".*outer, inner, open/],
  ["an open region", fence("listing", "a.wgsl#open"), 4, /a\.wgsl:10 has no #endregion/],
  ["an empty listing", fence("listing"), 3, /one or two lines/],
  ["a misspelt block", fence("listng", "a.wgsl"), 3, /no language "listng"/],
  ["a value out of range", fence("demo", "time: 1", "set: size=9"), 5, /from 0 to 3/],
  ["an unknown control", fence("demo", "controls: size, big"), 4, /"big".*size, wire/],
  ["a late time", fence("demo", "time: 11"), 4, /from 0 to 10/],
  ["an unknown field", fence("demo", "sett: size=1"), 4, /"set:"/],
  ["a link in a caption", fence("demo", "time: 1", "caption: [a](b.md)"), 5, /no file/],
  ["an unknown benchmark", fence("measured", "huge"), 4, /"huge".*small; large/],
  ["a link also quoted", "`[a](b.md)`\nand\n[a](b.md)", 5, /no file DIR\/b\.md/],
  ["a link in a list", "- one\n  > two\n  > [a](b.md)", 5, /no file/],
  ["a link in a table", "| a |\n| - |\n| b |\n| [a](b.md) |", 6, /no file/],
  ["a link out of the course", "[a](../../../a.md)", 3, /outside the course/],
  ["a script as a link", "[a](javascript:alert)", 3, /neither a path nor/],
  ["an anchor here", "[a](#nope)", 3, /no heading #nope.*#title/],
  ["an anchor elsewhere", "\n[a](notes.md#seam)", 4, /#the-seam/],
  ["a remote picture", "![a](https://example.com/a.png)", 3, /nothing from elsewhere/],
  ["a broken figure", "![a](broken.svg)", 3, /broken\.svg is not well-formed/],
  ["a bad formula", "One\ntwo $\\nope$.", 4, /\\nope/],
  ["a bad display formula", "One\n\n$$\\frac{a$$", 5, /cannot be typeset/],
  ["an open display formula", "$$a + b\n\nText", 3, /closing \$\$/],
];

for (const [what, markdown, line, message] of MISTAKES) {
  Deno.test(`${what} fails with file and line`, () => {
    assert.throws(() => body(markdown), (error) => {
      assert.match(error.message, new RegExp(`^DIR/lesson\\.md:${line}: [^\\n]*$`));
      assert.match(error.message, message);
      return true;
    });
  });
}

Deno.test("one build reports every mistake", () => {
  assert.throws(() => render("[a](b.md)\n\n$\\nope$\n"), /:1: .*b\.md.*\n.*:3: .*\n.*# Title/);
});

Deno.test("a ported block shows one declaration of the translation, or names what is missing", () => {
  const ported = (name) => body(fence("ported", "hlsl: a.hlsl#twice", `wgsl: ${name}`));
  const text = ported("twice").replace(/<.*?>/g, "");
  assert.match(text, /V twice\(V v\)[^]*fn twice\([^]*return v;\n}\s*$/);
  assert.doesNotMatch(text, /geometry|region/);
  assert.throws(() => ported("thrice"), /lesson\.md:3: .*no function or struct named thrice/);
});

Deno.test("a page's summary is its comment, which is not shown, or else its first paragraph", () => {
  const [, plain] = render("# Lesson\n\n[Notes](notes.md)\n");
  assert.equal(plain.entry.summary, "See the code.");
  const stated = (text) => text.replace("# Notes\n", "# Notes\n\n<!-- summary: On\nseams. -->\n");
  const [, page] = render("# Lesson\n\n[Notes](notes.md)\n", stated);
  assert.equal(page.entry.summary, "On seams.");
  assert.doesNotMatch(page.body, /seams/);
});

// Steps, listings at a step, and lessons of two pages, as the build writes them.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { parse } from "node-html-parser";
import { ROOT } from "../../shared/course/catalog.ts";
import { projectFiles, readFromScratch } from "../../shared/course/from-scratch.ts";
import { filesAt } from "../../shared/from-scratch/steps.ts";
import { stopBundler } from "../../site/build/bundle.ts";
import { listingAt } from "../../site/build/from-scratch.ts";
import { Links } from "../../site/build/links.ts";
import { renderPage } from "../../site/build/page.ts";
import { renderPages } from "../../site/build/pages.ts";
import { arrange } from "../../site/build/reading-order.ts";
import { sectionsOf } from "../../site/build/search-index.ts";
import { Stills } from "../../site/build/stills.ts";

const FIXTURE = "tests/from-scratch/fixture";
const program = readFromScratch(`${FIXTURE}/from-scratch`);
const loaded = { id: "99-test", chapter: { params: {}, summary: "" }, shaders: {} };

/** Renders `files`, beside a copy of the fixture. Their folder reads as DIR in an error. */
function render(files = {}, stills = new Stills()) {
  Deno.mkdirSync(join(ROOT, "out"), { recursive: true });
  const path = Deno.makeTempDirSync({ dir: join(ROOT, "out") });
  const folder = `out/${basename(path)}`;
  try {
    cpSync(join(ROOT, FIXTURE), path, { recursive: true });
    for (const [name, text] of Object.entries({ "other.md": "# Other", ...files })) {
      Deno.writeTextFileSync(join(path, name), text);
    }
    const links = new Links([
      { file: `${folder}/other.md`, path: "other/" },
      ...files["other.md"] && !files["lesson.md"]
        ? []
        : [{ file: `${folder}/lesson.md`, path: "99-test/", loaded }],
    ]);
    return { pages: renderPages(links, stills), links, folder };
  } catch (error) {
    throw new Error(error.message.replaceAll(folder, "DIR"));
  } finally {
    Deno.removeSync(path, { recursive: true });
  }
}

const fence = (kind, ...lines) => ["```" + kind, ...lines, "```"].join("\n");
const dom = ({ body }) => parse(body, { blockTextElements: {} });
const shown = (markdown) => dom(render({ "other.md": `# T\n\n${markdown}\n` }).pages.get("other/"));
const texts = (root, selector) => root.querySelectorAll(selector).map(({ text }) => text);
const follow = ({ entry }, link) =>
  new URL(link.getAttribute("href"), `http://site/${entry.path}`).href.slice("http://site/".length);
const linkIn = (page, text) =>
  follow(page, dom(page).querySelectorAll("a").find((link) => link.text === text));

const { pages, links, folder } = render();
const [first, second] = [pages.get("99-test/"), pages.get("99-test/2/")];

Deno.test("step 1 shows whole files, and a later one its changes under their line numbers", () => {
  const [one, two] = dom(first).querySelectorAll(".step");
  assert.deepEqual(texts(one, "pre"), Object.values(filesAt(program, 1)).map((t) => t.trimEnd()));
  assert.deepEqual([one, two].map((s) => s.querySelector("details").hasAttribute("open")), [
    false,
    true,
  ]);
  assert.deepEqual(texts(two, ".eyebrow, .listing figcaption"), ["Step 2 of 3", "main.ts"]);

  const [before, after] = [1, 2].map((step) => filesAt(program, step)["main.ts"].split("\n"));
  const lines = two.querySelectorAll("[data-line]");
  for (const line of lines) assert.equal(line.text, after[line.getAttribute("data-line") - 1]);
  const added = two.querySelectorAll("ins").map((line) => line.getAttribute("data-line") - 1);
  assert.deepEqual(after.filter((_, i) => !added.includes(i)), before);
  assert.deepEqual([lines.length - added.length, texts(two, ".gap").length], [18, 2]);
});

Deno.test("a property that a later step replaces is coloured like those around it", () => {
  const normals = readFromScratch("chapters/03-normal-drawing/from-scratch");
  const [early, late] = [2, 3].map((step) =>
    listingAt(normals, "main.ts", "line-pipeline", step).lines
      .find(({ html }) => html.includes("topology")).html
  );
  assert.equal(early, late.replace("triangle-strip", "line-list"));
});

Deno.test("a replaced line is struck out in the step that replaces it", () => {
  assert.deepEqual(texts(dom(first), "del"), []);
  assert.deepEqual(texts(dom(second), "del"), ["  return vec4f(0.5 * in.normal + 0.5, 1);"]);
});

Deno.test("a step links to its whole program, the shared files and its project", () => {
  const whole = pages.get(linkIn(second, "The whole program"));
  assert.deepEqual(
    texts(dom(whole), "pre").map((t) => `${t}\n`),
    Object.values(filesAt(program, 3)),
  );
  assert.match(dom(pages.get(linkIn(second, "screen.ts"))).text, /export async function run/);
  assert.match(dom(pages.get(linkIn(second, "meshes.ts"))).text, /export function knot/);

  const zip = links.attachments.get(linkIn(first, "Download the project"));
  const top = `${basename(folder)}-step-1`;
  assert.deepEqual(
    Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, strFromU8(bytes)]),
    Object.entries(projectFiles(program, 1)).map(([name, text]) => [`${top}/${name}`, text]),
  );
  // The time and date of its first entry: noon on 1 January 2026, whenever it is built.
  assert.deepEqual([...zip.subarray(10, 14)], [0, 12 << 3, 1 << 5 | 1, (2026 - 1980) << 1]);
});

Deno.test("a listing at a step marks the new lines, unless all are new", () => {
  const at = (reference) => shown(fence("listing", `from-scratch/${reference}`));
  assert.match(texts(at("main.ts#pipeline@2"), "ins").join("\n"), /^ {2}depthStencil: .*\},$/);
  assert.doesNotMatch(at("main.ts#pipeline@1").text, /depthStencil/);
  assert.match(at("knot.wgsl@2").text, /struct Varyings[^]* {2}return vec4f\(0\.5/);
  for (const unmarked of ["main.ts#depth@2", "main.ts#pipeline@3", "knot.wgsl#shade"]) {
    assert.deepEqual(texts(at(unmarked), "ins, del"), []);
  }
});

Deno.test("with no step, a listing and a linked file are the last step", () => {
  const last = filesAt(program, 3);
  assert.equal(
    `${texts(shown(fence("listing", "from-scratch/knot.wgsl")), "pre")}\n`,
    last["knot.wgsl"],
  );
  const { pages } = render({ "other.md": "# T\n\n[main](from-scratch/main.ts)" });
  const source = pages.get(linkIn(pages.get("other/"), "main"));
  assert.equal(`${texts(dom(source), "pre")}\n`, last["main.ts"]);
});

Deno.test("search finds a step's caption, and each line of its program once", () => {
  const found = JSON.stringify([first, second].flatMap(sectionsOf));
  for (const text of ["knot(96, 12)", "depthClearValue", "0.5 * in.normal", "One dot product"]) {
    assert.equal(found.split(text).length - 1, 1, text);
  }
  assert.doesNotMatch(found, /Download|Step \d of/);
});

const step = (...lines) => fence("step", ...lines);
const MISTAKES = [
  [step("caption: A"), /other.md:3: A step needs "step:"/],
  [step("step: 4"), /other.md:4: There is no step "4"; choose from 1 to 3/],
  [step("step: 1", "changes: shut"), /other.md:5: changes must be "open" or "folded"/],
  [step("step: 1", "program: none"), /other.md:3: There is no program DIR\/none\/main.ts/],
  [fence("listing", "from-scratch/main.ts#depth@1"), /other.md:4: .* no lines at step 1/],
  [fence("listing", "from-scratch/main.ts@0"), /other.md:4: There is no step "0"/],
  [fence("listing", "lesson.md@1"), /other.md:4: DIR\/lesson.md has no steps/],
];

Deno.test("a mistake in a step or its listing fails with file and line", () => {
  for (const [markdown, message] of MISTAKES) assert.throws(() => shown(markdown), message);
});

Deno.test("a step that does not draw fails with its block's line and its own", async () => {
  const drawn = (from, to) => {
    const stills = new Stills();
    const main = program.files["main.ts"].replace(from, to);
    render({ "other.md": `# T\n\n${step("step: 1")}`, "from-scratch/main.ts": main }, stills);
    return stills.render();
  };
  const line = program.files["main.ts"].split("\n").indexOf("  pass.end();") + 1;
  const places = `other.md:3: This step cannot be drawn.\n.*/main.ts:${line}:3: TypeError`;
  await assert.rejects(drawn("pass.end()", "pass.stop()"), new RegExp(places));
  await assert.rejects(drawn("device.queue.submit", ""), /other.md:3: .*\n.*screen blank/);
  await stopBundler();
});

Deno.test("a second title starts a second page, and every link reaches the right one", () => {
  const { pages } = render({
    "lesson.md": "# A\n\n[on](#same-1) [here](#same)\n\n## Same\n\n" +
      "# B\n\n## Same\n\n[back](#same) [here](#same-1) [out](other.md)\n",
    "other.md": "# O\n\n[1](lesson.md#same) [2](lesson.md#same-1) [B](lesson.md#b) [A](lesson.md)",
  });
  const targets = (path) =>
    dom(pages.get(path)).querySelectorAll("p a").map((link) => follow(pages.get(path), link));
  assert.deepEqual(targets("99-test/"), ["99-test/2/#same-1", "99-test/#same"]);
  assert.deepEqual(targets("99-test/2/"), ["99-test/#same", "99-test/2/#same-1", "other/"]);
  assert.deepEqual(targets("other/"), [
    "99-test/#same",
    "99-test/2/#same-1",
    "99-test/2/#b",
    "99-test/",
  ]);
  assert.throws(() => render({ "lesson.md": "# A\n\n# B\n\n# C\n" }), /lesson.md:5: .*two pages/);
});

Deno.test("the contents, previous and next, search and the chapter's script follow", () => {
  const site = arrange([first.entry, { path: "100-next/", title: "Next" }], []);
  const around = (page, selector) =>
    parse(renderPage(page, site)).querySelectorAll(selector).map((link) => follow(page, link));
  assert.deepEqual(around(first, ".neighbours a"), ["99-test/2/"]);
  assert.deepEqual(around(second, ".neighbours a"), ["99-test/", "100-next/"]);
  assert.deepEqual(around(second, ".contents a"), [
    "99-test/",
    "99-test/2/",
    "99-test/2/#the-light",
    "100-next/",
  ]);
  assert.deepEqual(sectionsOf(second).map(({ url }) => url), [
    "99-test/2/",
    "99-test/2/#the-light",
  ]);
  assert.match(second.body, /src="\.\.\/\.\.\/assets\/99-test\.js"/);
});

Deno.test("a step shows every line of its files, a wrapped import among them", () => {
  const scene = "site/pages/foundations/scene";
  const block = shown(fence("step", "step: 1", `program: ../../${scene}`));
  const files = Object.values(filesAt(readFromScratch(scene), 1));
  assert.match(files[0], /^import \{ device, .*screen\.ts";$/m);
  assert.deepEqual(texts(block, "pre"), files.map((text) => text.trimEnd()));
});

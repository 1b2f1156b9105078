// The primitive inspector, against the command line and in the lessons.
import { deepStrictEqual, equal, match, notEqual, ok } from "node:assert/strict";
import { join } from "node:path";
import { findChapter, ROOT } from "../../shared/course/catalog.ts";
import { assertClose } from "../../shared/testing/assert.ts";
import { LONG } from "../../shared/testing/long.ts";
import { MESHES } from "../../site/playground/meshes.ts";
import { inScratch, jsonOf, task } from "../commands/task.ts";
import { findings } from "./axe.ts";
import { openLesson, scrollPictureOff, settle } from "./demos.ts";
import { browserTest, withoutDemoPictures } from "./harness.ts";
import { inspected, inspectSketch, openInspector, shownVertices, SKETCH } from "./inspector.ts";
import { openEditor, type } from "./live-editor.ts";

withoutDemoPictures();

const cube = MESHES.cube();
const CORNERS = Array.from(cube.indices, (i) => [...cube.vertices.slice(8 * i, 8 * i + 6)]);

/** What `deno task geometry` stores for the cube. */
function storedByCommand(code) {
  const vertexLayout = ["position", "normal"].map((name) => ({ name, type: "f32", components: 3 }));
  const { inputTopology, outputTopology, maxVertices } = SKETCH;
  const job = { inputTopology, outputTopology, maxVertices, vertexLayout, vertices: CORNERS };
  return inScratch({ "a.wgsl": code, "a.json": JSON.stringify(job) }, async (cwd) => {
    return jsonOf(await task(["geometry", "a.wgsl", "a.json", "--json"], { cwd })).output;
  });
}

const assertSame = (shown, wanted) => assertClose(shown.flat(), wanted.flat(), 1e-6, "the values");

const primitiveBox = (figure) => figure.getByRole("spinbutton", { name: "Primitive" });
const narration = (figure) => figure.locator(".inspector-narration").innerText();

/** Every slot that the inspector shows must hold what the command stored there. */
async function assertMatches(figure, stored, primitive) {
  await primitiveBox(figure).fill(String(primitive));
  await primitiveBox(figure).press("Enter");
  await inspected(figure);
  assertSame(await shownVertices(figure, "VertexIn"), CORNERS.slice(3 * primitive).slice(0, 3));
  const emitted = await shownVertices(figure, "VertexOut");
  const held = await figure.locator(".inspector-slots b").allInnerTexts();
  const first = 6 * primitive;
  const addresses = await figure.locator(".inspector-slots small").allInnerTexts();
  deepStrictEqual(addresses, [`slot ${first}`, `${first + 3}`]);
  assertSame(held.map((emit) => emitted[emit]), stored.slice(first, first + 6));
}

browserTest("the inspector follows an invocation in the playground", async (tab, t) => {
  const { page } = tab;
  const figure = await inspectSketch(tab);
  const canvas = figure.locator(".demo-canvas");

  await t.step("its values and slots are those of `deno task geometry`", async () => {
    const stored = await storedByCommand(SKETCH.code);
    for (const primitive of [0, 7, 11]) await assertMatches(figure, stored, primitive);
  });

  await t.step("dropped vertices are marked, each with its reason", async () => {
    deepStrictEqual(await figure.locator("tr.dropped th").allInnerTexts(), [
      "emit 4 left over",
      "emit 5 left over",
      "emit 6 over max",
    ]);
    const struck = await figure.locator(".inspector-out .dropped text").allTextContents();
    deepStrictEqual(struck, ["4", "5", "6"]);
    match(
      await narration(figure),
      /^7 emits made 2 triangles\. 2 vertices were left .* limit of 6/,
    );
  });

  await t.step("a click picks the face that is under it, and a miss says so", async () => {
    const normalAt = async (x, y) => {
      await canvas.click({ position: { x, y } });
      await inspected(figure);
      return (await shownVertices(figure, "VertexIn"))[0].slice(3).map((n) => Math.round(n) + 0);
    };
    deepStrictEqual(await normalAt(140, 135), [0, 0, 1]);
    equal(await figure.locator(".inspector-in [data-winding=ccw]").count(), 1);
    equal(await figure.locator(".inspector-overlay .emitted").count(), 2);
    deepStrictEqual(await normalAt(160, 72), [0, 1, 0]);
    deepStrictEqual(await normalAt(8, 8), [0, 1, 0]);
    await figure.getByText("The stage emitted nothing there.").waitFor();
  });

  await t.step("the keyboard steps through primitives and calls", async () => {
    await primitiveBox(figure).fill("11");
    await primitiveBox(figure).press("Enter");
    await inspected(figure);
    await figure.getByRole("button", { name: "Next primitive" }).press("Enter");
    await inspected(figure);
    equal(await primitiveBox(figure).inputValue(), "0");

    const slider = figure.getByRole("slider", { name: "Step" });
    await slider.press("Home");
    const [triangles, said] = [[], []];
    for (let call = 1; call <= 8; call++) {
      await slider.press("ArrowRight");
      triangles.push(await figure.locator(".inspector-out g:not(.pending) > .face").count());
      said.push(await narration(figure));
      const line = SKETCH.code.split("\n")[5 + call].trim();
      equal(await figure.locator(".inspector-source code").innerText(), line);
    }
    deepStrictEqual(triangles, [0, 0, 1, 2, 2, 2, 2, 2]);
    match(said[3], /completes the triangle 1, 3, 2, stored in slots 3 to 5\. Two corners are swap/);
    match(said[4], /new strip/);
    match(said[7], /^Vertex 6 is dropped/);
  });

  await t.step("axe finds nothing, with rows that are to come or dropped", async () => {
    for (const [step, row] of [["7", ".future"], ["8", ".current.dropped"]]) {
      await figure.getByRole("slider", { name: "Step" }).fill(step);
      ok(await figure.locator(`tr${row}`).count() > 0, `step ${step} has a ${row} row`);
      deepStrictEqual(await findings(page, ".demo"), []);
    }
  });

  await t.step("an edit changes the values", async () => {
    const before = (await shownVertices(figure, "VertexOut"))[3];
    const code = SKETCH.code.replace("0.125", "0.75");
    await page.locator(".cm-content").press("ControlOrMeta+a");
    await page.keyboard.insertText(code);
    await page.locator(".playground[data-state=running]").waitFor();
    await assertMatches(figure, await storedByCommand(code), 0);
    notEqual(String((await shownVertices(figure, "VertexOut"))[3]), String(before));
  });

  await t.step("an emit in a helper function is shown with the line that called it", async () => {
    const loop = "for (var i = 0; i < 1; i++) { mark(v[i].position); }";
    const code = SKETCH.code.replace("restart_strip();", loop) +
      "\nfn mark(at: vec3f) { emit(VertexOut(at, at)); }";
    await page.locator(".cm-content").press("ControlOrMeta+a");
    await page.keyboard.insertText(code);
    await figure.getByText(/^8 emits|^Vertex 7/).waitFor();
    await figure.getByRole("slider", { name: "Step" }).fill("5");
    deepStrictEqual(await figure.locator(".inspector-source > *").allInnerTexts(), [
      "line 16",
      "fn mark(at: vec3f) { emit(VertexOut(at, at)); }",
      "called from line 11",
      loop,
    ]);
  });

  await t.step("closing it clears the picture", async () => {
    await figure.getByRole("button", { name: "Inspect", exact: true }).click();
    equal(await figure.locator(".inspector, .inspector-overlay").count(), 0);
  });
});

if (LONG) {
  browserTest("it shows what a vertex stage made, with its matrices and arrays", async (tab) => {
    const code = `struct VertexIn { position: vec3f, turn: mat2x2f, ids: array<u32, 2> }
      alias VertexOut = VertexIn;
      @vertex fn place(@location(0) position: vec3f, @builtin(vertex_index) i: u32) -> VertexIn {
        return VertexIn(position / 2, mat2x2f(1, 2, 3, 4), array(i, 7));
      }
      fn geometry(v: array<VertexIn, 3>) { emit(v[0]); emit(v[1]); emit(v[2]); }`;
    const figure = await inspectSketch(tab, { ...SKETCH, code, mesh: "triangle" });
    const places = [[-0.45, -0.3, 0], [0.5, -0.25, 0], [-0.05, 0.4, 0]];
    const made = places.map((place, i) => [...place, 1, 2, 3, 4, i, 7]);
    for (const table of ["VertexIn", "VertexOut"]) {
      assertSame(await shownVertices(figure, table), made);
    }
    await figure.getByRole("slider", { name: "Step" }).fill("0");
    match(await narration(figure), /handed 3 vertices from place\(\)/);
  });
}

browserTest("in a lesson it follows the controls and the shader editor", async (tab) => {
  const set = "effect=split shape=triangle";
  const figure = await openLesson(tab, "1", [240, 135], { set, controls: "forgetRestart" });
  await openInspector(figure);
  equal(await narration(figure), "9 emits made 3 triangles.");
  // It follows also with the picture out of sight, so nothing here may scroll back.
  await scrollPictureOff(figure);
  await figure.getByLabel("Forget the restart").dispatchEvent("click");
  await figure.locator('.inspector[aria-busy="false"]').waitFor();
  equal(await narration(figure), "9 emits made 7 triangles.");

  await openEditor(figure);
  const code = Deno.readTextFileSync(join(ROOT, "chapters", findChapter("1"), "split.wgsl"));
  await type(figure, code.replace("i < 3", "i < 2"));
  await inspected(figure);
  equal(await narration(figure), "6 emits made 4 triangles.");
});

browserTest("a paused simulation, which makes no runs, can be inspected", async (tab) => {
  const figure = await openLesson(tab, "5", [240, 135], { set: "look=points", time: "0.5" });
  await settle(figure);
  await figure.locator(".demo-canvas").press("ArrowLeft");
  await openInspector(figure);
  equal((await shownVertices(figure, "VertexIn")).length, 1);
  match(await narration(figure), /emits? made \d+ points?\./);
});

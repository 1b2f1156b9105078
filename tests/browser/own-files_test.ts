// The reader's own models and pictures, in the demos and the playground.
import { deepStrictEqual, equal, match, notDeepStrictEqual, ok } from "node:assert/strict";
import { join } from "node:path";
import { findChapter, loadChapter } from "../../shared/course/catalog.ts";
import { MAX_FILE_BYTES } from "../../shared/import/refusal.ts";
import { findings } from "./axe.ts";
import { OUT, sampleChapters } from "./built-site.ts";
import { alive, openLesson, photograph, settle, sizeDemos } from "./demos.ts";
import { browserTest } from "./harness.ts";
import { inspected, openInspector } from "./inspector.ts";
import { compiled, openEditor, type } from "./live-editor.ts";
import {
  drag,
  file,
  outcome,
  pick,
  plainPicture,
  PYRAMID,
  sheet,
  tetrahedron,
} from "./own-files.ts";

const pyramid = file("pyramid.obj", PYRAMID);
const magenta = plainPicture("magenta.png", [255, 0, 255]);
const red = plainPicture("red.jpg", [255, 0, 0]);
const isMagenta = (r, g, b) => Math.min(r, b) > 2 * g + 30;
const isRed = (r, g, b) => r > 2 * Math.max(g, b) + 30;

const button = (within, name) => within.getByRole("button", { name, exact: true });
const control = (figure, name) => figure.locator(`[data-param="${name}"]`);
const valueOf = (figure, name) => control(figure, name).getByRole("spinbutton").inputValue();

async function pixelsWhere(figure, test) {
  const { data } = await photograph(figure);
  return data.filter((_, i) => i % 4 === 0 && test(...data.subarray(i, i + 3))).length;
}

async function remove(figure, name) {
  await button(figure, `Remove ${name}`).click();
  return await outcome(figure);
}

function onDisk(name, contents) {
  const path = join(OUT, "own-files", name);
  Deno.mkdirSync(join(path, ".."), { recursive: true });
  Deno.writeTextFileSync(path, contents);
  return path;
}

for (const id of sampleChapters("2")) {
  const { takes } = (await loadChapter(id)).chapter;
  browserTest(`${id}: shows the files it takes, and then its own again`, async (tab) => {
    const figure = await openLesson(tab, id, [160, 90]);
    const before = await photograph(figure);
    equal(await figure.locator(".own-offer").count(), takes ? 1 : 0);
    const objects = await alive(figure);

    if (takes?.model) {
      equal(await pick(figure, pyramid), "pyramid.obj 6 triangles");
      notDeepStrictEqual(await photograph(figure), before);
      equal(await remove(figure, "pyramid.obj"), "");
    }
    if (takes?.texture) {
      const without = await pixelsWhere(figure, isMagenta);
      equal(await pick(figure, magenta), "magenta.png 24 × 10 pixels");
      ok(await pixelsWhere(figure, isMagenta) > without + 200);
      equal(await remove(figure, "magenta.png"), "");
    }
    deepStrictEqual(await photograph(figure), before);
    deepStrictEqual(await alive(figure), objects);
  });
}

// Chapter 2 takes both kinds.
browserTest("files are picked, dropped and refused", async (tab, { step }) => {
  const { page } = tab;
  const requests = [];
  page.context().on("request", (request) => requests.push(request));
  const figure = await openLesson(tab, "2", [160, 90], {
    set: "texture=off wireframe=off",
    controls: "texture",
  });
  await settle(figure);
  const { glb, gltf, bin } = tetrahedron();
  const loaders = () => requests.filter((request) => request.url().includes("own-files"));

  await step("the keyboard opens the picker, and only then do the loaders load", async () => {
    const chooser = page.waitForEvent("filechooser");
    await button(figure, "Your files…").press("Enter");
    await chooser;
    equal(loaders().length, 0);
    requests.length = 0;
    await (await chooser).setFiles(glb);
    equal(await outcome(figure), "four.glb 4 triangles");
    await figure.locator(".demo-stats div", { hasText: /^input triangles4$/ }).waitFor();
    ok(loaders().length > 0);
  });

  await step("a glTF with its side file gives the picture of the GLB", async () => {
    const expected = await photograph(figure);
    await pick(figure, pyramid);
    const said = await pick(figure, bin, gltf, magenta, red);
    equal(said, "four.gltf 4 triangles\nNot used: magenta.png, red.jpg.");
    deepStrictEqual(await photograph(figure), expected);
  });

  await step("each compression's decoder is fetched for the first file that needs it", async () => {
    const fetched = () => requests.some((request) => request.url().endsWith("draco_decoder.wasm"));
    for (const name of ["sheet.stl", "sheet-meshopt.glb", "sheet-draco.glb"]) {
      ok(!fetched());
      const bytes = Deno.readFileSync(new URL(`../import/models/${name}`, import.meta.url));
      equal(await pick(figure, file(name, bytes)), `${name} 24 triangles`);
    }
    ok(fetched());
  });

  await step("a model and a picture come at once, and a name stays text", async () => {
    const name = "<img src=x> é.OBJ";
    const said = await pick(figure, red, file(name, PYRAMID));
    equal(said, `${name} 6 triangles\nred.jpg 24 × 10 pixels`);
    ok(await pixelsWhere(figure, isRed) > 200);
    equal(await figure.locator(".own-report img").count(), 0);
  });

  await step("a setting that hides the picture is named", async () => {
    await control(figure, "texture").locator("input").uncheck();
    match(await outcome(figure), /With Texture set to “off”, this demo does not show your picture/);
    await control(figure, "texture").locator("input").check();
  });

  await step("a drop is announced, and replaces only its own kind", async () => {
    const path = onDisk("dropped.obj", sheet(3));
    await drag(figure.locator(".demo-view"), [path], "dragOver");
    equal(await figure.getAttribute("data-dropping"), "");
    await drag(figure.locator(".demo-view"), [path]);
    await figure.getByText("18 triangles").waitFor();
    equal(await outcome(figure), "dropped.obj 18 triangles\nred.jpg 24 × 10 pixels");
    equal(await figure.getAttribute("data-dropping"), null);
  });

  await step("a bad file gets a sentence, and the picture stays", async () => {
    const good = await photograph(figure);
    const remote = tetrahedron(new URL("four.bin", page.url()).href).gltf;
    const cases = [
      [[file("empty.obj", "")], /^Cannot read empty.obj: it is empty\.$/],
      [[file("cut.glb", glb.buffer.subarray(0, 99))], /^Cannot read cut.glb: it is cut short/],
      [[file("range.obj", "v 0 0 0\nf 1 2 3")], /^Cannot read range.obj: .*out of range/],
      [[file("scene.fbx", "FBX")], /^Cannot read scene.fbx: .*\.obj, \.gltf, \.glb and \.stl\.$/],
      [[gltf], /^Cannot read four.gltf: it needs the file data\/four faces.bin, .*both at once\.$/],
      [[remote], /^Cannot read four.gltf: .*never from the network\.$/],
      [[glb, file("fake.png", "text")], /^Cannot read fake.png: it is not a PNG or JPEG/],
      [[glb, pyramid], /^Choose one model at a time: four.glb or pyramid.obj\.$/],
    ];
    for (const [files, sentence] of cases) {
      const [model, , message] = (await pick(figure, ...files)).split("\n");
      equal(model, "dropped.obj 18 triangles");
      match(message, sentence);
    }
    deepStrictEqual(await photograph(figure), good);
  });

  await step("so do a folder and a file past the limit", async () => {
    await drag(figure.locator(".demo-view"), [join(OUT, "own-files")]);
    await figure.getByText("Cannot read own-files: it is a folder").waitFor();
    const huge = onDisk("huge.obj", "");
    Deno.truncateSync(huge, MAX_FILE_BYTES + 1);
    await figure.locator("input[type=file]").setInputFiles(huge);
    const said = await outcome(figure).finally(() => Deno.removeSync(huge));
    match(said, /Cannot read huge.obj: it is 501 MB, and the limit is 500 MB\.$/);
  });

  await step("axe finds nothing", async () => deepStrictEqual(await findings(page, ".demo"), []));

  await step("a drop beside the demo is turned down, and the page stays and says so", async () => {
    equal(await page.locator(".stray-drop").count(), 0);
    await page.evaluate(() =>
      addEventListener("drop", ({ defaultPrevented }) => globalThis.stayed = defaultPrevented)
    );
    await drag(page.locator("h1"), [onDisk("stray.obj", PYRAMID)]);
    match(await page.locator(".stray-drop").innerText(), /^stray.obj was not opened. Drop a file/);
    ok(await page.evaluate("stayed"));
    match(await outcome(figure), /^dropped.obj/);
  });

  await step("a reading says that it is going on, and can be cancelled", async () => {
    const { promise: released, resolve: release } = Promise.withResolvers();
    await page.route("**/own-files-worker.js", (route) => released.then(() => route.fallback()));
    await figure.locator("input[type=file]").setInputFiles(glb);
    await figure.getByText("Reading four.glb…").waitFor();
    await button(figure, "Cancel").click();
    release();
    equal(await outcome(figure), "dropped.obj 18 triangles\nred.jpg 24 × 10 pixels");
    equal(await page.locator(":focus").innerText(), "Your files…");
  });

  await step("nothing was asked for but the site's scripts and fonts", () => {
    const others = requests.filter((request) =>
      request.method() !== "GET" || !/\/assets\/[\w/-]+\.(js|wasm|woff2)$/.test(request.url())
    );
    deepStrictEqual(others.map((request) => request.url()), []);
  });
});

browserTest("settings and tools work with a model", async (tab, { step }) => {
  const { page } = tab;
  const controls = "shape,surface,level,wireframe";
  const figure = await openLesson(tab, "2", [160, 90], { set: "level=2", controls });
  await settle(figure);
  const surface = control(figure, "surface").locator("select");

  await step("the reader's, the lesson's and the file's settings combine", async () => {
    await control(figure, "wireframe").locator("input").uncheck();
    ok(await control(figure, "shape").isVisible());
    await pick(figure, pyramid);
    ok(await control(figure, "shape").isHidden());
    deepStrictEqual([await valueOf(figure, "level"), await surface.inputValue()], ["2", "flat"]);
    equal(await control(figure, "wireframe").locator("input").isChecked(), false);
  });

  await step("reset keeps the model and its defaults", async () => {
    await button(figure, "Reset").click();
    ok(await control(figure, "wireframe").locator("input").isChecked());
    equal(await outcome(figure), "pyramid.obj 6 triangles");
    equal(await surface.inputValue(), "flat");
  });

  await step("a lost device brings the model back", async () => {
    const before = await photograph(figure);
    await page.evaluate("spy.devices[0].destroy()");
    await page.waitForFunction("spy.devices.length === 2");
    deepStrictEqual(await photograph(figure), before);
  });

  await step("a shader edit keeps the model, and the next model keeps the edit", async () => {
    const before = await photograph(figure);
    await openEditor(figure);
    const path = await figure.getByRole("combobox", { name: "Shader file" }).inputValue();
    const code = (await loadChapter(findChapter("2"))).shaders[path];
    await type(figure, `${code}\n// mine`);
    deepStrictEqual(await photograph(figure), before);
    await type(figure, `${code.replace(/\bemit\(/g, "skip(")}\nfn skip(v: VertexOut) {}`);
    const edited = await photograph(figure);
    notDeepStrictEqual(edited, before);
    await pick(figure, file("again.obj", PYRAMID));
    await compiled(figure);
    deepStrictEqual(await photograph(figure), edited);
    await type(figure, code);
    await button(figure, "Edit shaders").click();
  });

  await step("the inspector and the passes follow a change of model", async () => {
    await control(figure, "level").getByRole("spinbutton").fill("1");
    await openInspector(figure);
    await button(figure, "Passes").click();
    const last = () =>
      figure.locator(".inspector").getByRole("spinbutton", { name: /^Primitive/ }).getAttribute(
        "max",
      );
    const colour = async () => {
      await figure.locator('.passes [aria-busy="false"]').waitFor();
      return await figure.locator(".passes canvas").first().screenshot();
    };
    await inspected(figure);
    equal(await last(), "5");
    const before = await colour();
    await pick(figure, tetrahedron().glb);
    await inspected(figure);
    equal(await last(), "3");
    notDeepStrictEqual(await colour(), before);
  });
});

browserTest("a lesson's setting gives way to a model that is too large for it", async (tab) => {
  const figure = await openLesson(tab, "2", [64, 36], { set: "level=6", controls: "level" });
  await settle(figure);
  const said = await pick(figure, file("sheet.obj", sheet(50)));
  match(said, /^sheet.obj 5,000 triangles\nSome settings were changed/);
  equal(await valueOf(figure, "level"), "1");
  await remove(figure, "sheet.obj");
  equal(await valueOf(figure, "level"), "6");
});

browserTest("the playground takes a model, and keeps it out of links", async ({ page, visit }) => {
  await sizeDemos(page, 160, 160);
  await visit("playground/");
  await page.locator("[name=draft]").selectOption("blank");
  await page.locator(".playground[data-state=running]").waitFor();
  const figure = page.locator(".demo");
  const share = async () => {
    await button(page, "Share").click();
    await page.locator("[name=link]:focus").waitFor();
    return [
      await page.locator("[name=link]").inputValue(),
      await page.evaluate("({ ...localStorage })"),
    ];
  };
  const before = await share();

  await drag(page.locator(".cm-line").first(), [onDisk("not code.obj", PYRAMID)]);
  equal(await pick(figure, pyramid), "pyramid.obj 6 triangles");
  await figure.locator(".demo-stats div", { hasText: /^input primitives6$/ }).waitFor();
  ok(await page.locator("[name=mesh]").isHidden());
  deepStrictEqual(await share(), before);
  await page.getByText("in the place of your model").waitFor();
  match(await pick(figure, magenta), /it is a picture, and this demo takes a model\.$/);

  await page.locator("[name=draft]").selectOption("struts");
  await figure.locator(".demo-stats div", { hasText: /^input primitives9$/ }).waitFor();
  match(
    await pick(figure, file("large.obj", sheet(320))),
    /^pyramid.obj 6 triangles\nCannot show large.obj: the playground takes at most 200,000 triangles/,
  );
  await remove(figure, "pyramid.obj");
  ok(await page.locator("[name=mesh]").isVisible());
});

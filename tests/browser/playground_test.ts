import { deepStrictEqual, equal, match, ok } from "node:assert/strict";
import { photograph, settle, sizeDemos } from "./demos.ts";
import { browserTest, removeWebGpu } from "./harness.ts";
import { isInView } from "./in-view.ts";

// Made by another program from the documented format. Never change it: readers have links like it.
// It paints a cube red, twice over, and its first line is a comment with markup in it.
const VERSION_1 =
  "#v1.eJx1kMFKw0AQhl9l2EsTGtva4KVNehUP4kW8GA_rdpIuZnfD7GxsKX0WX8RbX8xNS0UUYWD4mW_m_5m9UG6NYg" +
  "FiOoVbOn4ePxCKqVekO14V2jTgSZVbcBaJHJWVWDsVDFqesOYWy5GR9Ba6USVWlfVMQTE8ITFu7yzsoXNes3Z2AT2q" +
  "vIbDL-gh8F8qA-VaRz92agsNOoNMu6RfgCSSu-Jik0G-SmFfWYDaESS9JNBQwmwZWwF5bONxBACN5uTbN-mf9cvkYp" +
  "2dzZLrDGax0jRdDsaxRAbCoN8MX1LhFQetbRf40XUxZrMbBkxa2qbFq1Z7HggX-D8kPkB3p6tyO6TRCn0E8tNdz9Ke" +
  "9TxqaVywHMVsMr-J2m_c-_05Sy1bj4cvlKqW6g";

// As version 1.0.0 stored it. It emits a point for every hundred turns of the inner loop.
const RELEASED_DRAFT = {
  "missing-stages:playground:current": "blank",
  "missing-stages:playground:draft:blank": String
    .raw`{"sketch":{"code":"struct VertexIn { position: vec3f }\nstruct VertexOut { position: vec3f }\nstruct Params { amount: f32 }\n@group(0) @binding(0) var<uniform> params: Params;\nfn geometry(v: array<VertexIn, 3>) {\n  while (params.amount > 0.9) {}\n  var n = 0;\n  for (var i = 0; i < 40; i++) { for (var j = 0; j < 40; j++) { n++; } }\n  for (var k = 0; k < n / 100; k++) { emit(VertexOut(v[k % 3].position)); }\n}","mesh":"triangle","inputTopology":"triangle-list","outputTopology":"point-list","maxVertices":32,"instances":1,"amount":0.5,"showMesh":true},"held":false}`,
};

const pictures = (page) => page.locator(".demo-still:visible, .demo-canvas:visible").count();
const reaches = (page, state) => page.locator(`.playground[data-state=${state}]`).waitFor();
const button = (page, name) => page.getByRole("button", { name, exact: true });
const code = (page) => page.locator(".cm-content").innerText();
const counts = (page, text) => page.locator(".demo-stats", { hasText: text }).waitFor();

async function typeAtTop(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.insertText(text);
}

async function middlePixel(page) {
  const { data, width, height } = await photograph(page.locator(".demo"));
  const at = 4 * (width * (height >> 1) + (width >> 1));
  return [...data.slice(at, at + 3)];
}

browserTest("a version-1 link waits for a click, then runs", async ({ page, visit }, { step }) => {
  await sizeDemos(page, 320, 240);
  await page.addInitScript(() => {
    const { createShaderModule } = GPUDevice.prototype;
    GPUDevice.prototype.createShaderModule = function (descriptor) {
      globalThis.compiledLink ||= descriptor.code.includes("vec3f(1, 0, 0)))");
      return createShaderModule.call(this, descriptor);
    };
  });
  const compiledLink = () => page.evaluate(() => Boolean(globalThis.compiledLink));

  await step("it stays text, through an edit and a reload", async () => {
    await visit(`playground/${VERSION_1}`);
    await reaches(page, "held");
    match(await code(page), /^\/\/ Grüße <\/script><img src=x/);
    equal(await page.locator(".playground img").count(), 1);
    await typeAtTop(page, "// mine\n");
    await page.keyboard.press("Control+Enter");
    await settle(page.locator(".demo"));
    equal(await compiledLink(), false);
    await page.reload();
    await reaches(page, "held");
    await settle(page.locator(".demo"));
    match(await code(page), /^\/\/ mine/);
    equal(await compiledLink(), false);
  });

  await step("it runs with its settings", async () => {
    await button(page, "Run this shader").click();
    await reaches(page, "running");
    await counts(page, "input primitives12generated24written24");
    equal(await compiledLink(), true);
    const [red, green, blue] = await middlePixel(page);
    ok(red > 100 && red > 2 * green && red > 2 * blue, `${[red, green, blue]} is not red`);
  });

  await step("a setting changes the run, and a bad one is named", async () => {
    await page.getByLabel("Instances").fill("33");
    await page.getByText("Instances must be a whole number from 1 to 32.").waitFor();
    await page.locator("[name=mesh]").selectOption("triangle");
    await typeAtTop(page, "// more\n");
    await button(page, "Share").click();
    await page.getByText("There is no link. Instances must be").waitFor();
    await reaches(page, "failed");
    await counts(page, "input primitives12generated24");
    await page.getByLabel("Instances").fill("3");
    await counts(page, "input primitives1generated3");
    await page.locator("[name=mesh]").selectOption("cube");
    await counts(page, "generated36");
  });

  await step("a bad edit is underlined, and the picture stays", async () => {
    const before = await middlePixel(page);
    await typeAtTop(page, "\nconst a = missing;\n");
    await reaches(page, "failed");
    match(await page.locator(".playground-status").innerText(), /^Line 2.*missing/s);
    equal(await page.locator(".cm-lintRange-error").innerText(), "missing");
    ok(await isInView(page.locator(".playground-status")));
    ok(await isInView(page.locator(".cm-activeLine")));
    deepStrictEqual(await middlePixel(page), before);
  });

  await step("after a reload, the broken draft has no picture", async () => {
    await page.reload();
    await reaches(page, "failed");
    await settle(page.locator(".demo"));
    deepStrictEqual(await pictures(page), 0);
    ok(await page.locator(".demo-stats").isHidden());
  });
});

browserTest(
  "a released draft opens, and its loops run whole",
  async ({ page, visit }, { step }) => {
    await sizeDemos(page, 96, 96);
    await visit("");
    await page.evaluate((items) => void Object.assign(localStorage, items), RELEASED_DRAFT);
    await visit("playground/");

    await step("nested loops take all their turns", async () => {
      await reaches(page, "running");
      await counts(page, "generated16written");
      deepStrictEqual(await pictures(page), 1);
    });

    await step("a loop that a setting makes endless is reported at its line", async () => {
      await page.getByLabel("Amount").fill("1");
      await reaches(page, "failed");
      match(await page.locator(".playground-status").innerText(), /^Line 6.*never ends/s);
      await page.getByLabel("Amount").fill("0.5");
      await reaches(page, "running");
    });

    await step("another tab's text arrives, waits, and outlasts a slider", async () => {
      const other = await page.context().newPage();
      await other.goto(page.url());
      await typeAtTop(other, "// from the other tab\n");
      await reaches(page, "held");
      await page.getByLabel("Amount").fill("0.25");
      await other.waitForFunction('document.querySelector("[name=amount]").value === "0.25"');
      for (const tab of [page, other]) match(await code(tab), /^\/\/ from the other tab/);
      await reaches(other, "running");
      await reaches(page, "held");
    });
  },
);

browserTest("every example runs in the browser", async ({ page, visit }) => {
  await sizeDemos(page, 96, 96);
  await visit("playground/");
  await reaches(page, "running");
  const menu = page.locator("[name=draft]");
  const names = await menu.locator("option").allTextContents();
  ok(names.length >= 6);
  for (const name of names) {
    await menu.selectOption(name);
    await page.locator(".playground:not([data-state=compiling])").waitFor();
    match(await page.locator(".playground-status").innerText(), /^Running/, name);
  }
});

browserTest("without WebGPU, drafts and links still work", async ({ page, visit }, { step }) => {
  await page.addInitScript(removeWebGpu);
  await visit("playground/");
  await reaches(page, "unsupported");
  ok(await page.locator(".demo-still").isVisible());
  const menu = page.locator("[name=draft]");

  await step("a draft survives another example and a reload", async () => {
    await menu.selectOption("struts");
    await typeAtTop(page, "// mine\n");
    await page.locator("[name=mesh]").selectOption("cube");
    await menu.selectOption("halo");
    await menu.selectOption("struts");
    await page.reload();
    match(await code(page), /^\/\/ mine/);
    equal(await page.locator("[name=mesh]").inputValue(), "cube");
    await reaches(page, "unsupported");
    equal(await pictures(page), 0);
    ok(await page.locator(".demo-notice").isHidden());
  });

  await step("a damaged link says so, and leaves the draft", async () => {
    await visit(`playground/${VERSION_1.slice(0, -9)}`);
    await page.locator(".playground-message", { hasText: "This link is damaged" }).waitFor();
    match(await code(page), /^\/\/ mine/);
  });

  await step("a shared link opens beside the draft", async () => {
    await button(page, "Share").click();
    await page.locator(".playground-message", { hasText: "It holds the shader" }).waitFor();
    await page.goto(await page.getByLabel("Link to this shader").inputValue());
    await reaches(page, "held");
    equal(await menu.inputValue(), "link 1");
    match(await code(page), /^\/\/ mine/);
    equal(await page.getByLabel("Max vertices").inputValue(), "14");
  });

  await step("Restore brings the example back", async () => {
    await menu.selectOption("struts");
    match(await code(page), /^\/\/ mine/);
    await button(page, "Restore").click();
    match(await code(page), /^\/\/ A six-sided tube/);
    match(await page.locator(".earlier pre").textContent(), /^\/\/ mine/);
  });
});

browserTest("without JavaScript, it shows a shader and its still", async ({ page, visit }) => {
  await visit("");
  await visit(await page.locator('nav a[href$="playground/"]').first().getAttribute("href"));
  ok(await page.locator(".demo-still").isVisible());
  match(await page.locator(".playground-code").innerText(), /fn geometry/);
  ok(await button(page, "Share").isHidden());
}, { javaScriptEnabled: false, viewport: { width: 360, height: 700 } });

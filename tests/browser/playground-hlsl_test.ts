import { deepEqual, equal, match, ok } from "node:assert/strict";
import { findings } from "./axe.ts";
import { photograph, sizeDemos } from "./demos.ts";
import { browserTest } from "./harness.ts";
import { inspected, openInspector } from "./inspector.ts";

const HLSL = `cbuffer Frame { float4x4 gViewProj; float3 gColor; };
struct In { float3 p : POSITION; };
struct Out { float4 p : SV_Position; float3 color : COLOR; };
[maxvertexcount(3)]
void Paint(triangle In v[3], inout TriangleStream<Out> stream) {
  for (int i = 0; i < 3; i++) {
    Out corner = { mul(float4(v[i].p, 1), gViewProj), gColor };
    stream.Append(corner);
  }
}`;

browserTest("pasted HLSL draws, is inspected and is shared", async ({ page, visit }, { step }) => {
  const figure = page.locator(".demo");
  const reaches = (state) => page.locator(`.playground[data-state=${state}]`).waitFor();
  const button = (name) => page.getByRole("button", { name, exact: true });
  const color = page.getByLabel("gColor", { exact: true });
  async function paste(text) {
    await page.getByLabel("The geometry shader").focus();
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.insertText(text);
  }
  async function assertRed() {
    const { data, width, height } = await photograph(figure);
    const [red, green, blue] = data.slice(4 * (width * (height >> 1) + (width >> 1)));
    ok(red > 100 && red > 2 * green && red > 2 * blue, `${[red, green, blue]} is not red`);
  }
  await sizeDemos(page, 96, 96);
  await visit("playground/");
  await page.locator("[name=draft]").selectOption("blank");
  await page.locator("[name=mesh]").selectOption("triangle");

  await step("mistakes are shown in the HLSL", async () => {
    await paste(HLSL.replace("(corner)", "(cornet)"));
    await reaches("failed");
    match(await page.locator(".playground-status").innerText(), /^Line 8.*cornet/s);
    equal(await page.locator(".cm-lintRange-error").innerText(), "cornet");
    await paste(HLSL.replace("p, 1)", "p, −1)"));
    await page.locator(".playground-status", { hasText: /^Line 7.*minus sign/s }).waitFor();
    await paste(
      HLSL.replace("  for", "  uint n = 1; while (gColor.r > 0 && n > 0) { n |= 2; }\n  for"),
    );
    await page.locator(".playground-status", { hasText: /^Line 6.*never ends/s }).waitFor();
  });

  await step("it draws, with the reader's constants", async () => {
    await paste(HLSL);
    await color.fill("1 0 0");
    await color.press("Enter");
    await reaches("running");
    await assertRed();
    match(await page.getByLabel("Its port to WGSL").innerText(), /struct/);
  });

  await step("the inspector steps through its lines", async () => {
    await openInspector(figure);
    equal(await figure.getByLabel("Run", { exact: true }).inputValue(), "playground.hlsl");
    await page.getByLabel("The geometry shader").press("ControlOrMeta+Home");
    deepEqual(await findings(page, ".playground"), []);
    match(await figure.locator(".inspector-source").first().innerText(), /Paint\(\)/);
    await button("Previous step").click();
    await inspected(figure);
    match(await figure.locator(".inspector-source").first().innerText(), /line 8\s*stream.Append/);
    await button("Inspect").click();
  });

  await step("its link holds the language and the choices", async () => {
    await button("Share").click();
    await page.locator(".playground-message", { hasText: "It holds the shader" }).waitFor();
    await page.goto(await page.getByLabel("Link to this shader").inputValue());
    await button("Run this shader").click();
    await reaches("running");
    equal(await page.locator("[name=draft]").inputValue(), "link 1");
    equal(await color.inputValue(), "1 0 0");
    await assertRed();
  });
});

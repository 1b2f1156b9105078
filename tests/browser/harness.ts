// Runs tests in a real browser, on the built site. A test file gets one browser and one server.
import { deepStrictEqual } from "node:assert";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { serveFolder, type Server } from "../../site/serve/folder.ts";
import { unlessLacking } from "../commands/needs.ts";
import { builtSite } from "./built-site.ts";
import { findChromium, launchChromium, NO_CHROMIUM } from "./chromium.ts";

/** Under a sub-path, an absolute URL in the site shows up as a failed request. */
const BASE = "/some/course/";
/** Generous, because a software adapter on a busy machine builds pipelines slowly. */
export const TIMEOUT_MS = 120_000;

export interface Tab {
  page: Page;
  /** Opens a page of the site: `""` or `"03-normal-drawing/"`. */
  visit(path: string): Promise<void>;
  /** Console errors, exceptions, failed requests and requests to other hosts. Any fails the test. */
  problems: string[];
}

/** Runs in the page. For a test that needs no picture, which then waits for none. */
export function removeWebGpu(): void {
  Reflect.deleteProperty(Navigator.prototype, "gpu");
}

/**
 * Runs in the page. Demos start and settle, but blank: for a test of their controls or their layout.
 * Compiling pipelines is most of what a demo costs on a software adapter.
 */
export function skipDrawing(): void {
  const replace = (prototype: object, names: RegExp, method: () => unknown): void => {
    for (const name of Object.keys(prototype)) {
      if (names.test(name)) Reflect.set(prototype, name, method);
    }
  };
  replace(GPUDevice.prototype, /Pipeline$/, () => ({}));
  replace(GPUDevice.prototype, /PipelineAsync$/, () => Promise.resolve({}));
  for (const { prototype } of [GPUQueue, GPUComputePassEncoder, GPURenderPassEncoder]) {
    replace(prototype, /^(submit|setPipeline|draw|dispatch)/, () => undefined);
  }
}

const flags: string[] = [];

/** For a file that looks at no demo's picture. Pages cost less, but those pictures stay blank. */
export function withoutDemoPictures(): void {
  flags.push("--disable-gpu-compositing");
}

let browser: Browser | undefined;
let server: Server | undefined;

Deno.test.afterAll(async () => {
  await browser?.close();
  await server?.close();
});

const ownOrigins = new Set<string>();

/** For a test that starts a server of its own. */
export function allowOrigin(url: string | URL): void {
  ownOrigins.add(new URL(url).origin);
}

function watchForProblems(page: Page): string[] {
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(`Uncaught: ${error.message}`));
  page.on("console", (message) => {
    // Chromium reports a WebGPU error that nothing caught as a mere warning.
    const isGpuError = message.type() === "warning" && /^\s+- While /m.test(message.text());
    if (message.type() === "error" || isGpuError) problems.push(`Console: ${message.text()}`);
  });
  page.on("response", (response) => {
    if (response.status() >= 400) problems.push(`${response.status()}: ${response.url()}`);
  });
  // The browser's flags stop a request that would leave the machine.
  page.on("request", (request) => {
    if (!ownOrigins.has(new URL(request.url()).origin)) {
      problems.push(`Another host: ${request.url()}`);
    }
  });
  return problems;
}

/** A test with a fresh tab. Unless `options` allow motion, demos start paused. */
export function browserTest(
  name: string,
  run: (tab: Tab, test: Deno.TestContext) => Promise<void>,
  options: BrowserContextOptions = {},
): void {
  Deno.test(unlessLacking(name, !findChromium() && NO_CHROMIUM), async (test) => {
    browser ??= await launchChromium(flags);
    const { url } = server ??= serveFolder(await builtSite(), { base: BASE });
    allowOrigin(url);
    const context = await browser.newContext({
      viewport: { width: 640, height: 600 },
      reducedMotion: "reduce",
      serviceWorkers: "block",
      ...options,
    });
    try {
      context.setDefaultTimeout(TIMEOUT_MS);
      const page = await context.newPage();
      const problems = watchForProblems(page);
      const visit = async (path: string) => void await page.goto(new URL(path, url).href);
      await run({ page, visit, problems }, test);
      deepStrictEqual(problems, []);
    } finally {
      await context.close();
    }
  });
}

// The one notice that a page with demos, steps or exercises shows to a reader with no WebGPU.
import { linkTo } from "./reading-order.ts";
import type { Page, SiteMap } from "./site-map.ts";

/** By the value of `data-no-webgpu` on the root element. The style sheet shows one. */
const CAUSES = {
  browser: "This browser has no WebGPU",
  adapter: "WebGPU found no graphics adapter that this browser may use",
  insecure: "WebGPU needs HTTPS or localhost, and this page came by plain HTTP",
};

// Runs before the first paint, so that the notice pushes nothing down. Only an adapter takes a wait.
const FIND_CAUSE = `{
  const report = (cause) => document.documentElement.dataset.noWebgpu = cause;
  if (!isSecureContext) report("insecure");
  else if (!navigator.gpu) report("browser");
  else navigator.gpu.requestAdapter().catch(() => null).then((adapter) => adapter || report("adapter"));
}`;

/** What needs no WebGPU, by the class of the block that offers it. */
const STILL_POSSIBLE = {
  prose: "read everything",
  interactive: "drag the diagrams",
  exercise: "write your answers",
  playground: "edit and share a shader",
};

const AND = new Intl.ListFormat("en-GB");

/** Nothing for a page on which nothing runs. */
export function noWebGpuNotice({ body, root }: Page, site: SiteMap): string {
  const classes = [...body.matchAll(/<(?:figure|section|div) [^>]*?class="([^"]*)"/g)];
  const blocks = new Set(["prose", ...classes.flatMap(([, names]) => names.split(" "))]);
  if (!["demo", "step-result", "exercise"].some((name) => blocks.has(name))) return "";

  const causes = Object.entries(CAUSES)
    .map(([cause, text]) => `<span data-cause="${cause}">${text}</span>`);
  const possible = Object.entries(STILL_POSSIBLE).filter(([name]) => blocks.has(name));
  const link = (id: string, text: string): string =>
    linkTo(site, `before-you-start/#${id}`, text, root);
  const terminal = link("running-the-course", "run the programs in a terminal");
  return `<script>${FIND_CAUSE}</script>
<div class="no-webgpu" role="note">
<p><strong>${causes.join("")}, so the pictures are stills.</strong>
<span data-cause="browser adapter">Chrome, Edge, Safari and Firefox run them
${link("browsers", "on most systems")}.</span>
<span data-cause="insecure">Try the same address with <code>https://</code>.</span>
You can ${AND.format([...possible.map(([, text]) => text), terminal])}.</p>
</div>`;
}

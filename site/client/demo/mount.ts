// Brings a lesson's demo figures to life. Until then, and without WebGPU, each shows its still.
import type { LoadedChapter } from "../../../shared/chapter/chapter.ts";
import { parseSettings } from "../../../shared/chapter/params.ts";
import { createOwnFiles } from "../own-files/view.ts";
import { createButtons } from "./buttons.ts";
import { createControls } from "./controls.ts";
import { Demo } from "./demo.ts";
import { element } from "./element.ts";
import { attachOrbit, ORBIT_HELP } from "./orbit-input.ts";
import { pageGpu } from "./page-gpu.ts";
import { createStats } from "./stats.ts";
import { showError, showStatus } from "./status.ts";
import { createToolbox, type Tool } from "./toolbox.ts";
import { TOOLS } from "./tools.ts";
import { watchMotionPreference, watchSize, watchVisibility } from "./watch.ts";

export function mountDemos(loaded: LoadedChapter): Demo[] {
  const figures = [...document.querySelectorAll<HTMLElement>("figure.demo")]
    .filter((figure) => figure.dataset.chapter === loaded.id);
  // Asked at once, so that the device is open by the time that a demo comes into view.
  pageGpu().catch((error) => figures.forEach((figure) => showError(figure, error)));
  return figures.map((figure) => mountDemo(figure, loaded));
}

export function mountDemo(
  figure: HTMLElement,
  loaded: LoadedChapter,
  offered: Tool[] = TOOLS,
): Demo {
  const { chapter } = loaded;
  const { set = "", controls = "", time = chapter.time } = figure.dataset;
  const canvas = element("canvas", {
    className: "demo-canvas",
    tabIndex: 0,
    role: "img",
    ariaLabel: `${figure.querySelector("img")!.alt} ${ORBIT_HELP}`,
  });
  const settings = set.split(" ").filter(Boolean);
  const demo = new Demo(canvas, loaded, {
    params: parseSettings(chapter.params, settings),
    time: Number(time),
  });

  const hint = element("p", { className: "demo-hint", ariaHidden: "true" }, ORBIT_HELP);
  figure.querySelector(".demo-view")!.append(canvas, hint);
  const panel = figure.querySelector(".demo-panel")!;
  const tools = createToolbox(demo, offered);
  const foot = element("div", { className: "demo-foot" }, tools.buttons);
  panel.append(
    element("div", { className: "demo-bar" }, createButtons(demo), createStats(demo)),
    createControls(demo, controls.split(",").filter(Boolean)),
    foot,
  );
  panel.after(tools.panels);
  if (chapter.takes) {
    const { offer, report } = createOwnFiles(figure, demo, settings);
    foot.append(offer);
    panel.append(report);
  }

  showStatus(figure, demo);
  attachOrbit(demo);
  watchMotionPreference(demo);
  watchSize(demo);
  watchVisibility(demo, [panel, tools.panels]);
  return demo;
}

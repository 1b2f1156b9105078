// Brings a step's figure to life. Until it plays, and without WebGPU, it shows its still.
import { NoAdapterError } from "../../../shared/gpu/device.ts";
import { memoize } from "../../../shared/gpu/resources.ts";
import { button, element } from "../demo/element.ts";
import { pageGpu } from "../demo/page-gpu.ts";
import { watchMotionPreference, watchVisibility } from "../demo/watch.ts";
import { PLAIN_CODE, Store } from "../editing/store.ts";
import { LiveStep } from "./live-step.ts";
import type { Files } from "./messages.ts";

/** Of the still's width and height, which a software adapter would take too long to fill. */
const SOFTWARE_SCALE = 0.5;

const editsOf = memoize((program: string, step: string) =>
  new Store({
    ...PLAIN_CODE,
    prefix: `missing-stages:step:v1:${program}:${step}:`,
    noun: "edit",
    advice: "Copy them before you leave.",
  })
);

/** Only the editor and saved edits need a step's text. */
const filesIn = memoize(async (url: string): Promise<Files> => (await fetch(url)).json());

export async function mountStep(figure: HTMLElement): Promise<void> {
  try {
    const { isSoftware } = await pageGpu();
    const { step: number, worker } = figure.dataset;
    const step = new LiveStep(
      createCanvas(figure, isSoftware),
      Number(number),
      worker!,
      isSoftware,
    );
    const buttons = [createPlayButton(step), createEditButton(figure, step)];
    figure.querySelector(".step-bar")!.append(...buttons);
    showProgress(figure, step);
    watchMotionPreference(step);
    watchVisibility(step, []);
  } catch (error) {
    if (!(error instanceof NoAdapterError)) throw error;
    figure.dataset.state = "unsupported";
  }
}

function createCanvas(figure: HTMLElement, isSoftware: boolean): HTMLCanvasElement {
  const still = figure.querySelector("img")!;
  const [width, height] = ["width", "height"]
    .map((side) => Number(still.getAttribute(side)) * (isSoftware ? SOFTWARE_SCALE : 1));
  const canvas = element("canvas", { className: "demo-canvas", role: "img", width, height });
  canvas.ariaLabel = still.alt;
  still.after(canvas);
  return canvas;
}

/** The canvas shows in the state `live`, and the still in the others. */
function showProgress(figure: HTMLElement, step: LiveStep): void {
  const notice = figure.querySelector(".step-notice")!;
  const report = figure.querySelector<HTMLElement>(".step-report")!;
  figure.dataset.state = "waiting";
  step.addEventListener("frame", () => {
    figure.dataset.state = "live";
    notice.replaceChildren();
    if (report.textContent === step.report) return;
    // It never shrinks, or a number that makes it wrap now and then would shake the page.
    report.style.minHeight = `${report.getBoundingClientRect().height}px`;
    report.textContent = step.report;
  });
  step.addEventListener("error", () => {
    // An open editor says so itself.
    if (!figure.querySelector(".live")) notice.textContent = step.error!.message;
  });
}

function createPlayButton(step: LiveStep): HTMLElement {
  const play = button("", () => step.playing = !step.playing);
  step.addEventListener("change", () => play.textContent = step.playing ? "Pause" : "Play");
  return play;
}

/** Closing the editor keeps the edits running. */
function createEditButton(figure: HTMLElement, step: LiveStep): HTMLElement {
  const store = editsOf(figure.dataset.program!, figure.dataset.step!);
  const notice = figure.querySelector(".step-notice")!;
  const holder = element("div", { className: "step-editor", role: "group", ariaLabel: "Editor" });
  let opening: Promise<void> | undefined;
  const edit = button("Edit", () => {
    const isOpening = !holder.isConnected;
    edit.ariaExpanded = String(isOpening);
    if (!isOpening) return holder.remove();
    notice.before(holder);
    opening ??= Promise.all([import("./edit.ts"), filesIn(figure.dataset.files!)])
      .then(([{ openStepEditor }, files]) => openStepEditor(holder, step, files, store))
      .catch((error) => {
        holder.textContent = `The editor did not load. Reload the page to try again. (${error})`;
      });
  });
  const showSaved = async (): Promise<void> => {
    const files = [...store.all()].length > 0 ? await filesIn(figure.dataset.files!) : {};
    const any = [...store.all()].some(([file, code]) => (files[file] ?? code) !== code);
    edit.title = any ? "You have saved edits." : "";
  };
  store.addEventListener("change", showSaved);
  showSaved();
  edit.ariaExpanded = "false";
  return edit;
}

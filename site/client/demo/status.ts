// Tells the style sheet, through `data-state`, and the reader, in words, how a demo is doing.
import { NoAdapterError } from "../../../shared/gpu/device.ts";
import type { Demo } from "./demo.ts";
import { setText } from "./element.ts";

/** The canvas shows in the states `drawing` and `settled`, and the still in the others. */
type State = "waiting" | "drawing" | "settled" | "failed" | "unsupported";

function show(figure: HTMLElement, state: State, text: string = ""): void {
  if (figure.dataset.state !== state) figure.dataset.state = state;
  setText(figure.querySelector(".demo-notice")!, text);
}

export function showError(figure: HTMLElement, error: Error): void {
  // The page has one notice for all its stills.
  if (error instanceof NoAdapterError) show(figure, "unsupported");
  else show(figure, "failed", error.message);
}

export function showStatus(figure: HTMLElement, demo: Demo): void {
  show(figure, "waiting");
  demo.addEventListener("frame", () => show(figure, demo.settled ? "settled" : "drawing"));
  demo.addEventListener("stale", () => {
    if (figure.dataset.state === "settled") show(figure, "drawing");
  });
  demo.addEventListener("error", () => showError(figure, demo.error!));
  demo.addEventListener("lost", () => show(figure, "waiting"));
}

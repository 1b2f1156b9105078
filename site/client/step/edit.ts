// Edits the whole program of a step.
import { FilePanel } from "../editing/file-panel.ts";
import { same, type Store } from "../editing/store.ts";
import type { LiveStep } from "./live-step.ts";
import type { Files } from "./messages.ts";

/** Longer than for a shader, as each run starts a worker and builds every pipeline. */
const PAUSE_MS = 700;

export function openStepEditor(
  parent: HTMLElement,
  step: LiveStep,
  originals: Files,
  store: Store<string>,
): void {
  const panel = new FilePanel({
    store,
    originals,
    run: (files) =>
      step.run(same(files, originals) ? step.number : files).catch((error: Error) => error),
    pauseMs: PAUSE_MS,
    menuLabel: "File",
    groupOf: () => "This program",
  });
  step.addEventListener("error", () => panel.session.amend(step.error));
  parent.append(panel.root);
  panel.update(Object.keys(originals));

  const firstNew = parent.closest(".step")?.querySelector<HTMLElement>(".added");
  if (!firstNew || panel.session.edited.length > 0) return;
  const file = firstNew.closest(".listing")!.querySelector("figcaption")!.textContent;
  panel.goTo(file, Number(firstNew.dataset.line));
}

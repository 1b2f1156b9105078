// Shows one invocation at one step: diagrams, timeline, output buffer and values.
import type { Original } from "../../../shared/chapter/chapter.ts";
import type { InspectedRun } from "../../../shared/inspect/mod.ts";
import { element, setText } from "../demo/element.ts";
import { drawDiagram } from "./diagram.ts";
import { narrate } from "./narration.ts";
import type { Places } from "./projection.ts";
import { describeSlots, drawSlots } from "./slots.ts";
import { button } from "./stepper.ts";
import type { Story } from "./story.ts";
import { hasShape, inputDiagram, outputDiagram } from "./strip-diagrams.ts";
import { type Point, svg } from "./svg.ts";
import { HLSL_CALLS, inputTable, outputTable, WGSL_CALLS } from "./values.ts";

export interface Scene {
  run: InspectedRun;
  story: Story;
  step: number;
  places: Places;
  /** The shader's text. */
  code: string;
  original?: Original;
}

const note = (text: string = ""): HTMLElement =>
  element("span", { className: "inspector-note" }, text);
const box = (name: string, ...children: (Node | string)[]): HTMLElement =>
  element("div", { className: `inspector-${name}` }, ...children);
const heading = (title: string, ...rest: Node[]): HTMLElement =>
  box("heading", element("strong", {}, title), ...rest);
const sizeOf = ({ clientWidth, clientHeight }: Element): Point => [clientWidth, clientHeight];

export class StoryView {
  readonly sections: HTMLElement[];
  #scene: Scene | undefined;
  #input = svg("svg", { role: "img", "aria-label": "The input primitive, enlarged" });
  #output = svg("svg", { role: "img", "aria-label": "The strips emitted so far, enlarged" });
  #notes = { input: note(), output: note(), slots: note(), step: note() };
  #unroll = element("input", { type: "checkbox", onchange: () => this.#drawDiagrams() });
  #panes: HTMLElement;
  #slider: HTMLInputElement;
  #sources = element("div");
  #narration = element("p", { className: "inspector-narration", ariaLive: "polite" });
  #slots = element("div");
  #inputs = valuesBox("Input vertices");
  #outputs = valuesBox("Emitted vertices");

  constructor(goTo: (step: number) => void) {
    const oninput = () => goTo(this.#slider.valueAsNumber);
    this.#slider = element("input", { type: "range", ariaLabel: "Step", oninput });
    const move = (by: number) => {
      const steps = this.#scene!.story.lastStep + 1;
      goTo((this.#scene!.step + by + steps) % steps);
    };
    this.#outputs.onclick = ({ target }) => {
      const row = (target as Element).closest<HTMLElement>("[data-step]");
      if (row && getSelection()?.isCollapsed) goTo(Number(row.dataset.step));
    };
    const notes = this.#notes;
    const unroll = element("label", { className: "inspector-field" }, this.#unroll, "Unroll");
    unroll.title = "Lay the strips out side by side, instead of as the camera sees them.";
    this.#panes = box(
      "panes",
      box("in", heading("In", notes.input), this.#input),
      box("out", heading("Out", notes.output, unroll), this.#output),
    );
    this.sections = [
      this.#panes,
      box(
        "calls",
        box(
          "timeline",
          button("‹", "Previous step", () => move(-1)),
          button("›", "Next step", () => move(1)),
          this.#slider,
          notes.step,
        ),
        this.#sources,
        this.#narration,
      ),
      box("storage", heading("Buffer", notes.slots), this.#slots),
      this.#inputs,
      this.#outputs,
    ];
    this.show(undefined);
  }

  show(scene: Scene | undefined): void {
    const before = this.#scene;
    this.#scene = scene;
    for (const section of this.sections) section.hidden = !scene;
    if (!scene) return;
    // Points have no shape to enlarge, so they get less room. Neighbours need more.
    this.#panes.classList.toggle("from-point", scene.story.inputs.length === 1);
    this.#panes.classList.toggle("to-points", scene.story.size === 1);
    this.#panes.classList.toggle("with-adjacency", scene.story.inputs.length > 3);
    this.#drawDiagrams();
    const { run, story, step } = scene;
    if (story === before?.story && step === before.step) return;

    const given = run.inputTopology.replace(/-(list|strip)/, "").replace("-", " with ");
    const made = run.outputTopology.replace("-", " ");
    this.#notes.input.textContent = given;
    this.#notes.output.textContent = `${made}, max ${story.maxVertices}`;
    this.#notes.slots.textContent = describeSlots(story);
    this.#showStep(scene);
    this.#slots.replaceChildren(...drawSlots(story, step));
    this.#inputs.replaceChildren(inputTable(story));
    this.#outputs.replaceChildren(
      outputTable(story, step, scene.original ? HLSL_CALLS : WGSL_CALLS),
    );
    // Not scrollIntoView, which would move the page as well.
    const row = this.#outputs.querySelector<HTMLElement>(".current");
    if (row) this.#outputs.scrollTop = row.offsetTop - this.#outputs.clientHeight / 2;
  }

  #showStep(scene: Scene): void {
    const { story, step } = scene;
    const [line] = story.lines[step];
    const place = step === 0 ? "start" : line ? `call ${step} of ${story.lastStep - 1}` : "end";
    Object.assign(this.#slider, { max: story.lastStep, value: step, ariaValueText: place });
    this.#notes.step.textContent = place;
    this.#sources.replaceChildren(...sourceRows(scene));
    setText(this.#narration, narrate(story, step));
  }

  #drawDiagrams(): void {
    const { story, step, places } = this.#scene!;
    this.#input.replaceChildren(...drawDiagram(inputDiagram(story, places), sizeOf(this.#input)));
    this.#unroll.parentElement!.hidden = !hasShape(places);
    const seen = hasShape(places) && !this.#unroll.checked ? places : undefined;
    this.#output.replaceChildren(
      ...story.vertices.length > 0
        ? drawDiagram(outputDiagram(story, step, seen), sizeOf(this.#output))
        : [svg("text", { class: "nothing", x: "50%", y: "45%" }, "Nothing is emitted.")],
    );
  }
}

/** A step's line and those that called it. Every step has as many rows, so nothing below moves. */
function sourceRows({ story, step, code, original }: Scene): HTMLElement[] {
  // A port's own helpers come from no line, and are left out.
  const lines = story.lines.map((path) =>
    original ? path.flatMap((line) => original.lines[line - 1] ?? []) : path
  );
  const text = (original?.code ?? code).split("\n");
  const rows = lines[step].map((line, i) => [
    i === 0 ? `line ${line}` : `called from line ${line}`,
    text[line - 1].trim(),
  ]);
  const entry = `${original?.entry ?? "geometry"}()`;
  if (step === 0 || step === story.lastStep) rows.push([step ? "returns from" : "enters", entry]);
  const length = Math.max(1, ...lines.map((path) => path.length));
  return Array.from({ length }, (_, i) => {
    const [place = "", source = ""] = rows[i] ?? [];
    return box("source", note(place), element("code", {}, source));
  });
}

/** It scrolls, so the keyboard must be able to reach it. */
function valuesBox(ariaLabel: string): HTMLElement {
  return element("div", { className: "inspector-values", role: "group", tabIndex: 0, ariaLabel });
}

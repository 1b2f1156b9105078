// The page's HLSL mode: ports a sketch, and shows the WGSL and the shader's controls.
import { ShaderError } from "../../../shared/wgsl/source.ts";
import { describeStray } from "../../../shared/wgsl/stray-characters.ts";
import { HLSL_FILE, type HlslChoices } from "../../playground/hlsl/choices.ts";
import type { Plan, Shaders } from "../../playground/hlsl/mod.ts";
import { loadHlslMode, SHADER_FILE } from "../../playground/main.ts";
import type { Sketch } from "../../playground/sketch.ts";
import { element } from "../demo/element.ts";
import { Editor } from "../editor/editor.ts";
import { HlslControls } from "./hlsl-controls.ts";

export class HlslMode {
  readonly controls: HlslControls;
  readonly pane: HTMLElement;
  /** Of the open draft: the last that ported. */
  plan: Plan | undefined;
  #heading = element("p");
  #wgsl: Editor;
  /** Changes with each draft, so that a port which arrives late is not shown for another. */
  #draft = {};

  constructor(choose: (change: (choices: HlslChoices) => HlslChoices) => void) {
    this.controls = new HlslControls(choose);
    const frame = element("div", { className: "playground-wgsl" });
    this.pane = element("div", { className: "playground-port" }, this.#heading, frame);
    this.#wgsl = new Editor(frame, { language: "wgsl", text: "", label: "Its port to WGSL" });
    this.forget();
  }

  forget(): void {
    this.#draft = {};
    this.#show(undefined, undefined, "The WGSL shows here once the HLSL compiles.");
  }

  /** Rejects with the mistake in the HLSL, and then the last port stays in view. */
  async port(sketch: Sketch): Promise<Plan> {
    const draft = this.#draft;
    const { pairings, planFor } = await loadHlslMode();
    const show = (shaders: Shaders, plan: Plan | undefined, heading: string): void => {
      if (draft === this.#draft) this.#show(shaders, plan, heading);
    };
    try {
      const plan = planFor(sketch);
      show(plan.shaders, plan, "The same shader in WGSL, which is what runs.");
      return plan;
    } catch (error) {
      if (this.plan) this.#heading.textContent = "The WGSL of the last HLSL that compiled.";
      // If the file does not even parse, this throws the same error.
      show(pairings(sketch.code, sketch.hlsl!)[0], this.plan, this.#heading.textContent!);
      throw error;
    }
  }

  #show(shaders: Shaders | undefined, plan: Plan | undefined, heading: string): void {
    this.plan = plan;
    this.controls.show(shaders, plan);
    this.#heading.textContent = heading;
    this.#wgsl.text = plan?.port.code ?? "";
  }
}

/** The translator only quotes a pasted character, which may look right or not show at all. */
export function withStrayNamed(error: Error, code: string): Error {
  if (!(error instanceof ShaderError) || error.file !== HLSL_FILE) return error;
  const stray = error.reason.match(/found "(\P{ASCII})"/u)?.[1];
  return stray ? new ShaderError({ file: HLSL_FILE, code }, error, describeStray(stray)) : error;
}

/** Moves an error in the port, such as an endless loop, to the line of HLSL that it came from. */
export function inHlsl(error: Error, plan: Plan | undefined): Error {
  if (!plan || !(error instanceof ShaderError) || error.file !== SHADER_FILE) return error;
  const line = plan.port.origins[error.line - 1]?.line;
  if (!line) return new Error(`In line ${error.line} of the WGSL: ${error.reason}`);
  const column = plan.source.code.split("\n")[line - 1].search(/\S|$/) + 1;
  return new ShaderError(plan.source, { line, column }, error.reason);
}

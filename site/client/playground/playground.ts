// Joins the parts of the page: drafts, settings, editor, links and the picture.
import { NoAdapterError } from "../../../shared/gpu/device.ts";
import { HLSL_FILE, readChoices } from "../../playground/hlsl/choices.ts";
import { recognise } from "../../playground/hlsl/language.ts";
import type { Plan } from "../../playground/hlsl/mod.ts";
import { fromFragment, toFragment } from "../../playground/link.ts";
import { SHADER_FILE } from "../../playground/main.ts";
import { type Sketch, suitedTopology } from "../../playground/sketch.ts";
import type { Demo } from "../demo/demo.ts";
import { element } from "../demo/element.ts";
import { Session } from "../editing/session.ts";
import { errorsIn, StatusLine } from "../editing/status-line.ts";
import { createWarning, EarlierVersions } from "../editing/store-views.ts";
import { same, Store } from "../editing/store.ts";
import { Editor } from "../editor/editor.ts";
import { hlslLanguage } from "../editor/hlsl.ts";
import { DRAFT_FORMAT, lastOpened, saveLink } from "./drafts.ts";
import { HlslMode, inHlsl, withStrayNamed } from "./hlsl-mode.ts";
import { Picture } from "./picture.ts";
import { Settings } from "./settings.ts";

const PAUSE_MS = 350;
const NOTES = {
  compiling: "Compiling…",
  running: "Running. It recompiles as you type.",
  undrawn: "Running, but with no SV_Position or POSITION to draw. Inspect shows its output.",
  held: "Not compiled yet: it waits for Run this shader.",
  unsupported: "Not compiled: that needs WebGPU.",
};

export class Playground {
  #drafts = new Store(DRAFT_FORMAT);
  #earlier = new EarlierVersions(this.#drafts);
  #hlsl = new HlslMode((change) =>
    this.#edit({ hlsl: readChoices(change(this.#sketch.hlsl!)) }, 0)
  );
  #picture: Picture;
  #settings: Settings;
  #status: StatusLine;
  /** The open draft. The session's outcome is why it does not run, if it does not. */
  #name = "";
  #session!: Session<Sketch, Error | void>;
  #editor!: Editor;
  #shared: Sketch | undefined;

  constructor(
    private root: HTMLElement,
    private demo: Demo,
    private presets: Map<string, Sketch>,
  ) {
    this.#picture = new Picture(this.#part(".demo"), demo, [...presets.values()][0]);
    this.#settings = new Settings(this.#part(".playground-settings"), (to) => this.#edit(to, 0));
    this.#status = new StatusLine(
      this.#part(".playground-status"),
      ({ file, line }) => file === this.#file ? `Line ${line}` : undefined,
      ({ line, column }) => this.#editor.goTo(line, column),
    );
    this.#part(".playground-code").before(createWarning(this.#drafts));
    this.#status.root.after(this.#earlier.root);
    demo.addEventListener("change", () => {
      this.#part("label:has([name=mesh])").hidden = Boolean(demo.loaded.own?.model);
    });
    const menu = this.#part<HTMLSelectElement>("[name=draft]");
    menu.onchange = () => (this.#leaveLink(), this.#open(menu.value));
    this.#part("[name=discard]").onclick = () => this.#discard();
    this.#part("[name=share]").onclick = () => this.#share();
    this.#part("[name=run]").onclick = () => this.#release();
  }

  async start(): Promise<void> {
    const { demo } = this;
    const name = await this.#receiveLink() ?? lastOpened();
    for (const fieldset of this.root.querySelectorAll("fieldset")) fieldset.disabled = false;
    this.#open(this.#names.find((other) => other === name));
    this.#drafts.addEventListener("change", () => this.#showMenu());
    addEventListener("hashchange", async () => {
      const name = await this.#receiveLink();
      if (name) this.#open(name);
    });
    // A shader can pass its trial and fail later, as when time makes a loop endless.
    let late: Error | undefined;
    demo.addEventListener("error", () => {
      if (!this.#session.outcome) {
        this.#session.amend(late = inHlsl(demo.error!, this.#picture.plan));
      }
    });
    demo.addEventListener("frame", () => {
      if (late && this.#session.outcome === late) this.#session.amend(undefined);
    });
  }

  get #names(): string[] {
    return [...new Set([...this.presets.keys(), ...this.#drafts.all().keys()])];
  }

  get #sketch(): Sketch {
    return recognise(this.#session.get(this.#name));
  }

  /** What errors call the text in the editor. */
  get #file(): string {
    return this.#sketch.hlsl ? HLSL_FILE : SHADER_FILE;
  }

  /** Whether the open draft came from a link that the reader has yet to run. */
  get #isNewLink(): boolean {
    return !this.presets.has(this.#name) && this.#drafts.get(this.#name)?.held !== false;
  }

  /** Gives the name of its draft, if the address holds a sketch. */
  async #receiveLink(): Promise<string | undefined> {
    try {
      const sketch = await fromFragment(location.hash);
      if (sketch) this.#say("");
      return sketch && saveLink(this.#drafts, sketch);
    } catch (error) {
      this.#say((error as Error).message, "error");
    }
  }

  #open(name: string = this.#names[0]): void {
    lastOpened(this.#name = name);
    this.#session?.close();
    this.#picture.forget();
    this.#hlsl.forget();
    this.#session = new Session({
      store: this.#drafts,
      originals: { [name]: this.presets.get(name) },
      run: (sketches) => this.#run(recognise(sketches[name])),
      pauseMs: PAUSE_MS,
      trusted: !this.#isNewLink,
    });
    const frame = this.#part(".playground-code");
    // A new editor has no history, so Undo cannot carry a link's code into a draft that runs.
    this.#editor?.destroy();
    frame.replaceChildren();
    this.#editor = new Editor(frame, {
      language: "wgsl",
      text: this.#sketch.code,
      label: "The geometry shader",
      onEdit: (code) => this.#edit({ code }),
      onRun: () => this.#session.held ? this.#part("[name=run]").focus() : this.#session.run(),
      status: this.#status.root,
    });
    this.#settings.show(this.#sketch, true);
    this.#earlier.show(name);
    this.#showMenu();
    this.#session.addEventListener("change", () => this.#update());
    this.#update();
  }

  /** Gives why the sketch does not run, if it does not. */
  async #run(sketch: Sketch): Promise<Error | void> {
    if (this.#settings.mistake) return this.#settings.mistake;
    const session = this.#session;
    let plan: Plan | undefined;
    try {
      if (sketch.hlsl) plan = await this.#hlsl.port(sketch);
      // Another draft may have been opened while the translator was fetched.
      if (session === this.#session) await this.#picture.run(sketch, plan);
    } catch (error) {
      return inHlsl(withStrayNamed(error as Error, sketch.code), plan);
    }
  }

  #edit(change: Partial<Sketch>, pauseMs?: number): void {
    this.#leaveLink();
    this.#session.edit(this.#name, recognise({ ...this.#sketch, ...change }), pauseMs);
  }

  #release(): void {
    this.#leaveLink();
    this.#drafts.mark(this.#name, this.#session.get(this.#name), { held: false });
    this.#session.run();
    // The button goes away, and would take the focus with it.
    this.#part(".demo-view").focus();
  }

  #discard(): void {
    const name = this.#name;
    const isPreset = this.presets.has(name);
    if (!isPreset && !confirm(`Remove your draft “${name}”?`)) return;
    this.#leaveLink();
    if (isPreset) this.#session.reset(name);
    else this.#drafts.remove(name);
    this.#open(isPreset ? name : undefined);
  }

  async #share(): Promise<void> {
    const field = this.#part<HTMLInputElement>("[name=link]");
    const [sketch, mistake] = [this.#sketch, this.#settings.mistake];
    try {
      if (mistake) throw mistake;
      field.value = new URL(await toFragment(sketch), location.href).href;
    } catch (error) {
      return this.#say(`There is no link. ${(error as Error).message}`, "error");
    }
    this.#shared = sketch;
    field.hidden = false;
    field.focus();
    field.select();
    const holds = this.demo.loaded.own?.model
      ? `It holds the shader and its settings, with the ${sketch.mesh} in the place of your model.`
      : "It holds the shader and its settings.";
    try {
      await navigator.clipboard.writeText(field.value);
      this.#say(`The link is copied. ${holds}`);
    } catch {
      this.#say(`Copy this link. ${holds}`);
    }
  }

  /** From here on a link is out of date, and a reload must bring back the draft instead. */
  #leaveLink(): void {
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
    this.#shared = undefined;
    this.#part("[name=link]").hidden = true;
    this.#say("");
  }

  #showMenu(): void {
    const drafts = this.#drafts.all();
    const differs = (name: string): boolean =>
      drafts.has(name) && !same(drafts.get(name), this.presets.get(name));
    const option = (value: string): HTMLElement => {
      const note = this.presets.has(value) && differs(value) ? " (edited)" : "";
      return element("option", { value, selected: value === this.#name }, value + note);
    };
    // The open draft stays on offer even if another tab has removed it.
    const names = new Set([...this.#names, this.#name]);
    this.#part("[name=draft]").replaceChildren(...[...names].map(option));
    const discard = this.#part("[name=discard]");
    discard.textContent = this.presets.has(this.#name) ? "Restore" : "Remove";
    discard.ariaDisabled = String(!differs(this.#name));
  }

  #update(): void {
    const { held, busy, outcome } = this.#session;
    const sketch = this.#sketch;
    if (this.#shared && !same(this.#shared, sketch)) this.#leaveLink();
    this.#editor.text = sketch.code;
    this.#showLanguage(sketch);
    this.#picture.showOnly(sketch);
    this.#part(".playground-gate").hidden = !held;
    this.#part(".playground-gate span").textContent = this.#isNewLink
      ? "came from a link"
      : "was changed in another tab, or restored";

    const ending = outcome instanceof NoAdapterError ? "unsupported" : outcome && "failed";
    const state = held ? "held" : busy ? "compiling" : ending ?? "running";
    this.root.dataset.state = state;
    // The last status stays up while the reader types, so that nothing flickers or is read twice.
    if (busy && this.#status.root.textContent) return;
    const { plan } = this.#picture;
    const isUndrawn = state === "running" && plan && !plan.drawn.position;
    const status = state === "failed" ? outcome! : NOTES[isUndrawn ? "undrawn" : state];
    if (this.#status.show(status)) this.#editor.underline(errorsIn(this.#file, status));
  }

  #showLanguage(sketch: Sketch): void {
    const isHlsl = sketch.hlsl !== undefined;
    const plan = isHlsl ? this.#hlsl.plan : undefined;
    this.root.dataset.language = isHlsl ? "hlsl" : "wgsl";
    this.#editor.highlightAs(isHlsl ? hlslLanguage : undefined);
    const parts = [this.#hlsl.controls.root, this.#hlsl.pane];
    if (!isHlsl) parts.forEach((part) => part.remove());
    else if (!parts[0].isConnected) {
      this.#part(".playground-settings").after(parts[0]);
      this.root.append(parts[1]);
    }
    this.#settings.limitTo(isHlsl, plan);
    const inputTopology = suitedTopology(sketch.inputTopology, plan?.settings.inputTopology);
    this.#settings.show({ ...sketch, inputTopology });
  }

  #say(text: string, kind: "note" | "error" = "note"): void {
    const message = this.#part(".playground-message");
    message.dataset.kind = kind;
    message.textContent = text;
  }

  #part<T extends HTMLElement>(selector: string): T {
    return this.root.querySelector<T>(selector)!;
  }
}

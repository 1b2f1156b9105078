// One step's live picture. It knows nothing of the buttons and the editor around it.
import { Clock } from "../../../shared/chapter/clock.ts";
import { STILL_TIME } from "../../../shared/from-scratch/steps.ts";
import { FrameLoop } from "../demo/frame-loop.ts";
import { same } from "../editing/store.ts";
import type { Code, Frame } from "./messages.ts";
import { ProgramWorker } from "./program-worker.ts";

// Every bundled script lies in the same folder.
const EDITS_WORKER = new URL("step-worker.js", import.meta.url);

/**
 * Events:
 * - `change`: `playing` has changed.
 * - `frame`: the canvas and `report` are new.
 * - `error`: the program has failed after all, and `error` says why. Playing starts it again.
 */
export class LiveStep extends EventTarget {
  report = "";
  error: Error | undefined;
  #worker: ProgramWorker | undefined;
  /** What runs, or last ran. */
  #code: Code;
  #clock = new Clock(STILL_TIME);
  #loop = new FrameLoop(() => this.#frame());
  #playing = false;
  #visible = false;

  /**
   * The program draws at the canvas's size. Nothing is fetched or run until it plays in view.
   * `script` is the worker that holds the step of this `number`.
   */
  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly number: number,
    private script: string,
    private isSoftware: boolean,
  ) {
    super();
    this.#code = number;
  }

  get playing(): boolean {
    return this.#playing;
  }

  set playing(playing: boolean) {
    this.#playing = playing;
    this.#resume();
    this.dispatchEvent(new Event("change"));
  }

  set visible(visible: boolean) {
    this.#visible = visible;
    this.#resume();
  }

  /** Runs `code` from the start. If its first frame fails, this rejects and nothing changes. */
  async run(code: Code): Promise<void> {
    if (this.#worker && same(code, this.#code)) return;
    this.#adopt(code, ...await this.#open(code));
  }

  #resume(): void {
    this.#clock.stop();
    this.#loop.enabled = this.#playing && this.#visible;
    this.#loop.request();
  }

  /** A new worker for each run, so that none finds what another has left. */
  async #open(code: Code): Promise<[ProgramWorker, Frame]> {
    const worker = new ProgramWorker(typeof code === "number" ? this.script : EDITS_WORKER);
    try {
      await worker.start(code, this.canvas.width, this.canvas.height);
      return [worker, await worker.draw(STILL_TIME)];
    } catch (error) {
      worker.destroy();
      throw error;
    }
  }

  #adopt(code: Code, worker: ProgramWorker, first: Frame): void {
    this.#worker?.destroy();
    this.#worker = worker;
    this.#code = code;
    this.#clock = new Clock(STILL_TIME);
    this.#show(first);
  }

  /** An edit may bring another worker at any await. What the old one gives is then dropped. */
  async #frame(): Promise<void> {
    const worker = this.#worker;
    try {
      if (worker) await this.#advance(worker);
      else {
        const [opened, first] = await this.#open(this.#code);
        if (this.#worker) opened.destroy();
        else this.#adopt(this.#code, opened, first);
      }
    } catch (error) {
      if (worker === this.#worker) this.#fail(error as Error);
    }
    this.#loop.request();
  }

  async #advance(worker: ProgramWorker): Promise<void> {
    const began = performance.now();
    this.#clock.tick(began);
    const frame = await worker.draw(this.#clock.time);
    if (worker !== this.#worker) return frame.picture.close();
    this.#show(frame);
    // A software adapter takes the processor from the page, so it gets only half of the time.
    if (this.isSoftware) await new Promise((wake) => setTimeout(wake, performance.now() - began));
  }

  #show({ picture, report }: Frame): void {
    // A copy, which outlasts the worker and its device.
    this.canvas.getContext("2d", { alpha: false })!.drawImage(picture, 0, 0);
    picture.close();
    this.report = report;
    this.error = undefined;
    this.dispatchEvent(new Event("frame"));
  }

  #fail(error: Error): void {
    this.#worker?.destroy();
    this.#worker = undefined;
    this.error = error;
    this.dispatchEvent(new Event("error"));
    this.playing = false;
  }
}

// Runs a from-scratch program for the terminal, the site and the tests. It gives whatever goes
// wrong a file and a line.
import * as glMatrix from "gl-matrix";
import { explainFailure, ScriptError } from "../script/failure.ts";
import { Script } from "../script/script.ts";
import { TracedDevice } from "../script/traced-device.ts";
import { Offscreen, type ScreenOptions } from "./offscreen.ts";
import * as meshes from "./project/meshes.ts";

export interface ProgramOptions extends ScreenOptions {
  /** What errors put before the name of a file. */
  folder?: string;
  /** How long the loops of the set-up, or of one frame, may take. */
  loopSeconds?: number;
}

/** Its methods reject with a `ShaderError` where they know the line, else with a `CourseError`. */
export class FromScratchProgram {
  /** What the program draws on. It holds sRGB bytes, ready to be copied or read. */
  readonly target: GPUTexture;
  #traced: TracedDevice;
  #offscreen: Offscreen;
  #script!: Script;

  /** `files` are those of one step. Whatever the program makes lasts as long as `device`. */
  constructor(
    device: GPUDevice,
    private files: Record<string, string>,
    private options: ProgramOptions,
  ) {
    const shaders = Object.keys(files).filter((name) => name.endsWith(".wgsl"));
    this.#traced = new TracedDevice(device, shaders.map((file) => ({ file, code: files[file] })));
    this.#offscreen = new Offscreen(device, options);
    this.target = this.#traced.adopt(this.#offscreen).target;
  }

  /** Runs `main.ts` from top to bottom. */
  start(): Promise<void> {
    const screen = this.#offscreen.exports(this.#traced.device);
    const { "main.ts": main, ...shaders } = this.files;
    return this.#explained(() => {
      this.#script = new Script(main, {
        "gl-matrix": glMatrix,
        "./screen.ts": screen,
        "./meshes.ts": meshes,
        ...Object.fromEntries(Object.entries(shaders).map(([name, code]) => [`./${name}`, code])),
      });
      return this.#watched(() => this.#script.load());
    });
  }

  drawFrame(time: number): Promise<void> {
    return this.#explained(() => {
      const draw = this.#offscreen.drawFrame;
      if (draw) return this.#watched(() => draw(time));
      throw new ScriptError({ reason: "It never calls run(), so nothing is drawn." });
    });
  }

  #watched(work: () => void | Promise<void>): Promise<void> {
    const limitMs = 1000 * (this.options.loopSeconds ?? 1);
    return this.#traced.checked(() => this.#script.watch(limitMs, work));
  }

  async #explained(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (thrown) {
      if (!(thrown instanceof ScriptError)) throw thrown;
      const { file = "main.ts" } = thrown.failure;
      const path = this.options.folder ? `${this.options.folder}/${file}` : file;
      throw explainFailure({ file: path, code: this.files[file] }, thrown.failure);
    }
  }
}

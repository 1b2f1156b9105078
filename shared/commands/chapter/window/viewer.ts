// The life of an open window: takes its input, and draws whenever the picture is out of date.
import { setTimeout as sleep } from "node:timers/promises";
import type { LoadedChapter } from "../../../chapter/chapter.ts";
import { dragged, ZOOM_STEP } from "../../../scene/turn.ts";
import type { Controls } from "./controls.ts";
import type { WindowRequest } from "./launch.ts";
import type { NativeWindow } from "./native-window.ts";
import { Painter } from "./painter.ts";
import { describeError, pictureCommand } from "./text.ts";
import { warn } from "../../output.ts";

const FRAME_MILLISECONDS = 1000 / 60;

export interface Showing {
  painter: Painter;
  controls: Controls;
}

export class Viewer {
  #stale = true;
  #quitting = false;
  #wantsReload = false;
  #reloadFailed = false;
  #reported: string | undefined;

  constructor(
    private window: NativeWindow,
    private device: GPUDevice,
    private request: WindowRequest,
    private showing: Showing,
    /** Reads the chapter from disk again. */
    private load: () => Promise<LoadedChapter>,
  ) {}

  /** It happens between two frames. */
  requestReload(): void {
    this.#wantsReload = true;
  }

  /** Returns when the window is closed. */
  async run(): Promise<void> {
    this.#listen();
    while (true) {
      const began = performance.now();
      if (this.#wantsReload) await this.#reload();
      this.window.poll();
      const { minimised, closed } = this.window;
      if (this.#quitting || closed) return;

      const { controls, painter } = this.showing;
      const due = this.#stale || (controls.moving && !painter.stuck);
      if (due && !minimised) await this.#draw();
      this.window.title = this.#title;
      await sleep(Math.max(0, began + FRAME_MILLISECONDS - performance.now()));
    }
  }

  get #title(): string {
    const { controls, painter } = this.showing;
    const failed = this.#reloadFailed || painter.error;
    return [
      controls.caption,
      failed && "failed: see the terminal",
      !controls.playing && "paused",
      painter.loaded.chapter.title,
    ].filter(Boolean).join(" | ");
  }

  #listen(): void {
    const turn: Controls["turn"] = (more) => {
      this.showing.controls.turn(more);
      this.#stale = true;
    };
    this.window.listen({
      key: (name, shift) => this.#press(name, shift),
      drag: (across, down) => turn(dragged(across, down)),
      wheel: (notches) => turn({ zoom: ZOOM_STEP ** notches }),
      stale: () => this.#stale = true,
    });
  }

  #press(key: string, shift: boolean): void {
    const { controls, painter } = this.showing;
    this.#stale = true;
    switch (key.toLowerCase()) {
      case "up":
        return controls.choose(-1);
      case "down":
        return controls.choose(1);
      case "left":
        return controls.change(-1, shift);
      case "right":
        return controls.change(1, shift);
      case "+":
      case "=":
        return controls.turn({ zoom: ZOOM_STEP });
      case "-":
        return controls.turn({ zoom: 1 / ZOOM_STEP });
      case " ":
        return void (controls.playing = !controls.playing);
      case "r":
        return controls.reset();
      case "p":
        return console.log(pictureCommand(this.request, painter.loaded, controls));
      case "f5":
        return this.requestReload();
      case "escape":
      case "q":
        this.#quitting = true;
    }
  }

  async #draw(): Promise<void> {
    const { controls, painter } = this.showing;
    this.#stale = false;
    controls.tick(performance.now());
    if (!await this.window.show((target) => painter.paint(target, controls))) this.#stale = true;

    const message = painter.error && describeError(painter.error);
    if (message && message !== this.#reported) warn(`\n${message}`);
    this.#reported = message;
  }

  /** The new chapter takes over only once it has drawn a frame unseen. */
  async #reload(): Promise<void> {
    this.#wantsReload = false;
    try {
      const loaded = await this.load();
      const controls = this.showing.controls.carriedTo(loaded);
      const painter = await Painter.open(this.device, loaded, controls);
      this.showing.painter.destroy();
      this.showing = { painter, controls };
      this.#reloadFailed = false;
      this.#stale = true;
      console.log("\nThe window is up to date.");
    } catch (error) {
      this.#reloadFailed = true;
      warn(`\n${describeError(error)}\nThe window keeps the last version that worked.`);
    }
  }
}

// One live picture of a chapter. It knows nothing of the controls around it: they, and anything
// else that attaches to a demo, call its methods and listen to its events.
import type { LoadedChapter } from "../../../shared/chapter/chapter.ts";
import { Clock } from "../../../shared/chapter/clock.ts";
import type { OwnFiles } from "../../../shared/chapter/own-files.ts";
import type { ParamValue, Values } from "../../../shared/chapter/params.ts";
import type { FrameRecord, Player, View } from "../../../shared/chapter/player.ts";
import type { ShaderFiles } from "../../../shared/gpu/shader-library.ts";
import type { Orbit } from "../../../shared/scene/camera.ts";
import { addTurn, type Turn, turned, UNTURNED } from "../../../shared/scene/turn.ts";
import { CanvasPlayer } from "./canvas-player.ts";
import { FrameLoop } from "./frame-loop.ts";
import { pageGpu } from "./page-gpu.ts";
import { Resolution } from "./resolution.ts";

/** Where a demo starts, and returns to on reset. */
export interface Start {
  params: Values;
  time: number;
}

/** A picture that has not changed for this long is drawn again with all its pixels. */
const REST_MS = 200;

/**
 * Events:
 * - `change`: the parameters, `playing`, `stopAfter`, the shaders or the files have changed.
 * - `stale`: the picture is out of date, for that or any other reason.
 * - `frame`: the GPU has finished a frame.
 * - `error`: a frame has failed.
 * - `lost`: the device has gone, and another will be opened.
 */
export class Demo extends EventTarget {
  /** What went into the latest frame. */
  record: FrameRecord | undefined;
  /** Why the latest frame failed, if it did. Any change tries again. */
  error: Error | undefined;

  #loaded: LoadedChapter;
  #start: Start;
  #params: Values;
  #stopAfter: string | undefined;
  #playing = false;
  #turned = UNTURNED;
  #clock: Clock;
  #device: GPUDevice | undefined;
  #output: CanvasPlayer | undefined;
  /** A player with new shaders or files, which takes over at the next frame. */
  #successor: CanvasPlayer | undefined;
  #trials: Promise<void> = Promise.resolve();
  #loop = new FrameLoop(() => this.#frame());
  #resolution = new Resolution();
  #atRest = true;
  #sharp = false;
  #restTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly canvas: HTMLCanvasElement,
    /** The chapter as it was given, whatever `setShaders` and `setOwn` have done since. */
    readonly original: LoadedChapter,
    start: Start,
  ) {
    super();
    this.#loaded = original;
    this.#start = start;
    this.#params = start.params;
    this.#clock = new Clock(start.time, original.chapter.maxTime);
    this.#loop.request();
  }

  /** The chapter with the shaders and the reader's files that are in use. */
  get loaded(): LoadedChapter {
    return this.#loaded;
  }

  /** Whether any shader in use is not the original's. */
  get edited(): boolean {
    return this.#isEdited(this.#loaded);
  }

  get start(): Readonly<Start> {
    return this.#start;
  }

  /** Missing until the demo first comes into view, and while it recovers from a failure. */
  get player(): Player | undefined {
    return this.#output?.player;
  }

  /** The device for a canvas. With edited shaders, the player's is a stand-in that guards loops. */
  get device(): GPUDevice | undefined {
    return this.#output?.device;
  }

  get params(): Readonly<Values> {
    return this.#params;
  }

  /** What the next frame shows. */
  get view(): View {
    const orbit = turned(this.#chapterOrbit, this.#turned);
    return { params: this.#params, time: this.#clock.time, orbit, stopAfter: this.#stopAfter };
  }

  /** Whether time makes any difference to the picture, with the present parameters. */
  get animated(): boolean {
    return this.loaded.chapter.animated?.(this.#params) ?? true;
  }

  /** Whether the canvas shows the present view with all its pixels, and no frame is to come. */
  get settled(): boolean {
    return this.#sharp && !this.#loop.wanted;
  }

  get playing(): boolean {
    return this.#playing;
  }

  set playing(playing: boolean) {
    this.#playing = playing;
    this.#changed();
  }

  /** The label of the last pass to run. It is dropped once a frame has no such pass. */
  get stopAfter(): string | undefined {
    return this.#stopAfter;
  }

  set stopAfter(label: string | undefined) {
    this.#stopAfter = label;
    this.#changed();
  }

  /** Nothing is drawn while the reader cannot see it. */
  set visible(visible: boolean) {
    this.#clock.stop();
    this.#loop.enabled = visible;
  }

  set(name: string, value: ParamValue): void {
    this.#params = { ...this.#params, [name]: value };
    this.#changed();
  }

  /**
   * Puts `files` in the place of the original's shaders with the same paths: `{}` restores them all.
   * They first draw a frame unseen, with `params` if the demo is to take those too. If that fails,
   * this rejects and the demo goes on as it was.
   */
  setShaders(files: ShaderFiles, params?: Values): Promise<void> {
    return this.#try({ shaders: { ...this.original.shaders, ...files } }, params);
  }

  /**
   * Shows the reader's files with `params`, and makes `start` what reset returns to. They are tried
   * first, as shaders are. `{}` goes back to the chapter's own. The camera and the time go back
   * to the start, from which the chapter shows a file best.
   */
  setOwn(own: OwnFiles, start: Values, params: Values): Promise<void> {
    return this.#try({ own }, params, () => {
      this.#start = { ...this.#start, params: start };
      this.#rewind();
    });
  }

  /** Turns the camera by angles in degrees, and moves it `zoom` times closer. */
  turn(more: Partial<Turn>): void {
    this.#turned = addTurn(this.#chapterOrbit, this.#turned, more);
    this.redraw();
  }

  reset(): void {
    this.#params = this.start.params;
    this.#rewind();
    this.#changed();
  }

  redraw(): void {
    this.#loop.request();
    this.dispatchEvent(new Event("stale"));
  }

  /** Trials take turns, so that new shaders and new files cannot undo each other. */
  #try(change: Partial<LoadedChapter>, params?: Values, onSuccess?: () => void): Promise<void> {
    const trial = this.#trials.then(async () => {
      const loaded = { ...this.#loaded, ...change };
      const player = await this.#openPlayer((await pageGpu()).device, loaded);
      try {
        const view = params ? { params, time: this.#clock.time } : this.view;
        await player.drawUnseen({ ...view, stopAfter: undefined });
      } catch (error) {
        player.destroy();
        throw error;
      }
      this.#successor?.destroy();
      this.#successor = player;
      this.#loaded = loaded;
      this.#params = params ?? this.#params;
      onSuccess?.();
      this.#changed();
    });
    this.#trials = trial.catch(() => {});
    return trial;
  }

  #isEdited({ shaders }: LoadedChapter): boolean {
    return Object.keys(shaders).some((file) => shaders[file] !== this.original.shaders[file]);
  }

  get #chapterOrbit(): Orbit {
    return this.#loaded.chapter.orbit(this.#params, this.#loaded.own);
  }

  #rewind(): void {
    this.#clock.time = this.start.time;
    this.#turned = UNTURNED;
  }

  #changed(): void {
    this.dispatchEvent(new Event("change"));
    this.redraw();
  }

  async #frame(): Promise<void> {
    clearTimeout(this.#restTimer);
    try {
      if (this.#successor || this.#output?.device !== this.#device) this.#close();
      this.#output ??= await this.#open();
      await this.#draw(this.#output);
      this.error = undefined;
      this.dispatchEvent(new Event("frame"));
    } catch (error) {
      // A player remembers its first error, so the next try needs a new one.
      this.#close();
      if (this.#stopAfter !== undefined) return void (this.stopAfter = undefined);
      this.error = error instanceof Error ? error : new Error(String(error));
      this.dispatchEvent(new Event("error"));
    }
  }

  async #draw(output: CanvasPlayer): Promise<void> {
    const moving = this.#playing && this.animated;
    const began = performance.now();
    if (moving) this.#clock.tick(began);
    else this.#clock.stop();

    const full = this.#resolution.full(devicePixelRatio);
    const hurried = moving || !this.#atRest;
    const ratio = hurried ? this.#resolution.moving(devicePixelRatio) : full;
    this.#atRest = false;
    this.record = await output.draw(this.canvas, this.view, ratio);
    if (hurried) this.#resolution.record(performance.now() - began, devicePixelRatio);

    this.#sharp = ratio === full;
    if (moving) this.#loop.request();
    else if (!this.#sharp) this.#restTimer = setTimeout(() => this.#sharpen(), REST_MS);
  }

  #sharpen(): void {
    this.#atRest = true;
    this.#loop.request();
  }

  async #open(): Promise<CanvasPlayer> {
    const { device } = await pageGpu();
    if (device !== this.#device) device.lost.then(() => this.#recover());
    this.#device = device;
    const successor = this.#successor;
    this.#successor = undefined;
    if (successor?.device === device) return successor;
    successor?.destroy();
    return await this.#openPlayer(device, this.loaded);
  }

  /** An edit in one file can set the bound of a loop in another, so all are guarded. */
  async #openPlayer(device: GPUDevice, loaded: LoadedChapter): Promise<CanvasPlayer> {
    if (loaded.shaders === this.original.shaders) return await CanvasPlayer.open(device, loaded);
    // Fetched as the editor opens, before any edit, so that editing goes on offline.
    const { guardLoops } = await import("../../../shared/loop-guard/mod.ts");
    const sources = Object.entries(loaded.shaders).map(([file, code]) => ({ file, code }))
      .filter(({ file }) => !file.endsWith(".json"));
    const guard = this.#isEdited(loaded) ? guardLoops(device, sources) : undefined;
    return await CanvasPlayer.open(device, loaded, guard);
  }

  #recover(): void {
    // The next frame closes the player: one that is being opened just now is also of no use.
    this.#device = undefined;
    this.dispatchEvent(new Event("lost"));
    this.redraw();
  }

  #close(): void {
    this.#output?.destroy();
    this.#output = this.record = undefined;
    this.#sharp = false;
  }
}

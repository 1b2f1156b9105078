import { mat4 } from "gl-matrix";
import type { TracedRun } from "../chapter/host.ts";
import { Player } from "../chapter/player.ts";
import { CourseError } from "../errors.ts";
import type { GeometryStage } from "../geometry/mod.ts";
import { type Destroyable, memoize, Resources } from "../gpu/resources.ts";
import { inspectRuns, type IntactRuns } from "./inspected-run.ts";
import { Tracer } from "./tracer.ts";
import type { DrawnFrame, InspectedRun } from "./types.ts";

/** A simulation that catches up makes hundreds of runs in a frame. Only the last are offered. */
const MAX_LISTS = 12;

/** `original` is the file that the shader was ported from, if it was. */
function labelsOf(runs: TracedRun[], original?: string): Map<TracedRun, string> {
  const byShader = Map.groupBy(runs, ({ shader }) => original ?? shader);
  return new Map([...byShader].flatMap(([shader, alike]) =>
    alike.map((run, i) => {
      const number = alike.length > 1 ? `, run ${i + 1}` : "";
      return [run, `${shader}${number}${run.append ? " (appended)" : ""}`];
    })
  ));
}

/** Runs that fill one target from one list leave each other's work intact. Any other is alone. */
function listsOf(runs: TracedRun[]): TracedRun[][] {
  const lists: TracedRun[][] = [];
  for (const run of runs) {
    if (!run.continues) lists.push([]);
    lists.at(-1)!.push(run);
  }
  return lists;
}

/** The matrix that takes what a frame's runs emit to where its draws put it. */
export function outputToClip(frame: Pick<DrawnFrame, "loaded" | "view" | "record">): mat4 {
  const { loaded: { chapter }, view, record: { camera } } = frame;
  const toWorld = chapter.outputToWorld?.(view.time ?? chapter.time) ?? mat4.create();
  return mat4.multiply(mat4.create(), camera.viewProjection, toWorld);
}

/** Inspects one frame at a time, and keeps its compiled shaders from each to the next. */
export class Inspector {
  #tracers = new Map<GeometryStage, Tracer>();
  #replays = new Resources();

  constructor(readonly device: GPUDevice) {}

  /** The runs that made a frame, in order. Those of the frame before can no longer be used. */
  async runsOf(frame: DrawnFrame): Promise<InspectedRun[]> {
    this.#release(frame.record.runs);
    const replays = this.#replays;
    const checkCurrent = (made?: Destroyable) => {
      if (replays === this.#replays) return;
      made?.destroy();
      throw new CourseError("The inspector has moved on to another frame.");
    };
    /** Draws the frame again from nothing, on a player that keeps the buffers as they stop. */
    const replay = async (stopAfterRuns?: number) => {
      checkCurrent();
      const player = await Player.open(this.device, frame.loaded);
      checkCurrent(player);
      const view = { ...frame.view, stopAfterRuns };
      return replays.add(player).picture(frame.width, frame.height, view);
    };

    // A simulation at rest makes no runs, and one in motion only the latest. A replay makes all.
    const fromStart = memoize(() => replay());
    const { runs, endsWithRun } = frame.record.runs.length > 0 ? frame.record : await fromStart();

    const intact = async (list: TracedRun[]): Promise<IntactRuns> => {
      const later = runs.length - 1 - runs.indexOf(list.at(-1)!);
      // Whatever follows a run may have overwritten what it read or wrote.
      if (later > 0 || !endsWithRun) {
        list = (await replay((await fromStart()).runs.length - later)).runs.slice(-list.length);
      }
      checkCurrent();
      const [{ stage }] = list;
      if (!this.#tracers.has(stage)) this.#tracers.set(stage, new Tracer(stage));
      return { runs: list, tracer: this.#tracers.get(stage)! };
    };
    const { file, position } = frame.loaded.chapter.portedFrom?.(frame.loaded.shaders) ?? {};
    const screen = {
      outputToClip: outputToClip(frame),
      position,
      aspect: frame.width / frame.height,
    };
    const labels = labelsOf(runs, file);
    return listsOf(runs).slice(-MAX_LISTS).flatMap((list) =>
      inspectRuns({ runs: list, labels, intact: () => intact(list), ...screen })
    );
  }

  destroy(): void {
    this.#release([]);
  }

  /** Frees everything but the tracers that these runs can use. */
  #release(kept: TracedRun[]): void {
    this.#replays.destroy();
    this.#replays = new Resources();
    for (const [stage, tracer] of this.#tracers) {
      if (kept.some((run) => run.stage === stage)) continue;
      tracer.destroy();
      this.#tracers.delete(stage);
    }
  }
}

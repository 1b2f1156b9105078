// The worker for steps as the course wrote them. They are tested, so they need no guard.
// The build gives each program a copy that holds its steps, and points their screen.ts here.
import type * as Screen from "../../../shared/from-scratch/project/screen.ts";
import { Offscreen } from "../../../shared/from-scratch/offscreen.ts";
import { explainGpuError, openErrorScope } from "../../../shared/gpu/error-scope.ts";
import { servePrograms } from "./serve.ts";

export let device: GPUDevice, format: GPUTextureFormat, screen: GPUTextureView;
export let width: number, height: number;
export let report: typeof Screen.report, run: typeof Screen.run;

/** Each of `steps` runs its `main.ts` from top to bottom. */
export function serveSteps(steps: (() => Promise<void>)[]): void {
  servePrograms<number>((given, step, options) => {
    const offscreen = new Offscreen(given, options);
    ({ device, format, screen, width, height, report, run } = offscreen.exports(given));
    return {
      target: offscreen.target,
      start: () => watched(steps[step - 1]),
      drawFrame: (time) => watched(() => offscreen.drawFrame!(time)),
    };
  }, (thrown) => new Error(String(thrown)));
}

/** A reader's device may still refuse the work, or run out of memory. */
async function watched(work: () => void | Promise<void>): Promise<void> {
  const close = openErrorScope(device);
  await work();
  const error = await close();
  if (error) throw explainGpuError(error);
}

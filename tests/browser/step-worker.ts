import type { Page } from "playwright-core";
import { STILL_TIME } from "../../shared/from-scratch/steps.ts";
import type { Code } from "../../site/client/step/messages.ts";
import { addModule } from "./bundled.ts";

/**
 * For a page one folder down in the built site. Gives a function that runs code in a step's worker,
 * and gives the last of `frames` pictures, or else the error's `message`. Each worker is opened once.
 */
export async function addStepWorker(page: Page, seconds = 120) {
  await addModule(
    page,
    `import { ProgramWorker } from "./site/client/step/program-worker.ts";
    const workers = {};
    globalThis.draw = async (code, [width, height], frames, script) => {
      const worker = workers[script] ??= new ProgramWorker("../" + script, ${seconds});
      await worker.start(code, width, height);
      const context = new OffscreenCanvas(width, height).getContext("2d");
      while (frames--) context.drawImage((await worker.draw(${STILL_TIME})).picture, 0, 0);
      return { width, height, data: context.getImageData(0, 0, width, height).data.join() };
    };`,
  );
  return async (code: Code, size = [1, 1], frames = 1, script = "assets/step-worker.js") => {
    const drawn = await page.evaluate(
      (args) =>
        Reflect.get(globalThis, "draw")(...args).catch(({ message }: Error) => ({ message })),
      [code, size, frames, script],
    );
    return { ...drawn, data: Uint8Array.from(drawn.data?.split(",") ?? []) };
  };
}

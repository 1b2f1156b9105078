// The worker's end of a step: runs a from-scratch program on a device of its own. The program can
// reach nothing but the language's built-ins, gl-matrix, screen.ts and meshes.ts.
import type { ScreenOptions } from "../../../shared/from-scratch/offscreen.ts";
import type { FromScratchProgram } from "../../../shared/from-scratch/program.ts";
import { openGpu } from "../../../shared/gpu/device.ts";
import { lockDown } from "../../../shared/script/lock-down.ts";
import { ShaderError } from "../../../shared/wgsl/source.ts";
import type { Code, Frame, Reply, Request } from "./messages.ts";

type Program = Pick<FromScratchProgram, "target" | "start" | "drawFrame">;

const send: (reply: Reply, options?: StructuredSerializeOptions) => void = self.postMessage
  .bind(self);
const canvas = new OffscreenCanvas(1, 1);
const context = canvas.getContext("webgpu")!;
let program: Program;
let report = "";

/** `explain` words the failure of a promise that the program did not await. */
export function servePrograms<Given extends Code>(
  open: (device: GPUDevice, code: Given, options: ScreenOptions) => Program,
  explain: (thrown: unknown, code: Given) => Error,
): void {
  const opening = openGpu();
  let code: Given;
  /** What went wrong outside any request. The next reply tells of it. */
  let stray: Error | undefined;

  async function answer(request: Request): Promise<void> {
    const { device } = await opening;
    let frame: Frame | undefined;
    if ("start" in request) {
      const { width, height } = request;
      Object.assign(canvas, { width, height });
      code = request.start as Given;
      report = "";
      program = open(device, code, { width, height, onReport: (text) => report = text });
      await program.start();
    } else frame = await draw(device, request.draw);
    if (stray) throw stray;
    send({ frame }, { transfer: frame ? [frame.picture] : [] });
  }

  self.addEventListener("message", ({ data }: MessageEvent<Request>) => {
    answer(data).catch((error) => fail(stray ?? error));
  });
  self.addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    stray ??= explain(event.reason, code);
  });
  opening.then(({ device }) => {
    device.lost.then(() => stray = new Error("The graphics device was lost."));
    lockDown();
    send({});
  }, fail);
}

async function draw(device: GPUDevice, time: number): Promise<Frame> {
  await program.drawFrame(time);
  // For each frame, as Firefox forgets it when the picture is taken.
  context.configure({ device, format: "rgba8unorm", usage: GPUTextureUsage.COPY_DST });
  const encoder = device.createCommandEncoder();
  const [from, to] = [program.target, context.getCurrentTexture()];
  encoder.copyTextureToTexture({ texture: from }, { texture: to }, [from.width, from.height]);
  device.queue.submit([encoder.finish()]);
  const picture = canvas.transferToImageBitmap();
  await device.queue.onSubmittedWorkDone();
  return { picture, report };
}

function fail(error: Error): void {
  if (!(error instanceof ShaderError)) return send({ error: { reason: error.message } });
  const { reason, file, line, column } = error;
  send({ error: { reason, place: { file, line, column } } });
}

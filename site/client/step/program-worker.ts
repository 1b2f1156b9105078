// The page's end of a step's worker.
import { CourseError } from "../../../shared/errors.ts";
import { ShaderError } from "../../../shared/wgsl/source.ts";
import { countDown } from "../../../shared/workbook/time-limit.ts";
import type { Code, Files, Frame, Reply, Request } from "./messages.ts";

/** The worker stops loops much sooner. This leaves time to build pipelines in software. */
const MOST_SECONDS = 20;

/** It takes one request at a time. They reject with a `ShaderError` where the line is known. */
export class ProgramWorker {
  #worker: Worker;
  #pending = Promise.withResolvers<Frame | undefined>();
  #ready: Promise<unknown> = this.#pending.promise;
  #files: Files = {};

  constructor(url: URL | string, private seconds: number = MOST_SECONDS) {
    this.#worker = new Worker(url, { type: "module" });
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#settle(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.destroy(event.message ?? "The code that runs this step did not load. Are you offline?");
    };
  }

  /** Runs `main.ts` from top to bottom. */
  async start(code: Code, width: number, height: number): Promise<void> {
    await this.#ready;
    if (typeof code !== "number") this.#files = code;
    await this.#ask({ start: code, width, height });
  }

  async draw(time: number): Promise<Frame> {
    return (await this.#ask({ draw: time }))!;
  }

  /** Frees its device too. A request that is under way rejects with `reason`. */
  destroy(reason: string = "The program was stopped."): void {
    this.#worker.terminate();
    this.#pending.reject(new CourseError(reason));
  }

  #ask(request: Request): Promise<Frame | undefined> {
    this.#pending = Promise.withResolvers();
    this.#worker.postMessage(request);
    const tooLong = `The program drew nothing for ${this.seconds} s, and was stopped. ` +
      "Look for a recursion or an await that never ends.";
    return this.#pending.promise.finally(countDown(this.seconds, () => this.destroy(tooLong)));
  }

  #settle({ frame, error }: Reply): void {
    if (!error) return this.#pending.resolve(frame);
    const { reason, place } = error;
    if (!place) return this.#pending.reject(new CourseError(reason));
    const source = { file: place.file, code: this.#files[place.file] };
    this.#pending.reject(new ShaderError(source, place, reason));
  }
}

// The picture that stands in for each demo and step until it starts, or where there is no WebGPU.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { encode } from "jpeg-js";
import type { LoadedChapter } from "../../shared/chapter/chapter.ts";
import { defaults } from "../../shared/chapter/params.ts";
import { Player, type View } from "../../shared/chapter/player.ts";
import { failOnGpuError, openDenoGpu } from "../../shared/course/machine/adapter.ts";
import { ROOT } from "../../shared/course/catalog.ts";
import { photographStep } from "../../shared/course/machine/step.ts";
import { isDraft, writeWhole } from "../../shared/course/write.ts";
import { CourseError } from "../../shared/errors.ts";
import type { FromScratch } from "../../shared/from-scratch/steps.ts";
import type { Gpu } from "../../shared/gpu/device.ts";
import { bundledText } from "./bundle.ts";
import { escapeHtml } from "./html.ts";
import type { Place } from "./problems.ts";
import type { SiteFiles } from "./publish.ts";

export const STILL_SIZE = { width: 1200, height: 675 } as const;
/** In the proportions of the project's own canvas. */
export const STEP_SIZE = { width: 1200, height: 750 } as const;

/** High, because many scenes have lines one pixel wide. */
const QUALITY = 88;
const CACHE = join(ROOT, "out", "stills");
const REPORT = /<!--report of (.*?)-->/g;

interface Request {
  view: View;
  place: Place;
}

interface StepRequest {
  program: FromScratch;
  step: number;
  place: Place;
}

/** Takes requests while pages are rendered, and draws only once they are all found correct. */
export class Stills {
  #requests = new Map<LoadedChapter, Map<string, Request>>();
  #steps = new Map<string, StepRequest>();
  /** What each step gave to `report`, by the URL of its picture. */
  #reports = new Map<string, string>();
  #gpu?: Gpu;

  /** Gives the URL that the picture will have, from the root of the site. */
  request(loaded: LoadedChapter, { params, time }: View, place: Place): string {
    const { id, chapter } = loaded;
    const view = { params: { ...defaults(chapter.params), ...params }, time: time ?? chapter.time };
    const url = `assets/stills/${id}-${hash(view)}.jpg`;
    const requests = this.#requests.get(loaded) ?? new Map<string, Request>();
    if (!requests.has(url)) requests.set(url, { view, place });
    this.#requests.set(loaded, requests);
    return url;
  }

  /** The same for a step. `report` holds the place of its text, for `fillReports`. */
  requestStep(program: FromScratch, step: number, place: Place): { url: string; report: string } {
    const url = `assets/stills/${hash(program.folder)}-step-${step}.jpg`;
    if (!this.#steps.has(url)) this.#steps.set(url, { program, step, place });
    return { url, report: `<!--report of ${url}-->` };
  }

  /** Those that pages show a step of. */
  get programs(): FromScratch[] {
    const all = [...this.#steps.values()].map(({ program }) => [program.folder, program] as const);
    return [...new Map(all).values()];
  }

  async render(): Promise<SiteFiles> {
    const files = await this.#renderSteps();
    try {
      for (const [loaded, requests] of this.#requests) {
        for (const entry of await this.#renderChapter(loaded, requests)) files.set(...entry);
      }
    } finally {
      this.#gpu?.device.destroy();
    }
    return files;
  }

  /** For after `render`. */
  fillReports(html: string): string {
    return html.replace(REPORT, (_, url) => escapeHtml(this.#reports.get(url)!));
  }

  async #renderChapter(loaded: LoadedChapter, requests: Map<string, Request>): Promise<SiteFiles> {
    const { id, main = `chapters/${id}/main.ts`, shaders } = loaded;
    const code = await bundledText(main, "shared/chapter/player.ts");
    const cache = new Cache(id, hash([code, shaders, STILL_SIZE, QUALITY]));
    const files: SiteFiles = new Map();
    let player: Player | undefined;
    try {
      for (const [url, { view, place }] of requests) {
        const jpeg = await cache.get(`${hash(view)}.jpg`, async () => {
          this.#gpu ??= await openDenoGpu();
          const opened = player ??= await Player.open(this.#gpu.device, loaded);
          const draw = () => opened.picture(STILL_SIZE.width, STILL_SIZE.height, view);
          const { picture } = await drawing("demo", place, failOnGpuError(opened.device, draw));
          return encode(picture, QUALITY).data;
        });
        files.set(url, jpeg);
      }
    } finally {
      player?.destroy();
    }
    return files;
  }

  async #renderSteps(): Promise<SiteFiles> {
    const files: SiteFiles = new Map();
    let runner: string | undefined;
    for (const [url, request] of this.#steps) {
      runner ??= await bundledText("shared/from-scratch/program.ts");
      const { program, step, place } = request;
      const version = hash([runner, program.files, STEP_SIZE, QUALITY]);
      const cache = new Cache(program.folder.replaceAll("/", "-"), version);
      let drawn: ReturnType<typeof drawStep> | undefined;
      const draw = () => drawn ??= drawing("step", place, drawStep(request));
      files.set(url, await cache.get(`${step}.jpg`, async () => (await draw()).jpeg));
      const report = await cache.get(`${step}.txt`, async () => (await draw()).report);
      this.#reports.set(url, new TextDecoder().decode(report));
    }
    return files;
  }
}

/** The files of one chapter or program. Another version's go once this one has drawn. */
class Cache {
  #folder: string;

  constructor(name: string, private version: string) {
    this.#folder = join(CACHE, name);
  }

  async get(name: string, make: () => Promise<Uint8Array>): Promise<Uint8Array> {
    const file = join(this.#folder, `${this.version}-${name}`);
    if (existsSync(file)) return Deno.readFileSync(file);
    const bytes = await make();
    inCache(() => {
      writeWhole(file, bytes);
      for (const { name } of Deno.readDirSync(this.#folder)) {
        if (!name.startsWith(this.version) && !isDraft(name)) {
          Deno.removeSync(join(this.#folder, name));
        }
      }
    });
    return bytes;
  }
}

function inCache(change: () => void): void {
  try {
    change();
  } catch {
    // The cache only saves time, so a read-only checkout builds without it.
  }
}

async function drawStep(
  { program, step }: StepRequest,
): Promise<{ jpeg: Uint8Array; report: Uint8Array }> {
  // What a program makes is freed only with its device.
  const { device } = await openDenoGpu();
  const { picture, report } = await photographStep(device, program, step, STEP_SIZE)
    .finally(() => device.destroy());
  if (picture.data.every((byte) => byte === 0)) {
    throw new CourseError("It leaves the screen blank.");
  }
  return { jpeg: encode(picture, QUALITY).data, report: new TextEncoder().encode(report) };
}

/** Gives a failure the place of the block that asked for the picture. */
async function drawing<T>(kind: string, { file, line }: Place, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof CourseError)) throw error;
    throw new CourseError(`${file}:${line}: This ${kind} cannot be drawn.\n${error.message}`);
  }
}

function hash(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 12);
}

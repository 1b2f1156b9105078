// The process of `chapter --window`, which `launch.ts` starts.
import type { LoadedChapter } from "../../../chapter/chapter.ts";
import { CourseError, UsageError } from "../../../errors.ts";
import { type Gpu, NoAdapterError } from "../../../gpu/device.ts";
import { isOpenGl, openDenoGpu } from "../../../course/machine/adapter.ts";
import { loadChapter } from "../../../course/catalog.ts";
import { FIXES } from "../../../course/machine/fixes.ts";
import { withOwnFiles } from "../../../course/own-files.ts";
import { parseSize, parseTime } from "../../picture-options.ts";
import { watchSaves } from "../watch/saves.ts";
import { Controls } from "./controls.ts";
import { forgetChapterModules } from "./fresh-modules.ts";
import {
  connectToDisplay,
  type Glfw,
  loadGlfw,
  NoWindowError,
} from "../../../course/machine/glfw.ts";
import type { WindowRequest } from "./launch.ts";
import { NativeWindow } from "./native-window.ts";
import { Painter } from "./painter.ts";
import { describeError, describeNoWindow, describeWindow, pictureCommand } from "./text.ts";
import { type Showing, Viewer } from "./viewer.ts";
import { say, warn } from "../../output.ts";

const request: WindowRequest = JSON.parse(Deno.args[0]);
/** Asks for the next try: at first of opening the chapter, later of reloading it. */
let onSave = (): void => {};

async function load(): Promise<LoadedChapter> {
  return await withOwnFiles(await loadChapter(request.id), request);
}

function reload(): Promise<LoadedChapter> {
  forgetChapterModules();
  return load();
}

async function openMachine(): Promise<Gpu & { glfw: Glfw }> {
  const glfw = loadGlfw();
  connectToDisplay(glfw);
  const gpu = await openDenoGpu().catch((error) => {
    if (!(error instanceof NoAdapterError)) throw error;
    throw new NoWindowError("WebGPU found no graphics adapter.", FIXES.driver);
  });
  if (await isOpenGl(gpu.device)) {
    throw new NoWindowError("WebGPU is drawing through OpenGL, which has none.", FIXES.driver);
  }
  return { ...gpu, glfw };
}

let machine: ReturnType<typeof openMachine> | undefined;

/** Wrong usage is found before the machine is asked for anything. */
async function prepare(loaded: LoadedChapter): Promise<Showing> {
  const time = request.time ? parseTime(request.time, loaded.chapter.maxTime) : undefined;
  const controls = new Controls(loaded, { settings: request.set, time });
  const { device } = await (machine ??= openMachine());
  return { controls, painter: await Painter.open(device, loaded, controls) };
}

/** With --watch, a chapter that is broken from the start is waited for. */
async function firstShowing(): Promise<Showing & { saved: Promise<void> }> {
  for (let read = load;; read = reload) {
    const saved = new Promise<void>((resolve) => onSave = resolve);
    try {
      return { ...await prepare(await read()), saved };
    } catch (error) {
      await machine; // no save mends that
      if (!request.watch || error instanceof UsageError) throw error;
      warn(`${describeError(error)}\nThe window opens once a save has mended that.\n`);
      await saved;
    }
  }
}

async function show(): Promise<void> {
  const size = parseSize(request.size);
  if (request.watch) watchSaves(request, () => onSave());
  const { saved, ...showing } = await firstShowing();
  const { glfw, device, adapter } = await machine!;
  const viewer = new Viewer(new NativeWindow(glfw, device, size), device, request, showing, reload);
  onSave = () => viewer.requestReload();
  saved.then(onSave); // one that came while the window was opening

  const { loaded } = showing.painter;
  say(describeWindow(loaded, adapter));
  if (request.watch) {
    const once = pictureCommand(request, loaded, showing.controls);
    say(`\nReloads on every save. To render a PNG once: ${once}`);
  }
  const lost = device.lost.then(({ message }) => {
    throw new CourseError(`The graphics device was lost: ${message}`);
  });
  await Promise.race([viewer.run(), lost]);
}

try {
  await show();
  Deno.exit(0);
} catch (error) {
  const noWindow = error instanceof NoWindowError;
  warn(noWindow ? describeNoWindow(request.id, error) : describeError(error));
  Deno.exit(error instanceof UsageError ? 2 : 1);
}

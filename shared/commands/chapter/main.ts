// `deno task chapter`: renders a chapter to a PNG.
import { join } from "node:path";
import { type LoadedChapter, startingValues } from "../../chapter/chapter.ts";
import { applies, formatValue, parseSettings, type Values } from "../../chapter/params.ts";
import { Player } from "../../chapter/player.ts";
import { UsageError } from "../../errors.ts";
import { failOnGpuError, openDenoGpu } from "../../course/machine/adapter.ts";
import { chapterIds, chapterNumber, findChapter, loadChapter, ROOT } from "../../course/catalog.ts";
import { describeIdle, describeRender, listChapters, listParameters } from "./text.ts";
import { type Arguments, runCommand } from "../command.ts";
import { shownPath, userPath } from "../../course/paths.ts";
import { print, say, warn } from "../output.ts";
import { withOwnFiles } from "../../course/own-files.ts";
import { checkPngName, parseSize, parseTime } from "../picture-options.ts";
import { encodePng } from "../../course/png.ts";
import { sideFiles } from "../../course/side-files.ts";
import { drawPicture, findTerminal } from "../terminal-picture.ts";
import { checkOutput, type WriteOptions, writeWhole } from "../../course/write.ts";
import { wrap } from "../wrap.ts";

// Given a plain string, Deno would look through all that these import before every run.
const stepDrawer = (): Promise<typeof import("./step.ts")> =>
  import(import.meta.resolve("./step.ts"));
const liveRunner = (): Promise<typeof import("./live.ts")> =>
  import(import.meta.resolve("./live.ts"));

const OPTIONS = {
  out: { value: "FILE", help: "The PNG to write. By default it goes in out/." },
  size: { value: "WxH", help: "Its size in pixels, 960x600 by default." },
  time: { value: "SECONDS", help: "The moment of the animation to show." },
  step: { value: "K", help: "Renders that step of the chapter's from-scratch program." },
  set: { value: "NAME=VALUE", multiple: true, help: "Sets a parameter. May be repeated." },
  model: { value: "FILE", help: "Shows your own model: .obj, .gltf, .glb or .stl." },
  texture: { value: "FILE", help: "Uses your own picture: PNG or JPEG." },
  watch: { help: "Renders again whenever a shader, the TypeScript or your own file is saved." },
  window: { help: "Shows it live in a window, where you can turn it and change its parameters." },
  json: {
    help:
      "Prints { image, adapter, params, stats } and nothing else. With --step: { image, adapter, step, steps, report }.",
  },
} as const;

type Given = Arguments<typeof OPTIONS>["options"];

async function list({ set, json, ...forOneChapter }: Given): Promise<void> {
  if (set.length > 0 || Object.values(forOneChapter).some(Boolean)) {
    throw new UsageError(`Say which chapter to render; choose from ${chapterIds().join(", ")}.`);
  }
  const chapters = await Promise.all(chapterIds().map(loadChapter));
  const entries = chapters.map(({ id, chapter: { title, summary } }) => ({ id, title, summary }));
  if (json) console.log(JSON.stringify(entries));
  else say(listChapters(chapters));
}

function picturePath(id: string, { out, step }: Given): string {
  return out ?? join(ROOT, "out", `${id}${step ? `-step-${Number(step)}` : ""}.png`);
}

function protectInputs({ model, texture }: Given): WriteOptions {
  const inputs = [model ?? [], texture ?? [], sideFiles(model)].flat();
  return { inputs, option: "--out" };
}

async function render(loaded: LoadedChapter, options: Given): Promise<void> {
  const { id, chapter } = loaded;
  const params = parseSettings(chapter.params, options.set, startingValues(loaded));
  const size = parseSize(options.size);
  const time = options.time ? parseTime(options.time, chapter.maxTime) : chapter.time;
  const out = picturePath(id, options);
  warnOfIdleSettings(loaded, params);

  const { device, adapter } = await openDenoGpu();
  const { picture, png, stats } = await failOnGpuError(device, async () => {
    const player = await Player.open(device, loaded);
    const { picture } = await player.picture(...size, { params, time });
    // Reading the statistics back is a wait, which the encoding fills.
    const [stats, png] = await Promise.all([player.stats(), encodePng(picture)]);
    return { picture, png, stats };
  });
  writeWhole(out, png, protectInputs(options));

  if (options.json) {
    return await print([JSON.stringify({ image: userPath(out), adapter, params, stats }), "\n"]);
  }
  const terminal = findTerminal();
  const files = { model: options.model, texture: options.texture };
  const report = describeRender(loaded, { image: shownPath(out), size, adapter, stats, files });
  await print([terminal ? drawPicture(terminal, picture, png) : "", wrap(report), "\n"]);
}

async function renderStep(id: string, options: Given): Promise<void> {
  const size = parseSize(options.size);
  const time = options.time ? parseTime(options.time) : undefined;
  const { drawStep } = await stepDrawer();
  const { picture, ...drawn } = await drawStep(id, options.step!, size, time);
  const [out, png] = [picturePath(id, options), encodePng(picture)];
  writeWhole(out, png, protectInputs(options));

  if (options.json) return await print([JSON.stringify({ image: userPath(out), ...drawn }), "\n"]);
  const terminal = findTerminal();
  await print([
    terminal ? drawPicture(terminal, picture, png) : "",
    drawn.report ? `${drawn.report}\n` : "",
  ]);
  say(`Wrote step ${drawn.step} of ${drawn.steps} to ${shownPath(out)}.`);
  const command = `deno task new ${chapterNumber(id)} DIR --step ${drawn.step}`;
  say(`\`${command}\` makes it a project of your own.`);
}

function checkStepOptions(options: Given): void {
  const other = (["set", "model", "texture", "watch", "window"] as const)
    .find((name) => name === "set" ? options.set.length > 0 : options[name]);
  if (!other) return;
  throw new UsageError(
    `--${other} is for the finished demo, not for --step. To change a step and see it live, make ` +
      "it a project with `deno task new`.",
  );
}

/** A setting that changes nothing would leave the reader looking for a difference. */
function warnOfIdleSettings(loaded: LoadedChapter, values: Values): void {
  const usual = startingValues(loaded);
  for (const [name, param] of Object.entries(loaded.chapter.params)) {
    if (values[name] === usual[name] || applies(param, values, loaded.own)) continue;
    warn(`Note: ${name} has no effect ${describeIdle(param, loaded.own)}.`);
  }
  const name = loaded.own?.texture && loaded.chapter.textureHiddenBy?.(values);
  if (name) {
    warn(`Note: --texture is not shown with ${name}=${formatValue(values[name])}.`);
  }
}

await runCommand({
  name: "chapter",
  summary: "Renders a chapter (3, 03 or normal-drawing) to a PNG. With none, lists the chapters.",
  positionals: ["[CHAPTER]"],
  options: OPTIONS,
  forgotten: { model: /\.(obj|gltf|glb|stl)$/i, set: /^\w+=/ },
  async moreHelp([query]) {
    if (query === undefined) return "`deno task chapter 3 --help` lists that chapter's parameters.";
    return listParameters(await loadChapter(findChapter(query)));
  },
  async run({ positionals: [query], options }) {
    if (options.step) checkStepOptions(options);
    const id = query === undefined ? undefined : findChapter(query);
    if (id && !options.window) {
      checkPngName(picturePath(id, options));
      checkOutput(picturePath(id, options), protectInputs(options));
    }
    if (id && (options.watch || options.window)) {
      return await (await liveRunner()).runLive(id, options);
    }
    // Only those two start processes, so a plain run gives the right up before any chapter loads.
    Deno.permissions.revokeSync({ name: "run" });
    if (id && options.step) await renderStep(id, options);
    else if (id) await render(await withOwnFiles(await loadChapter(id), options), options);
    else await list(options);
  },
});

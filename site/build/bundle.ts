// The site's scripts and styles, bundled by esbuild.
import { join, relative } from "node:path";
import * as esbuild from "esbuild";
import type { LoadedChapter } from "../../shared/chapter/chapter.ts";
import { ROOT } from "../../shared/course/catalog.ts";
import { type ExerciseEntry, listExercises, recordingOf } from "../../shared/course/exercises.ts";
import { CourseError } from "../../shared/errors.ts";
import type { FromScratch } from "../../shared/from-scratch/steps.ts";
import { figureScript } from "./figures.ts";
import { playgroundModule } from "./playground.ts";
import type { SiteFiles } from "./publish.ts";
import { stepModule, stepsModule, stepsScript } from "./step-workers.ts";
import { trimGlMatrix } from "./trim-gl-matrix.ts";

/** The URL of the script that runs a chapter's demos, from the root of the site. */
export function chapterScript(id: string): string {
  return `assets/${id}.js`;
}

export async function bundle(chapters: LoadedChapter[], figures: string[]): Promise<SiteFiles> {
  const builds: esbuild.BuildOptions[] = [{
    entryPoints: [
      { in: "site/styles/site.css", out: "site" },
      { in: "site/client/page.ts", out: "page" },
      ...chapters.map(({ id }) => ({ in: `chapter:${id}`, out: id })),
    ],
    plugins: [
      generated("chapter", (id) => chapterModule(chapters.find((loaded) => loaded.id === id)!)),
      generated("exercises", exercisesModule),
      generated("starters", startersModule),
      trimGlMatrix,
    ],
    splitting: true,
    chunkNames: "shared-[hash]",
    assetNames: "fonts/[name]",
    loader: { ".woff2": "file", ".woff": "file", ".svg": "dataurl" },
  }, {
    // Apart from the lessons' scripts, so that what a figure imports adds nothing to those.
    entryPoints: figures.map((file) => ({ in: file, out: figureScript(file) })),
    plugins: [trimGlMatrix],
  }, {
    // Apart too, as the playground uses parts of gl-matrix and the stage that some lessons do not.
    entryPoints: [{ in: "playground:page", out: "playground" }],
    plugins: [generated("playground", playgroundModule), trimGlMatrix],
    splitting: true,
    chunkNames: "playground-[hash]",
  }, {
    // On their own, or the lessons would share their chunks and so load all of gl-matrix.
    entryPoints: [
      { in: "shared/workbook/answer-worker.ts", out: "answer-worker" },
      { in: "site/client/step/worker.ts", out: "step-worker" },
    ],
  }, {
    // Each format's library is a chunk of its own, fetched when such a file is read.
    entryPoints: [
      { in: "site/client/own-files/worker.ts", out: "own-files-worker" },
      // These decoders look for their WebAssembly beside the worker, under these names.
      { in: "draco3d/draco_decoder.wasm", out: "draco_decoder" },
      { in: "@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm", out: "mozjpeg_dec" },
    ],
    loader: { ".wasm": "copy" },
    splitting: true,
    chunkNames: "own-files-[hash]",
    // glTF-Transform and Draco import these only where there is a file system.
    external: ["node:*", "fs", "path"],
  }];
  const files: SiteFiles = new Map();
  for (const options of builds) {
    for (const { path, contents } of await build(options)) {
      files.set(relative(ROOT, path).replaceAll("\\", "/"), contents);
    }
  }
  for (const entry of listExercises(chapters.map(({ id }) => id))) {
    const path = recordingOf(entry);
    if (path) files.set(`assets/${recordingName(entry)}`, Deno.readFileSync(path));
  }
  return files;
}

/** The workers that run the steps of `programs` until they are edited. */
export async function bundleSteps(programs: FromScratch[]): Promise<SiteFiles> {
  const files: SiteFiles = new Map();
  for (const program of programs) {
    const [{ contents }] = await build({
      entryPoints: ["steps:all"],
      plugins: [
        generated("steps", () => stepsModule(program)),
        generated("step", (step) => stepModule(program, Number(step))),
        trimGlMatrix,
      ],
    });
    files.set(stepsScript(program), contents);
  }
  return files;
}

function recordingName({ id }: ExerciseEntry): string {
  return `recordings/${id}.bin`;
}

/** All the code that the files run, less its comments: it changes when their picture might. */
export async function bundledText(...entryPoints: string[]): Promise<string> {
  return (await build({ entryPoints })).map(({ text }) => text).join("");
}

/** Ends esbuild's own process. */
export function stopBundler(): Promise<void> {
  return esbuild.stop();
}

async function build(options: esbuild.BuildOptions): Promise<esbuild.OutputFile[]> {
  try {
    const { outputFiles } = await esbuild.build({
      absWorkingDir: ROOT,
      outdir: join(ROOT, "assets"),
      bundle: true,
      format: "esm",
      target: "es2022",
      minify: true,
      logLevel: "silent",
      ...options,
      write: false,
    });
    return outputFiles;
  } catch (error) {
    const { errors } = error as Partial<esbuild.BuildFailure>;
    if (!errors) throw error;
    const lines = errors.map(({ location, text }) =>
      location ? `${location.file}:${location.line}: ${text}` : text
    );
    throw new CourseError(lines.join("\n"));
  }
}

/** Serves the modules named `NAMESPACE:ID`, whose text `write` gives. */
function generated(namespace: string, write: (id: string) => string): esbuild.Plugin {
  return {
    name: namespace,
    setup(plugin): void {
      const filter = new RegExp(`^${namespace}:`);
      plugin.onResolve({ filter }, ({ path }) => ({ path: path.replace(filter, ""), namespace }));
      plugin.onLoad({ filter: /./, namespace }, ({ path }) => {
        return { contents: write(path), resolveDir: ROOT, loader: "ts" };
      });
    },
  };
}

/** Hands a chapter and its shaders to the demo host, and its exercises to the workbook. */
function chapterModule({ id, shaders }: LoadedChapter): string {
  const withoutStage = !Object.values(shaders).some((code) => /\bfn\s+geometry\b/.test(code));
  return `
    import { mountDemos } from "./site/client/demo/mount.ts";
    import { mountWorkbook } from "./site/client/exercise/mount.ts";
    import chapter from ${JSON.stringify(`./chapters/${id}/main.ts`)};
    mountDemos({ chapter, ...${JSON.stringify({ id, shaders, withoutStage })} });
    mountWorkbook({
      starters: async () => (await import("starters:all")).default,
      load: async () => (await import(${JSON.stringify(`exercises:${id}`)})).default,
    });`;
}

/** Every starter in the course, which a page fetches to tell loaded answers from them. */
function startersModule(): string {
  const starters = listExercises().map(({ fileName, starter }) => [fileName, starter]);
  return `export default ${JSON.stringify(Object.fromEntries(starters))};`;
}

/** A chapter's exercises with their checks, which a page fetches when an editor opens. */
function exercisesModule(id: string): string {
  const entries = listExercises([id]);
  const imports = entries.map(({ folder }, i) =>
    `import exercise${i} from ${JSON.stringify(`./${folder}/exercise.ts`)};`
  );
  if (entries.some(recordingOf)) {
    imports.push('import { recordingAt } from "./site/client/exercise/recording.ts";');
  }
  const loaded = entries.map((entry, i) => {
    const recording = recordingOf(entry) && `recordingAt("${recordingName(entry)}")`;
    return `{ ...${JSON.stringify(entry)}, exercise: exercise${i}, recording: ${recording} }`;
  });
  return `${imports.join("\n")}\nexport default [${loaded.join(", ")}];`;
}

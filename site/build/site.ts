// Builds the whole site in memory, and writes it only if nothing was wrong.
import { resolve } from "node:path";
import { chapterIds, filesIn, loadChapter } from "../../shared/course/catalog.ts";
import { listExercises, loadExercise } from "../../shared/course/exercises.ts";
import { CourseError } from "../../shared/errors.ts";
import { SECTIONS_FILE } from "../client/search/sections.ts";
import { bundle, bundledText, bundleSteps, stopBundler } from "./bundle.ts";
import { kindOf, readBytes } from "./course-files.ts";
import { describeDownload, linkDownloads, offerCourse } from "./downloads.ts";
import { loadFigures } from "./figures.ts";
import { frontPage } from "./front-page.ts";
import { Links, type PageSource } from "./links.ts";
import { notFoundFiles } from "./not-found.ts";
import { withOffline } from "./offline.ts";
import { renderPage } from "./page.ts";
import { renderPages } from "./pages.ts";
import { publish, type SiteFiles } from "./publish.ts";
import { arrange, readingOrder } from "./reading-order.ts";
import { searchIndex } from "./search-index.ts";
import type { Downloads, Entry, SiteMap } from "./site-map.ts";
import { Stills } from "./stills.ts";

export interface BuildOptions {
  /** A new or empty folder, or one that an earlier build wrote. */
  out: string;
  /** The folder names of the chapters to build, if not all. Links to the rest become text. */
  chapters?: string[];
  /** The files that the site offers. */
  packed: Record<keyof Downloads, { name: string; bytes: Uint8Array }>;
}

type Lesson = PageSource & Required<Pick<PageSource, "loaded" | "figures">>;

/** Where the reader is told how to set a copy of the course up. */
const SET_UP = { page: "before-you-start/", anchor: "#get-the-course" };

export async function buildSite(options: BuildOptions): Promise<SiteMap> {
  const { out, chapters = chapterIds(), packed } = options;
  const lessons = await lessonSources(chapterIds().filter((id) => chapters.includes(id)));
  const others = otherSources();
  const omitted = chapterIds().filter((id) => !chapters.includes(id));
  const links = new Links([...lessons, ...others], omitted);
  const stills = new Stills();
  const pages = renderPages(links, stills);

  const entryOf = ({ path }: PageSource): Entry => pages.get(path)!.entry;
  const [course, library] = [packed.course, packed.library].map(describeDownload);
  const site = arrange(lessons.map(entryOf), others.map(entryOf), { course, library });
  const files: SiteFiles = notFoundFiles(site);
  files.set(SECTIONS_FILE, JSON.stringify(searchIndex([...pages.values()], site)));
  for (const [path, file] of links.copies) files.set(path, readBytes(file));
  for (const file of filesIn("site/assets")) files.set(file.replace("site/", ""), readBytes(file));
  files.set(course.path, packed.course.bytes).set(library.path, packed.library.bytes);

  const setUp = pages.has(SET_UP.page) ? SET_UP.page + SET_UP.anchor : undefined;
  const listed = readingOrder(site);
  for (const page of pages.values()) {
    page.body = linkDownloads(page, site.downloads);
    const isProse = listed.includes(page.entry) || page.entry.path.endsWith(".md/");
    if (isProse) page.body = offerCourse(page, site.downloads, setUp);
  }

  try {
    const figures = lessons.flatMap(({ figures }) => [...figures.keys()]);
    const scripts = await bundle(lessons.map(({ loaded }) => loaded), figures);
    const pictures = await stills.render();
    // After the stills, which give a step's mistake its line.
    const steps = await bundleSteps(stills.programs);
    for (const page of [frontPage(site), ...pages.values()]) {
      files.set(`${page.entry.path}index.html`, stills.fillReports(renderPage(page, site)));
    }
    const built = new Map([...scripts, ...steps, ...pictures, ...links.attachments, ...files]);
    const worker = await bundledText("site/client/offline/worker.ts");
    publish(resolve(out), withOffline(built, site, worker));
  } finally {
    await stopBundler();
  }
  return site;
}

async function lessonSources(ids: string[]): Promise<Lesson[]> {
  const lessonOf = (id: string): string => `chapters/${id}/lesson.md`;
  const missing = ids.flatMap((id) => [lessonOf(id), `chapters/${id}/main.ts`])
    .filter((file) => kindOf(file) !== "file")
    .map((file) => `There is no ${file}; every chapter needs one.`);
  if (missing.length > 0) throw new CourseError(missing.join("\n"));
  return await Promise.all(
    ids.map(async (id) => ({
      file: lessonOf(id),
      path: `${id}/`,
      loaded: await loadChapter(id),
      exercises: await Promise.all(listExercises([id]).map(loadExercise)),
      figures: await loadFigures(id),
    })),
  );
}

function otherSources(): PageSource[] {
  return filesIn("site/pages").filter((file) => file.endsWith(".md"))
    .map((file) => ({ file, path: file.replace(/^site\/pages\/(.*)\.md$/, "$1/") }));
}

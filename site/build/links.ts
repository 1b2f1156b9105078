// Lessons link to files, so that they also read well as Markdown. Here each link becomes a URL in
// the site. A file that is not yet a page is made one, so no link leads out to nothing.
import type { LoadedChapter } from "../../shared/chapter/chapter.ts";
import type { ExerciseEntry } from "../../shared/course/exercises.ts";
import { CourseError } from "../../shared/errors.ts";
import type { LoadedExercise } from "../../shared/workbook/exercise.ts";
import { kindOf, requireFile, resolvePath } from "./course-files.ts";
import type { Figures } from "./figures.ts";
import type { Place, Problems } from "./problems.ts";
import type { SiteFiles } from "./publish.ts";

/** Where a lesson's second page lies, from its first. */
export const SECOND_PAGE = "2/";

const ELSEWHERE = /^([a-z][a-z\d+.-]*:|\/\/)/i;
const FOLLOWABLE = /^(https?|mailto):/i;
const COPIED = /\.(png|jpe?g|webp|gif|svg|glb|pdf)$/i;
const CHAPTER = /^chapters\/(\d+-[^/]+)(\/lesson\.md)?$/;

/** A file of the course that becomes a page. */
export interface PageSource {
  file: string;
  /** The page's folder in the site: `03-normal-drawing/`. */
  path: string;
  /** Set for a lesson. */
  loaded?: LoadedChapter;
  exercises?: (ExerciseEntry & LoadedExercise)[];
  figures?: Figures;
  /** The anchors on a lesson's second page. */
  secondPageIds?: string[];
}

export class Links {
  /** By file. It grows as links are met, and a loop over it sees the new pages too. */
  readonly pages: Map<string, PageSource>;
  /** The files to copy as they are, by their paths in the site. */
  readonly copies = new Map<string, string>();
  /** The files that blocks have made. */
  readonly attachments: SiteFiles = new Map();
  #anchors: { file: string; id: string; place: Place }[] = [];

  /** `omitted` names the chapters that this build leaves out. */
  constructor(sources: PageSource[], private omitted: string[] = []) {
    this.pages = new Map(sources.map((source) => [source.file, source]));
  }

  /** The URL for a link written at `place`, or none if its chapter is left out. */
  link(
    href: string,
    place: Place,
    { path: from, root }: { path: string; root: string },
  ): string | undefined {
    if (FOLLOWABLE.test(href)) return href;
    if (ELSEWHERE.test(href)) throw new CourseError(`${href} is neither a path nor a web address.`);

    const [reference, id] = decode(href).split(/#(.*)/);
    let file = reference ? resolvePath(place.file, reference) : place.file;
    const chapter = file.match(CHAPTER)?.[1];
    if (chapter && this.omitted.includes(chapter)) return undefined;
    if (chapter && kindOf(file) === "folder") file += "/lesson.md";
    requireFile(file);
    if (COPIED.test(file)) return root + this.#copy(file);

    if (id) this.#anchors.push({ file, id, place });
    const fragment = id ? `#${encodeURIComponent(id)}` : "";
    const { path, secondPageIds } = this.#page(file);
    const to = secondPageIds?.includes(id) ? path + SECOND_PAGE : path;
    return reference || (id && to !== from) ? root + urlOf(to) + fragment : fragment || "#";
  }

  /** The URL of a file's page, from the root of the site. */
  pageOf(file: string): string {
    return urlOf(this.#page(file).path);
  }

  /** Adds a file that the course does not have. Gives its URL, from the root of the site. */
  attach(file: string, contents: Uint8Array | string): string {
    this.attachments.set(sitePath(file), contents);
    return urlOf(sitePath(file));
  }

  /** The URL, from the root of the site, of a picture named in the file `from`. */
  image(href: string, from: string): string {
    if (ELSEWHERE.test(href)) {
      throw new CourseError(`The site loads nothing from elsewhere; add ${href} to the course.`);
    }
    const file = resolvePath(from, decode(href));
    requireFile(file);
    return this.#copy(file);
  }

  /** `ids` holds the ids of each page's headings, by file. */
  checkAnchors(ids: Map<string, string[]>, problems: Problems): void {
    for (const { file, id, place } of this.#anchors) {
      const known = ids.get(file) ?? [];
      if (known.includes(id)) continue;
      const choices = known.map((id) => `#${id}`).join(", ") || "none";
      problems.add(place, `There is no heading #${id} in ${file}; it has ${choices}.`);
    }
  }

  #page(file: string): PageSource {
    if (!this.pages.has(file)) this.pages.set(file, { file, path: `${sitePath(file)}/` });
    return this.pages.get(file)!;
  }

  #copy(file: string): string {
    this.copies.set(sitePath(file), file);
    return urlOf(sitePath(file));
  }
}

/** Web servers hide names that start with a dot. */
function sitePath(file: string): string {
  return `source/${file}`.replaceAll("/.", "/dot-");
}

export function urlOf(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

function decode(href: string): string {
  try {
    return decodeURIComponent(href);
  } catch {
    throw new CourseError(`${href} is not a valid link; write a percent sign as %25.`);
  }
}

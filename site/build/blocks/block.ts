import type { LoadedChapter } from "../../../shared/chapter/chapter.ts";
import { CourseError } from "../../../shared/errors.ts";
import type { Origin } from "../excerpts.ts";
import type { Place } from "../problems.ts";

export interface Line {
  text: string;
  place: Place;
}

/** A fenced block that the build fills in. */
export interface Block extends Origin {
  /** Trimmed, and without the blank ones. */
  lines: Line[];
  /** Where its fence opens. */
  place: Place;
  /** Renders Markdown that has no paragraphs, such as a caption. */
  inline(line: Line): string;
  markdown(text: string): string;
}

/** Gives the block's HTML. A `CourseError` is reported at its fence. */
export type BlockHandler = (block: Block) => string;

export function chapterOf({ page }: Block): LoadedChapter {
  if (page.source.loaded) return page.source.loaded;
  throw new CourseError("This kind of block needs a chapter, so it belongs in a lesson.");
}

import { posix } from "node:path";
import { parseStep } from "../../../shared/course/from-scratch.ts";
import { CourseError } from "../../../shared/errors.ts";
import { countSteps } from "../../../shared/from-scratch/steps.ts";
import { resolvePath } from "../course-files.ts";
import { linkToSource } from "../excerpts.ts";
import { listingAt, programOf } from "../from-scratch.ts";
import { type Listing, sideBySide } from "../listing-html.ts";
import { listFile } from "../source-files.ts";
import type { Block, Line } from "./block.ts";
import { runLink } from "./run-hlsl.ts";
import { addStepPage } from "./step.ts";

/** `FILE`, then perhaps `#REGION`, then perhaps `@STEP`. */
const REFERENCE = /^(.*?)(?:#(.*?))?(?:@(\w*))?$/;

export function listing(block: Block): string {
  const { lines, page, id } = block;
  if (lines.length < 1 || lines.length > 2) {
    throw new CourseError("A listing has one or two lines, each FILE or FILE#REGION.");
  }
  return sideBySide(
    lines.flatMap((line) => page.problems.attempt(line.place, () => include(line, block)) ?? []),
    id,
  );
}

function include({ text, place }: Line, block: Block): Listing {
  const [, reference, regionName, at] = text.match(REFERENCE)!;
  const file = resolvePath(place.file, reference);
  const label = reference.startsWith("../") ? file : posix.normalize(reference);
  const program = programOf(file);
  if (!program) {
    const listing = { ...listFile(file, regionName), footer: runLink(file, block.page) };
    if (at !== undefined) throw new CourseError(`${file} has no steps, so it takes no "@${at}".`);
    return linkToSource(listing, label, { page: file }, block);
  }
  const part = posix.basename(file);
  const step = at === undefined ? undefined : parseStep(program, at);
  const listing = listingAt(program, part, regionName, step);
  const page = addStepPage({ program, number: step ?? countSteps(program), place }, block.page);
  return linkToSource(listing, step ? `${label}, step ${step}` : label, { page, part }, block);
}

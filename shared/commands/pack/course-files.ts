// Which files are handed out as the course. A site publishes them, so whatever else has been left
// in the course's folders must stay behind. Git is not asked, so an unpacked zip can be packed again.
import { lstatSync, readdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import walk from "ignore-walk";
import { readText } from "../../course/catalog.ts";
import { COURSE_CONTENTS, SITE_FILE_LIST } from "../../course/project.ts";
import { warn } from "../output.ts";

const CODE = /\.(ts|wgsl|hlsl|fxh?|glsl|vert|geom|frag|cpp|css|md|yml)$|\/index\.html$/;
const DATA = /\.(svg|png|jpg|glb|stl)$|\/recording\.bin$|^\.ci\/run$/;
/** Anywhere else, it may be what `grade --json` printed. */
const JSON_FILE =
  /^(tests|shared|docs\/measurements|chapters\/[^/]+\/hlsl)\/.*\.json$|\.geom\.json$/;
/** Hidden files, installed packages, and answers, which have an exercise's number in their names. */
const PRIVATE = /\/\.|\/(node_modules|work|out)\/|\d\.\d[^/]*$/;
/** A path in a string, in a Markdown link, or at the start of a listing's line. */
const NAMED = /(?<=["'(]|^)[\w./-]+\.\w+/gm;

/** Says what it leaves out. */
export function courseFiles(root: string): string[] {
  const { files, strays } = sortFiles(root);
  if (strays.length > 0) warn(`Left out of the zip: ${strays.join(", ")}`);
  return files;
}

/** `strays` lie in the course's folders, but are of no kind that it has, and nothing names them. */
export function sortFiles(root: string): { files: string[]; strays: string[] } {
  const notIgnored = walkContents(root);
  const sites = notIgnored.filter((path) => posix.basename(path) === SITE_FILE_LIST)
    .map((path) => `${posix.dirname(path)}/`);
  const paths = notIgnored.filter((path) => !sites.some((site) => path.startsWith(site))).sort();

  const own = new Set(paths.filter((path) => isOwn(root, path)));
  const named = new Set([...own].flatMap((path) => namedIn(root, path)));
  const isKept = (path: string): boolean =>
    own.has(path) ||
    named.has(path) && Boolean(statSync(join(root, path), { throwIfNoEntry: false })?.isFile());
  return { files: paths.filter(isKept), strays: paths.filter((path) => !isKept(path)) };
}

/** Reads nothing else in the root, and nothing that a `.gitignore` names. */
function walkContents(root: string): string[] {
  const walker = new walk.WalkerSync({ path: root, ignoreFiles: [".gitignore"] });
  walker.onReaddir(readdirSync(root).filter((name) => COURSE_CONTENTS.includes(name)));
  return [...walker.result];
}

function isOwn(root: string, path: string): boolean {
  const isKnown = COURSE_CONTENTS.includes(path) ||
    [CODE, DATA, JSON_FILE].some((kind) => kind.test(path));
  // A link may lead anywhere.
  return isKnown && !PRIVATE.test(path) && lstatSync(join(root, path)).isFile();
}

function namedIn(root: string, path: string): string[] {
  if (!/\.(ts|md)$/.test(path)) return [];
  const names = readText(join(root, path)).match(NAMED) ?? [];
  return names.map((name) => posix.join(posix.dirname(path), name));
}

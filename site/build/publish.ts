// Writes a finished site. It keeps a list of the files that it wrote, and removes no others.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readText } from "../../shared/course/catalog.ts";
import { causeOf } from "../../shared/course/cause.ts";
import { SITE_FILE_LIST as LIST } from "../../shared/course/project.ts";
import { isDraft, writeWhole } from "../../shared/course/write.ts";
import { CourseError } from "../../shared/errors.ts";

/** Contents by path from the root of the site. */
export type SiteFiles = Map<string, Uint8Array | string>;

/** The files that earlier builds wrote in `out`. Throws if the folder is somebody else's. */
export function ownFiles(out: string): string[] {
  if (!existsSync(out)) return [];
  if (!Deno.statSync(out).isDirectory) throw refusal(out, "it is a file");
  const names = writing(out, () => readdirSync(out)).filter((name) => !isDraft(name));
  if (names.length === 0) return [];
  if (!names.includes(LIST)) throw refusal(out, "it holds files that no build wrote");
  return readText(join(out, LIST)).split(/\r?\n/)
    .filter((path) => path && !path.split(/[\\/]/).includes(".."));
}

export function publish(out: string, files: SiteFiles): void {
  const own = ownFiles(out);
  const taken = [...files.keys()].find((path) =>
    !own.includes(path) && existsSync(join(out, path))
  );
  if (taken) throw refusal(out, `it holds a ${taken} that no build wrote`);
  const stale = own.filter((path) => !files.has(path));
  const write = (path: string, contents: Uint8Array | string) =>
    writeWhole(join(out, path), contents, { option: "--out", generated: true });

  // Listed before they are written, so that a build cut short still knows its files.
  write(LIST, [...stale, ...files.keys()].join("\n"));
  for (const [path, contents] of files) write(path, contents);
  writing(out, () => {
    const drafts = readdirSync(out, { recursive: true, encoding: "utf8" })
      .filter((path) => isDraft(basename(path)));
    for (const path of [...drafts, ...stale]) removeWithEmptyFolders(out, path);
  });
  write(LIST, [...files.keys()].join("\n"));
}

function removeWithEmptyFolders(out: string, path: string): void {
  rmSync(join(out, path), { force: true });
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
    const absolute = join(out, folder);
    if (existsSync(absolute) && readdirSync(absolute).length === 0) Deno.removeSync(absolute);
  }
}

function writing<T>(out: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw refusal(out, causeOf(error));
  }
}

function refusal(out: string, cause: string): CourseError {
  return new CourseError(`Cannot build in ${out}: ${cause}; give --out a new or empty folder.`);
}

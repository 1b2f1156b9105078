// Which files make up the course.
import { filesIn } from "./catalog.ts";

export const CODE_FOLDERS: string[] = ["shared", "chapters", "site", "tests"];

/** Named one by one, because the root may hold other things too: a class's answers, say. */
export const COURSE_CONTENTS: string[] = [
  ...CODE_FOLDERS,
  ".ci",
  ".gitattributes",
  ".github",
  ".gitignore",
  "CHANGELOG.md",
  "LICENSE",
  "README.md",
  "course",
  "deno.json",
  "deno.lock",
  "docs",
  "shaders",
];

/** A build lists its files under this name, in the folder of the site. */
export const SITE_FILE_LIST = ".site-files";

export function isTest(file: string): boolean {
  return file.endsWith("_test.ts");
}

/** The TypeScript files under `folders`, by their paths from the root. */
export function typeScriptIn(folders: string[]): string[] {
  return folders.flatMap(filesIn).filter((path) => path.endsWith(".ts"));
}

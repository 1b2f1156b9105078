// The library's types as a declaration file for each module, holding only what its exports reach.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { filesIn, readText, ROOT } from "../../course/catalog.ts";
import { writeWhole } from "../../course/write.ts";
import { CourseError } from "../../errors.ts";

const CONFIG = join(ROOT, "shared/commands/pack/types/tsconfig.json");
/** The library and what packs it. */
const INPUT = /^shared\/((geometry|hlsl|wgsl|gpu|commands\/pack)\/.*|[^/]+)(?<!_test)\.(ts|json)$/;
/** With the packages, so that a copy of the course that borrows those has it too. */
const CACHE = join(ROOT, "node_modules/.cache/missing-stages");

/** Slow, and asked for by every build of the site, so it is cached by a hash of its inputs. */
export async function bundleTypes(entries: string[]): Promise<string[]> {
  const inputs = [...filesIn("shared").filter((path) => INPUT.test(path)), "deno.lock"];
  const hash = createHash("sha256");
  for (const path of inputs) hash.update(path).update(Deno.readFileSync(join(ROOT, path)));
  const [version, file] = [hash.digest("hex"), join(CACHE, "library-types.json")];
  const cached = existsSync(file) && JSON.parse(readText(file));
  if (cached.version === version) return cached.types;

  const types = await generateTypes(entries);
  try {
    writeWhole(file, JSON.stringify({ version, types }));
  } catch {
    // The cache only saves time, so a read-only checkout packs without it.
  }
  return types;
}

async function generateTypes(entries: string[]): Promise<string[]> {
  // It loads the whole TypeScript compiler, which --help should not wait for.
  const { generateDtsBundle } = await import("dts-bundle-generator");
  try {
    const output = { noBanner: true, exportReferencedTypes: false };
    const modules = entries.map((filePath) => ({ filePath, output }));
    return generateDtsBundle(modules, { preferredConfigPath: CONFIG });
  } catch (error) {
    throw new CourseError(`Cannot work out the library's types: ${(error as Error).message}.`);
  }
}

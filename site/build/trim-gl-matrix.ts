// esbuild keeps every function of a namespace that is re-exported, as gl-matrix's are, but only
// those in use of one that is imported directly. This turns the first kind of import into the second.
import type { Plugin } from "esbuild";

/** `import { mat4, type ReadonlyVec3, vec3 } from "gl-matrix";` Other forms stay as they are. */
const IMPORT = /^import \{((?: (?:type \w+|(?:mat|vec|quat)\w*),?)+) \} from "gl-matrix";/m;

export const trimGlMatrix: Plugin = {
  name: "trim gl-matrix",
  setup(plugin): void {
    plugin.onLoad({ filter: /\.ts$/, namespace: "file" }, ({ path }) => {
      return { contents: withTrimmedImport(Deno.readTextFileSync(path)), loader: "ts" };
    });
  },
};

export function withTrimmedImport(code: string): string {
  return code.replace(IMPORT, importEach);
}

/** All on one line, so that errors keep their line numbers. */
function importEach(_statement: string, list: string): string {
  return list.split(",")
    .map((name) => name.trim())
    .filter((name) => !name.startsWith("type "))
    .map((name) => `import * as ${name} from "gl-matrix/esm/${name}.js";`)
    .join(" ");
}

// The geometry stage and the HLSL translator as an npm tarball.
import { join } from "node:path";
import * as tar from "tar";
import config from "../../../deno.json" with { type: "json" };
import { readText, ROOT } from "../../course/catalog.ts";
import { bundleModule } from "./library-module.ts";
import { bundleTypes } from "./library-types.ts";

const { name, version, license, exports } = config;

const MANIFEST = {
  name,
  version,
  description: "Geometry shaders and stream output for WebGPU, by Direct3D's rules.",
  keywords: ["webgpu", "wgsl", "hlsl", "geometry-shader", "stream-output", "transform-feedback"],
  license,
  type: "module",
  exports: {
    ".": { types: "./index.d.ts", default: "./index.js" },
    "./hlsl": { types: "./hlsl.d.ts", default: "./hlsl.js" },
  },
  types: "./index.d.ts",
  sideEffects: false,
};

/** Sections of the reference that speak of files which only a checkout has. */
const LEFT_OUT = /^## (With three.js|A cube shadow map|How it works|Proof)\n/;
/** Whoever reads the package's copy has the package. */
const DOWNLOAD_LINK = /\[([^\]]+)\]\(\S+\s"Download the \w+"\)/g;

export async function packLibrary(): Promise<{ name: string; bytes: Uint8Array }> {
  const [stage, hlsl] = [join(ROOT, exports["."]), join(ROOT, exports["./hlsl"])];
  const [stageTypes, hlslTypes] = await bundleTypes([stage, hlsl]);
  const files = {
    "package.json": `${JSON.stringify(MANIFEST, null, 2)}\n`,
    "index.js": await bundleModule(stage),
    "index.d.ts": stageTypes,
    // Only minified does it keep within 60 KB gzipped.
    "hlsl.js": await bundleModule(hlsl, { main: "./index.js", minify: true }),
    "hlsl.d.ts": hlslTypes,
    "README.md": readme(),
    "LICENSE": readText(join(ROOT, "LICENSE")),
  };
  return { name: `${name}-${version}.tgz`, bytes: await tarball(files) };
}

function tarball(files: Record<string, string>): Promise<Uint8Array> {
  const entries = Object.entries(files).map(([path, text]) => {
    const bytes = new TextEncoder().encode(text);
    return new tar.WriteEntry({ path: `package/${path}`, size: bytes.length, mode: 0o644 }, bytes);
  });
  return new Response(tar.create({ gzip: true, portable: true }, entries)).bytes();
}

function readme(): string {
  const reference = readText(join(ROOT, "docs/geometry-stage.md")).replaceAll("\r\n", "\n");
  return reference.split(/^(?=## )/m).filter((section) => !LEFT_OUT.test(section)).join("")
    .replace(DOWNLOAD_LINK, "$1");
}

// For each from-scratch program, the text of one small worker that holds all its steps. They share
// most of their lines, so gzip makes each further step nearly free.
import { countSteps, filesAt, type FromScratch } from "../../shared/from-scratch/steps.ts";
import { withTrimmedImport } from "./trim-gl-matrix.ts";

const RUNNER = "./site/client/step/built-steps.ts";
const IMPORT = /^import\b[^;]*;/gm;
const SHADER_IMPORT = /^import (\w+) from "\.\/(.*\.wgsl)"[^;]*;/gm;

/** From the root of the site. */
export function stepsScript({ folder }: FromScratch): string {
  return `assets/steps/${folder.replaceAll("/", "-")}.js`;
}

/** The entry point, which imports the module `step:N` for each step. */
export function stepsModule(program: FromScratch): string {
  const steps = Array.from({ length: countSteps(program) }, (_, i) => i + 1);
  return `import { serveSteps } from "${RUNNER}";
    ${steps.map((step) => `import step${step} from "step:${step}";`).join("\n")}
    serveSteps([${steps.map((step) => `step${step}`).join(", ")}]);`;
}

/** A step's `main.ts` as a function, with its shaders inside. */
export function stepModule(program: FromScratch, step: number): string {
  const files = filesAt(program, step);
  const imports = files["main.ts"].replace(SHADER_IMPORT, "").match(IMPORT)!.map(withTrimmedImport)
    .join("\n")
    .replaceAll("./screen.ts", RUNNER)
    .replaceAll("./meshes.ts", "./shared/from-scratch/project/meshes.ts");
  const shaders = [...files["main.ts"].matchAll(SHADER_IMPORT)]
    .map(([, name, file]) => `const ${name} = ${JSON.stringify(files[file])};`);
  const body = files["main.ts"].replace(IMPORT, "").replace(/^export /gm, "");
  return `${imports}\n${shaders.join("\n")}\nexport default async () => {${body}};`;
}

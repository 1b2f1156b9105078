// `deno task geometry`: runs any geometry shader on a model, or on vertices from a JSON file.
import { UsageError } from "../../errors.ts";
import { fitted } from "../../import/model.ts";
import type { NamedMesh } from "../../inspect/case/model/model-case.ts";
import { runCase } from "../../inspect/case/run-case.ts";
import { failOnGpuError, openDenoGpu } from "../../course/machine/adapter.ts";
import { runCommand } from "../command.ts";
import { loadModel } from "../../course/own-files.ts";
import { readUserText } from "../../course/read.ts";
import { print, warn } from "../output.ts";
import { parseSize } from "../picture-options.ts";
import { sideFiles } from "../../course/side-files.ts";
import { OPTIONS, refuseModelOptions } from "./options.ts";
import { checkOutPath, writeOut } from "./out-file.ts";
import type { Input } from "./plan.ts";
import { describeDropped, describeNonFinite, describeResult, resultAsJson } from "./text.ts";
import { planWgsl } from "./wgsl.ts";
import { wrap } from "../wrap.ts";

const HLSL_NAME = /\.(hlsl|fx)$/i;
const SHADER_NAME = /\.(wgsl|hlsl|fx)$/i;
/** With formats that the course does not read, which the model reader refuses by name. */
const MODEL_NAME = /\.(obj|gltf|glb|stl|ply|fbx|dae|3ds|blend|usd[acz]?)$/i;
/** The most input primitives to list, and the most output primitives for each. */
const LISTED = { json: { inputs: 16, outputs: 12 }, model: { inputs: 3, outputs: 3 } };

/** The input must fit one binding, so ask for the largest that the adapter has. */
function largestBuffers({ limits }: GPUAdapter): GPUDeviceDescriptor {
  const { maxBufferSize, maxStorageBufferBindingSize } = limits;
  return { requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } };
}

async function readMesh(file: string, fit: boolean): Promise<NamedMesh> {
  const model = await loadModel(file);
  return { ...fit ? fitted(model) : model, file };
}

await runCommand({
  name: "geometry",
  summary:
    "Runs a WGSL or HLSL geometry shader on an input, and shows what each primitive emitted.",
  positionals: ["SHADER", "MODEL|INPUT.json"],
  options: OPTIONS,
  moreHelp: () =>
    "A shader is a .wgsl, .hlsl or .fx file.\n" +
    "A model is an .obj, .gltf, .glb or .stl file. The options from --topology on are for models.\n" +
    "docs/commands.md has the format of a JSON input. For an example, from the course's root:\n" +
    "  deno task geometry tests/reference-cases/shaders/outline.wgsl " +
    "tests/reference-cases/outline.json",
  async run({ positionals: [shaderFile, inputFile], options }) {
    if (SHADER_NAME.test(inputFile) && !SHADER_NAME.test(shaderFile)) {
      throw new UsageError(`The shader comes first: put ${inputFile} before ${shaderFile}.`);
    }
    const size = parseSize(options.size);
    const inputs = [shaderFile, inputFile, ...sideFiles(inputFile)];
    if (options.out) checkOutPath(options.out, inputs);
    const isModel = MODEL_NAME.test(inputFile);
    if (!isModel) refuseModelOptions(options, inputFile);
    const readInput = async (): Promise<Input> =>
      isModel
        ? await readMesh(inputFile, options.fit)
        : { file: inputFile, json: readUserText(inputFile) };
    const planner = HLSL_NAME.test(shaderFile) ? (await import("./hlsl.ts")).planHlsl : planWgsl;
    const plan = await planner(shaderFile, readInput, options);
    const { source, included = [], explain = (error) => error } = plan;
    inputs.push(...included);

    const { device } = await openDenoGpu(largestBuffers);
    const onGpu = <T>(work: () => Promise<T>) =>
      failOnGpuError(device, work).catch((error) => Promise.reject(explain(error)));
    const job = await onGpu(async () => await plan.job(device));
    const { choices = [], mostVertices } = job;
    const counts = { primitives: !options.json, mostVertices: mostVertices === undefined };
    const stored = await onGpu(() => runCase(device, source, job, counts));
    const result = { ...stored, format: plan.listedAs ?? stored.format };
    const remarks = [
      ...choices,
      ...describeDropped(job, result, mostVertices ?? result.mostVertices!),
      ...describeNonFinite(result),
    ];
    if (options.out) {
      const drawn = { ...stored, format: plan.drawnAs ?? stored.format };
      const named = { ...source, file: shaderFile };
      const written = writeOut(options.out, size, {
        device,
        source: named,
        job,
        result: drawn,
        inputs,
      });
      remarks.push(
        await written.catch((error) => {
          remarks.forEach(warn); // a default may be the cause
          throw error;
        }),
      );
    }
    if (options.json) {
      remarks.forEach(warn);
      return await print(resultAsJson(result));
    }
    const listed = LISTED[isModel ? "model" : "json"];
    await print([wrap([describeResult(job, result, listed), ...remarks].join("\n")), "\n"]);
  },
});

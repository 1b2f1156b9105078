// The playground's program. It has the shape of a chapter, so the demo host, the inspector and the
// build's stills serve it as they do a lesson.
import type { Chapter, Host, Original, Program } from "../../shared/chapter/chapter.ts";
import type { Params } from "../../shared/chapter/params.ts";
import {
  type GeometryStage,
  INPUT_TOPOLOGIES,
  type InputTopology,
  typeName,
} from "../../shared/geometry/mod.ts";
import { bufferWith } from "../../shared/gpu/resources.ts";
import type { ShaderFiles } from "../../shared/gpu/shader-library.ts";
import { errorAtInput, findVertexEntry } from "../../shared/inspect/vertex-entry.ts";
import { createBackdrop } from "../../shared/scene/backdrop.ts";
import { GpuMesh } from "../../shared/scene/gpu-mesh.ts";
import type { Mesh } from "../../shared/scene/mesh.ts";
import { readDeclarations } from "../../shared/wgsl/declarations.ts";
import type { SourceFile } from "../../shared/wgsl/source.ts";
import { countPrimitives, indicesFor } from "./assembly.ts";
import { type BoundShader, SHADER } from "./bound-shader.ts";
import { drawMesh, drawOutput } from "./draw.ts";
import type { Plan } from "./hlsl/mod.ts";
import { MESHES } from "./meshes.ts";
import type { Sketch, StageSettings } from "./sketch.ts";

export const SHADER_FILE: string = `shaders/${SHADER}`;
const SETTINGS = "playground.json";
const MESH_FIELDS = ["position: vec3f", "normal: vec3f", "uv: vec2f"];
/** Output beyond this is counted and left out, as when any stream-output buffer overflows. */
const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;

const params = {
  amount: {
    kind: "slider",
    label: "Amount",
    help: "The shader reads this as params.amount.",
    default: 0.5,
    min: 0,
    max: 1,
    step: 0.01,
  },
  showMesh: {
    kind: "switch",
    label: "Show the mesh",
    help: "Draws the input mesh under the shader's output.",
    default: true,
  },
} as const satisfies Params;

/**
 * A sketch as files for the host. Its settings are a file too, so that the host swaps them and the
 * code in one step, and keeps both if the new pair fails.
 */
export function filesOf(sketch: Sketch, plan?: Plan): ShaderFiles {
  const { code, mesh, inputTopology, outputTopology, maxVertices, instances } = sketch;
  const settings = plan?.settings ??
    { mesh, inputTopology, outputTopology, maxVertices, instances };
  // Each of a port's types knows its place, and with it the whole source.
  const json = JSON.stringify({ settings, plan }, (key, value) => key === "at" ? undefined : value);
  return { [SHADER_FILE]: plan?.port.code ?? code, [`shaders/${SETTINGS}`]: json };
}

function readSettings(json: string): { settings: StageSettings; plan?: Plan } {
  return JSON.parse(json);
}

let hlslMode: typeof import("./hlsl/mod.ts") | undefined;

/** Fetches the translator. Every plan comes from here, so a program that has one finds it loaded. */
export async function loadHlslMode(): Promise<typeof import("./hlsl/mod.ts")> {
  return hlslMode ??= await import("./hlsl/mod.ts");
}

function portedFrom(shaders: ShaderFiles): Original | undefined {
  const { plan } = readSettings(shaders[`shaders/${SETTINGS}`]);
  return plan && {
    file: plan.source.file,
    code: plan.source.code,
    entry: plan.shaders.entry!,
    lines: plan.port.origins.map((origin) => origin?.line),
    position: { field: plan.drawn.position, isClip: plan.drawn.isProjected },
  };
}

export default {
  title: "Playground",
  summary: "Run any geometry shader on a choice of meshes.",
  description: "What the shader makes of the mesh. The first example covers a ring in flowers.",
  params,
  time: 1,
  tryNext: [],
  benchmarks: [],
  takes: { model: "the chosen mesh" },
  orbit: () => ({ target: [0, 0, 0], distance: 4.2, yaw: 18, pitch: 20 }),
  portedFrom,
  create: createProgram,
} satisfies Chapter<typeof params>;

function createProgram(host: Host): Program<typeof params> {
  const { device } = host;
  const { settings, plan } = readSettings(host.source(SETTINGS).code);
  const shader = plan ? hlslMode!.bindHlsl(host, plan) : bindWgsl(host, settings);
  const { stage, bindGroup } = shader;

  const meshName = settings.mesh;
  const mesh = new GpuMesh(device, meshName, host.own.model ?? MESHES[meshName]());
  const indices = rememberedIndices(mesh.mesh, settings.inputTopology);
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC;
  const buffer = bufferWith(device, `${meshName} as input`, usage, indices);
  const input = {
    ...shader.verticesOf(mesh),
    indices: { buffer, format: "uint32" },
    count: indices.length,
  } as const;
  const inputPrimitives = countPrimitives(indices, INPUT_TOPOLOGIES[settings.inputTopology]);

  const room = Math.floor(MAX_OUTPUT_BYTES / stage.outputFormat.stride);
  const target = stage.createTarget(Math.min(stage.capacityFor(inputPrimitives), room));
  const run = { input, target, bindGroup };
  const backdrop = createBackdrop(host);
  const meshPass = drawMesh(host, mesh);
  const outputPass = shader.draw(target);

  return {
    frame(frame) {
      shader.update(frame);
      return [
        { label: "geometry", encode: (encoder) => stage.run(encoder, run) },
        backdrop,
        ...frame.params.showMesh ? [meshPass] : [],
        outputPass,
      ];
    },
    async stats() {
      const { primitivesGenerated, primitivesWritten } = await target.readCounters();
      return { inputPrimitives, generated: primitivesGenerated, written: primitivesWritten };
    },
  };
}

function bindWgsl(host: Host, { mesh: _, ...settings }: StageSettings): BoundShader {
  const source = host.source(SHADER);
  const hasParams = readDeclarations(source.code).has("Params");
  const uniforms = hasParams ? host.uniforms(SHADER, "Params") : undefined;
  const vertexEntry = findVertexEntry(source, "keep one");
  const stage = host.geometryStage(SHADER, { ...settings, vertexEntry, layout: uniforms?.layout });
  checkReadable(source, stage);
  return {
    stage,
    bindGroup: uniforms?.bindGroup,
    verticesOf: (mesh) => mesh.points,
    update: ({ params, time, camera }) =>
      uniforms?.write({ time, amount: Number(params.amount), eye: camera.eyeWorld }),
    draw: (target) => drawOutput(host, source, target),
  };
}

const assembled = new WeakMap<
  Mesh,
  { topology: InputTopology; indices: Uint32Array<ArrayBuffer> }
>();

/** Every edit opens the program again, and the reader's model may take seconds to assemble. */
function rememberedIndices(mesh: Mesh, topology: InputTopology): Uint32Array<ArrayBuffer> {
  if (assembled.get(mesh)?.topology !== topology) {
    assembled.set(mesh, { topology, indices: indicesFor(mesh, topology) });
  }
  return assembled.get(mesh)!.indices;
}

function checkReadable(
  source: SourceFile,
  { attributeFormat: { fields }, options }: GeometryStage,
): void {
  const wrong = fields.find((field) => !MESH_FIELDS.includes(`${field.name}: ${typeName(field)}`));
  if (!wrong) return;
  const reason = `The mesh has only these fields: ${MESH_FIELDS.join(", ")}.`;
  throw errorAtInput(source, options.vertexEntry, wrong.name, reason);
}

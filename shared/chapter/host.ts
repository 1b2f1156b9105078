import { CourseError } from "../errors.ts";
import type { GeometryRun, GeometryStage, StageOptions } from "../geometry/mod.ts";
import { withErrorScope } from "../gpu/error-scope.ts";
import { memoize, Resources } from "../gpu/resources.ts";
import type { ShaderLibrary } from "../gpu/shader-library.ts";
import { standIn } from "../gpu/stand-in.ts";
import { UniformBlock } from "../gpu/uniform-block.ts";
import { compile } from "../wgsl/compile.ts";
import { readDeclarations } from "../wgsl/declarations.ts";
import { errorAt, type SourceFile } from "../wgsl/source.ts";
import type { Host } from "./chapter.ts";
import type { OwnFiles } from "./own-files.ts";

export interface TracedRun extends GeometryRun {
  /** The name that the chapter asked for: `vertex-normals.wgsl`. */
  shader: string;
  stage: GeometryStage;
  /** Whether it was given in one list with the run before it, and appends to that run's output. */
  continues?: boolean;
}

type Stages = Partial<Record<"vertex" | "fragment" | "compute", GPUProgrammableStage>>;

/** Serves a chapter its shaders, keeps what the compiler says about them, and frees what it makes. */
export class ChapterHost implements Host {
  readonly device: GPUDevice;
  readonly resources: Resources = new Resources();
  readonly scene: UniformBlock;
  /** The runs of the geometry stage since this list was last emptied. */
  runs: TracedRun[] = [];
  /** A list of runs is one pass, so a frame that stops inside it must cut the list short. */
  maxRuns: number = Infinity;
  /** The first error in anything made so far. Later ones tend to follow from it. */
  firstError: Promise<Error | undefined> = Promise.resolve(undefined);
  #partsOf = new WeakMap<GPUShaderModule, SourceFile[]>();

  constructor(
    device: GPUDevice,
    private library: ShaderLibrary,
    private Stage: typeof GeometryStage | undefined,
    readonly own: OwnFiles = {},
  ) {
    this.device = standIn(device, {
      createBuffer: (descriptor) => this.resources.add(device.createBuffer(descriptor)),
      createTexture: (descriptor) => this.resources.add(device.createTexture(descriptor)),
      createQuerySet: (descriptor) => this.resources.add(device.createQuerySet(descriptor)),
      createRenderPipeline: (descriptor) =>
        this.#pipeline(descriptor, () => device.createRenderPipeline(descriptor)),
      createComputePipeline: (descriptor) =>
        this.#pipeline(descriptor, () => device.createComputePipeline(descriptor)),
    });
    this.scene = this.uniforms("scene.wgsl", "Scene");
  }

  /** The paths of the shaders that have been asked for so far, with what they include. */
  get shaderFiles(): string[] {
    return [...this.library.used];
  }

  #watch(error: Promise<Error | undefined>): void {
    this.firstError = this.firstError.then((earlier) => earlier ?? error);
  }

  source(shader: string): SourceFile {
    return this.library.parts(shader)[0];
  }

  module: (shader: string) => GPUShaderModule = memoize((shader: string) => {
    const parts = this.library.parts(shader);
    const { module, error } = compile(this.device, parts[0].file, parts);
    this.#partsOf.set(module, parts);
    this.#watch(error);
    return module;
  });

  uniforms(shader: string, structName: string): UniformBlock {
    return new UniformBlock(this.device, this.source(shader), structName);
  }

  geometryStage(shader: string, options: Omit<StageOptions, "code" | "file">): GeometryStage {
    if (!this.Stage) throw new CourseError(`${shader} has no function called geometry.`);
    const room = () => Math.max(1, this.maxRuns - this.runs.length);
    const trace = (run: TracedRun) => this.runs.push(run);
    // Not `onRun`, which gives each run of a list a pass of its own, and cannot cut a list short.
    class TracedStage extends this.Stage {
      override run(encoder: GPUCommandEncoder, runs: GeometryRun | GeometryRun[]): void {
        const list = [runs].flat().slice(0, room());
        super.run(encoder, list);
        list.forEach((run, i) => {
          const continues = run.append && run.target === list[i - 1]?.target;
          trace({ ...run, shader, stage: this, continues });
        });
      }
    }
    const stage = new TracedStage(this.device, { ...options, ...this.source(shader) });
    this.#watch(stage.ready.then(() => undefined, (error) => error));
    return stage;
  }

  /** A pipeline's error has no line of its own, so it is pinned on the entry point at fault. */
  #pipeline<T extends GPUObjectBase>(stages: Stages, create: () => T): T {
    const { vertex, fragment, compute } = stages;
    const first = (vertex ?? compute)!;
    // Whoever made a module without the host, as the geometry stage does, reports its own errors.
    if (!this.#partsOf.has(first.module)) return create();

    const { result: pipeline, error } = withErrorScope(this.device, create);
    this.#watch(error.then((gpuError) => {
      if (!gpuError) return undefined;
      const reason = `The pipeline "${pipeline.label}" cannot be made: ${gpuError.message}`;
      const inFragment = fragment && /fragment/i.test(gpuError.message);
      const stageName = inFragment ? "fragment" : vertex ? "vertex" : "compute";
      const { module, entryPoint } = stages[stageName]!;
      const parts = this.#partsOf.get(module) ?? [];
      for (const part of parts) {
        const entry = [...readDeclarations(part.code).values()].find(({ name, attributes }) =>
          entryPoint ? name === entryPoint : stageName in attributes
        );
        if (entry) return errorAt(part, entry.offset, reason);
      }
      return parts.length > 0 ? errorAt(parts[0], 0, reason) : new CourseError(reason);
    }));
    return pipeline;
  }
}

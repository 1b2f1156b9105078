// What a chapter is. The terminal, the site and the tests all run the same module through this
// interface, so a demo cannot differ from what is tested.
import type { mat4 } from "gl-matrix";
import type { GeometryStage, StageOptions } from "../geometry/mod.ts";
import type { Resources } from "../gpu/resources.ts";
import type { ShaderFiles } from "../gpu/shader-library.ts";
import type { UniformBlock } from "../gpu/uniform-block.ts";
import type { Camera, Orbit } from "../scene/camera.ts";
import type { SourceFile } from "../wgsl/source.ts";
import type { OwnFiles, OwnKind } from "./own-files.ts";
import { defaults, type Params, type Values } from "./params.ts";

/**
 * The default export of a chapter's `main.ts`.
 *
 * ```ts
 * export default { ...meta, create } satisfies Chapter<typeof params>;
 * ```
 */
export interface Chapter<P extends Params = Params> extends Meta<P> {
  create(host: Host): Program<P>;
}

/** All of a chapter but its program, as in `docs/example-chapter/meta.ts`. */
export interface Meta<P extends Params = Params> {
  title: string;
  /** One sentence on what the chapter teaches. */
  summary: string;
  /** What the demo shows, for a reader who cannot see it. */
  description: string;
  params: P;
  /** The moment, in seconds, that a picture shows when none is asked for. */
  time: number;
  /** The latest time allowed. A live demo starts again from 0 there. */
  maxTime?: number;
  /** Whether time changes the picture: yes, if left out. Where it does not, a live demo rests. */
  animated?(params: Values<P>): boolean;
  /** Suggestions for the reader. `set` holds `name=value` settings, separated by spaces. */
  tryNext: { set: string; why: string }[];
  /** Settings whose frame time `deno task bench` measures for the lesson. */
  benchmarks: { name: string; set: string }[];
  /** The student's own files that it can show, and what each replaces: `{ model: "the knot" }`. */
  takes?: Partial<Record<OwnKind, string>>;
  /** Defaults that suit those files better, such as less of an effect on a large model. */
  defaultsFor?(own: OwnFiles): Partial<Values<P>>;
  /** The parameter, if any, whose present value keeps the student's picture out of sight. */
  textureHiddenBy?(params: Values<P>): string | undefined;
  /** Where the camera starts. A host lets the reader turn it from there. */
  orbit(params: Values<P>, own?: OwnFiles): Orbit;
  /** The matrix that its draws apply to what the geometry stage emits, if any: for picking. */
  outputToWorld?(time: number): mat4;
  /** If its geometry shader is a port, the text that the inspector steps through in its place. */
  portedFrom?(shaders: ShaderFiles): Original | undefined;
}

/** A geometry shader as it was written, before its port to WGSL. */
export interface Original {
  file: string;
  code: string;
  entry: string;
  /** For each line of the WGSL, the line of `code` that it came from. */
  lines: (number | null | undefined)[];
  /** The output that is drawn, which its name need not show, and whether it is in clip space. */
  position: { field?: string; isClip: boolean };
}

/**
 * What `create` returns.
 *
 * ```ts
 * return { frame: () => [backdrop, tiles], stats: () => ({ tiles: mesh.triangleCount }) };
 * ```
 */
export interface Program<P extends Params = Params> {
  /** Updates its buffers and lists the frame's passes. The same frame gives the same picture. */
  frame(frame: Frame<P>): Pass[];
  /** The statistics of the latest frame. May read from the GPU, so no frame waits for it. */
  stats(): Stats | Promise<Stats>;
  /** Called when the chapter closes, for whatever it holds apart from GPU memory. */
  destroy?(): void;
}

/** What `frame` is given: `frame({ params: { size }, time }) { ... }`. */
export interface Frame<P extends Params = Params> {
  params: Values<P>;
  /** In seconds. */
  time: number;
  camera: Camera;
  /** The size of the screen, in pixels. */
  width: number;
  height: number;
}

/** A pass that draws on the screen (see `screen.ts`), with the scene's uniforms bound as group 0. */
export interface Draw {
  label: string;
  draw(pass: GPURenderPassEncoder): void;
}

/**
 * A step of a frame. The host runs them in order and can stop after any of them.
 *
 * ```ts
 * [{ label: "shrink", encode: (encoder) => stage.run(encoder, run) }, { label: "tiles", draw }]
 * ```
 */
export type Pass =
  | Draw
  /**
   * Anything else: a run of the geometry stage, a compute pass, drawing into a texture. A frame that
   * stops here shows `output`, a texture of linear light, in the place of the screen.
   */
  | { label: string; encode(encoder: GPUCommandEncoder): void; output?: GPUTextureView };

/** Named in camel case, which hosts spell out: `inputTriangles` shows as "input triangles". */
export type Stats = Record<string, number | string>;

/**
 * What a chapter is handed. Shaders come by name, so that a host can put another in a file's place,
 * and whatever is made from them here reports its errors with file and line.
 */
export interface Host {
  /**
   * The host frees every buffer and texture made with it when the chapter closes, even if `create`
   * throws halfway. An error in a pipeline is reported at its shader's entry point.
   */
  readonly device: GPUDevice;
  /** Group 0 of everything drawn: the camera and the time, as in `shaders/scene.wgsl`. */
  readonly scene: Pick<UniformBlock, "layout" | "bindGroup">;
  /** The student's files, if any: `host.own.model ?? sphere()`. */
  readonly own: OwnFiles;
  /** For what must be freed sooner than that: see `latest`. */
  readonly resources: Resources;
  /** A shader's text and path: `host.source("tiles.wgsl").code`. */
  source(shader: string): SourceFile;
  /** A shader with all that it includes, compiled once: `host.module("scenery/sky.wgsl")`. */
  module(shader: string): GPUShaderModule;
  /** A uniform buffer laid out like a shader's struct: `host.uniforms("tiles.wgsl", "Params")`. */
  uniforms(shader: string, structName: string): UniformBlock;
  /**
   * A geometry stage whose runs the host can trace.
   *
   * ```ts
   * const stage = host.geometryStage("tiles.wgsl", {
   *   inputTopology: "triangle-list",
   *   outputTopology: "triangle-strip",
   *   maxVertices: 3,
   * });
   * ```
   */
  geometryStage(shader: string, options: Omit<StageOptions, "code" | "file">): GeometryStage;
}

/** A chapter with all that is needed to run it, however its host came by the files. */
export interface LoadedChapter<P extends Params = Params> {
  /** The name of its folder: `03-normal-drawing`. */
  id: string;
  /** The module that holds it, if that is not `chapters/ID/main.ts`. */
  main?: string;
  chapter: Chapter<P>;
  /** Its own WGSL files and those of `shaders/`. */
  shaders: ShaderFiles;
  own?: OwnFiles;
  /** It has no geometry shader, so a page need not fetch the stage. */
  withoutStage?: boolean;
}

/** The values that a chapter starts with, given the student's files. */
export function startingValues<P extends Params>({ chapter, own }: LoadedChapter<P>): Values<P> {
  return { ...defaults(chapter.params), ...chapter.defaultsFor?.(own ?? {}) };
}

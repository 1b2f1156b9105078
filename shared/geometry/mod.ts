// A geometry stage with stream output for WebGPU, by Direct3D's rules. See docs/geometry-stage.md.
export { bindingLimit } from "../gpu/binding-limit.ts";
export { ShaderError } from "../wgsl/source.ts";
export { readInterface, type ShaderInterface } from "./contract.ts";
export { type Field, pathsOf, scalarCount, typeName } from "./field.ts";
export type { Layers } from "./layers.ts";
export type { BufferInput, VertexBuffer } from "./input.ts";
export {
  checkBinding,
  checkChoice,
  checkInteger,
  GeometryError,
  MAX_INSTANCES,
  MAX_SCALARS,
} from "./limits.ts";
export { type Piece, targetLimit } from "./pieces.ts";
export { scratchBytes } from "./scratch.ts";
export type { GeometryRun } from "./run.ts";
export { GeometryStage, type StageOptions } from "./stage.ts";
export {
  type Counters,
  type CreateTargetOptions,
  StreamTarget,
  type TargetOptions,
} from "./target.ts";
export {
  type Assembly,
  INPUT_TOPOLOGIES,
  type InputTopology,
  OUTPUT_TOPOLOGIES,
  type OutputTopology,
  primitivesIn,
} from "./topology.ts";
export { type FieldPart, VertexFormat } from "./vertex-format.ts";

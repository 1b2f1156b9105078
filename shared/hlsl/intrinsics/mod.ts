// HLSL's intrinsic functions and the methods of its objects: their types, and their WGSL.
import { errorIn, type Place } from "../place.ts";
import type { Printer } from "../printing.ts";
import { isNumeric, type ObjectType, type Type } from "../types.ts";
import { fitBufferMethod, printBufferMethod } from "./buffers.ts";
import { Call, type IntrinsicCall, type Signature, type Stage } from "./call.ts";
import { FUNCTIONS } from "./functions.ts";
import {
  fitMatrixFunction,
  MATRIX_FUNCTIONS,
  printMatrixFunction,
  printRowByRow,
} from "./matrices.ts";
import { markWholePower } from "./pow.ts";
import { isBuffer, TEXTURES } from "./resources.ts";
import { fitSignature, refuseArguments } from "./signatures.ts";
import { fitTextureMethod, printTextureMethod } from "./textures.ts";

export { resourceOf } from "./resources.ts";

const REFUSED: [names: RegExp, reason: string][] = [
  [/^tex(1D|2D|3D|CUBE)(bias|grad|lod|proj)?$/, "it is Direct3D 9 syntax. Use a texture's Sample"],
  [/^Interlocked[A-Z]|MemoryBarrier/, "it needs unordered access"],
  [/^Process\w+TessFactors/, "it belongs to tessellation"],
  [/^(asdouble|fma)$/, "it works on doubles"],
  [/^(Wave[A-Z]|QuadRead)/, "it belongs to shader model 6"],
  [/^(EvaluateAttribute|GetRenderTargetSample)/, "WGSL has nothing like it"],
  [/^(abort|errorf|printf|noise|msad4|CheckAccessFullyMapped)$/, "WGSL has nothing like it"],
];

function resolveMethod(method: string, types: Type[], at: Place): Signature | undefined {
  const [object] = types;
  if (object.kind !== "object") return undefined;
  const fit = isBuffer(object) ? fitBufferMethod : TEXTURES.has(object.name) && fitTextureMethod;
  const forms = fit ? fit(method, object, at) : [];
  const name = method === "[]" ? `Indexing a ${object.name}` : `${object.name}.${method}`;
  if (forms.length === 0) throw errorIn(at, `${name} is not supported.`);
  const accepts = (parameter: Type, given: Type): boolean =>
    parameter.kind !== "object" ? isNumeric(given) : given.kind === "object" &&
      parameter.name === (given.name === "sampler" ? "SamplerState" : given.name);
  const form =
    forms.find(({ parameters }) =>
      parameters.length === types.length && parameters.every((type, i) => accepts(type, types[i]))
    ) ?? refuseArguments(name, types.slice(1), at);
  return {
    ...form,
    parameters: form.parameters.map((type, i) => isNumeric(type) ? type : types[i]),
  };
}

/**
 * Gives `undefined` if there is no such intrinsic, and throws if it cannot take these arguments.
 * A method is named `.Sample` and has its object first. Indexing an object is `.[]`.
 */
export function resolveIntrinsic(name: string, types: Type[], at: Place): Signature | undefined {
  if (name.startsWith(".")) return resolveMethod(name.slice(1), types, at);
  const refusal = REFUSED.find(([names]) => names.test(name));
  if (refusal) throw errorIn(at, `${name} is not supported: ${refusal[1]}.`);
  const signature = FUNCTIONS.get(name)?.signature;
  if (!signature && !MATRIX_FUNCTIONS.includes(name)) return undefined;
  if (!types.every(isNumeric)) refuseArguments(name, types, at);
  const fitted = signature ? fitSignature(signature, types) : fitMatrixFunction(name, types);
  return fitted ?? refuseArguments(name, types, at);
}

/** Each `out` argument must be a local `var`. */
export function printIntrinsic(e: IntrinsicCall, printer: Printer, stage: Stage): string {
  const call = new Call(markWholePower(e), printer, stage);
  if (e.name.startsWith(".")) {
    return isBuffer(e.args[0].type as ObjectType)
      ? printBufferMethod(call)
      : printTextureMethod(call);
  }
  if (MATRIX_FUNCTIONS.includes(e.name)) return printMatrixFunction(call);
  if (call.shape.kind === "matrix") return printRowByRow(call);
  const { wgsl } = FUNCTIONS.get(e.name)!;
  return typeof wgsl === "string" ? call.to(wgsl) : wgsl(call);
}

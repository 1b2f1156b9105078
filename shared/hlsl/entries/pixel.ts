// Makes a module with a `@fragment` function of a pixel shader.
import { storedScalar } from "../bindings/storage.ts";
import { errorIn } from "../place.ts";
import type { Port } from "../port.ts";
import type { Entry, Expression, FunctionDefinition } from "../tree.ts";
import { type NumericType, scalarType, vectorType } from "../types.ts";
import { Call, checkId } from "./call.ts";
import { isRegister, type Register, spellSemantic, storedType } from "./signature.ts";
import { Interpolation, isPosition, locate, type Located } from "./varyings.ts";
import type { Writer } from "./writer.ts";

const UINT = scalarType("uint");
const INPUTS = new Map<string, [builtIn: string, type: NumericType]>([
  ["SV_POSITION", ["position", vectorType("float", 4)]],
  ["SV_ISFRONTFACE", ["front_facing", scalarType("bool")]],
  ["SV_SAMPLEINDEX", ["sample_index", UINT]],
  ["SV_COVERAGE", ["sample_mask", UINT]],
]);
const TAKES_DERIVATIVES = /^(dd[xy]|fwidth|\.Sample(Bias|Cmp)?$|\.CalculateLevel)/;
const MAX_TARGETS = 8;

export class PixelEntry {
  readonly interpolation: Interpolation;
  readonly #call: Call;
  /** The parameters of the entry point, by built-in or location. */
  readonly #parameters = new Map<string | number, { name: string; text: string }>();

  constructor(private readonly writer: Writer, private readonly entry: Entry) {
    writer.printer.stage = "pixel";
    writer.declareBuffers();
    this.#call = new Call(writer, entry);
    this.interpolation = new Interpolation(writer.signatures.registers(this.#call.inputs));
  }

  /** `stage` is the shader in front of it, and `written` the outputs of that. */
  write(stage: FunctionDefinition, written: Register[]): NonNullable<Port["fragment"]> {
    const { writer, writer: { printer, signatures }, entry: { definition } } = this;
    const given = locate(written);
    if (!given.some(isPosition)) {
      throw errorIn(stage.at, `${stage.name} needs a float4 output with SV_Position to be drawn.`);
    }
    const statements = this.#call.statements((whole) =>
      signatures.assemble(
        whole,
        (part) => isRegister(part) ? this.#read(part, given, stage.name) : undefined,
      )
    );
    const clipping = given.flatMap((output) => this.#clip(output));

    const outputs = signatures.registers(this.#call.outputs);
    const attributes = outputs.map(attributeOf);
    const twice = outputs.find((_, i) => attributes.indexOf(attributes[i]) < i);
    if (twice) throw errorIn(twice.at, `${spellSemantic(twice.semantic)} is written twice.`);
    const types = outputs.map(typeOf);
    const values = outputs.map(({ text, type }, i) => signatures.fit(text, type, types[i]));
    let returns = "";
    if (outputs.length === 1) {
      returns = ` -> ${attributes[0]} ${printer.type(types[0])}`;
      statements.push(`return ${values[0]};`);
    } else if (outputs.length) {
      const struct = printer.freshName("Targets");
      const fields = outputs.map((o, i) => `${attributes[i]} ${o.name}: ${printer.type(types[i])}`);
      writer.addStruct(definition, struct, fields);
      returns = ` -> ${struct}`;
      statements.push(`return ${struct}(${values.join(", ")});`);
    }

    const entryPoint = printer.freshName("fragmentMain");
    const parameters = [...this.#parameters.values()].map(({ text }) => text).join(", ");
    const heading = `@fragment fn ${entryPoint}(${parameters})${returns}`;
    writer.addFunction(definition, heading, [...clipping, ...statements]);
    return { code: writer.finish(this.#directives()).code, entryPoint };
  }

  #directives(): string[] {
    const takesDerivatives = [...this.writer.reached as Set<Expression>]
      .some((node) => node.kind === "intrinsic" && TAKES_DERIVATIVES.test(node.name));
    if (!takesDerivatives) return [];
    this.writer.printer.note(
      "HLSL may sample inside a branch. WGSL must be told to allow that.",
      "functions-and-statements",
    );
    return ["diagnostic(off, derivative_uniformity);"];
  }

  #parameter(
    key: string | number,
    wanted: string,
    attributes: string,
    type: string,
  ): string {
    if (!this.#parameters.has(key)) {
      const name = this.writer.printer.freshName(wanted);
      this.#parameters.set(key, { name, text: `${attributes}${name}: ${type}` });
    }
    return this.#parameters.get(key)!.name;
  }

  #varying(output: Located): string {
    const attributes = `@location(${output.location}) ${this.interpolation.of(output)}`;
    const type = this.writer.printer.type(storedType(output));
    return this.#parameter(output.location, `${output.name}In`, attributes, type);
  }

  #read(input: Register, given: Located[], stage: string): string {
    const { printer, signatures } = this.writer;
    const semantic = spellSemantic(input.semantic);
    if (!INPUTS.has(semantic)) {
      if (semantic === "SV_PRIMITIVEID" && !given.some((o) => o.semantic?.name === semantic)) {
        throw errorIn(input.at, "SV_PrimitiveID reaches a pixel only from a geometry shader.");
      }
      const output = signatures.match(input, given, stage);
      return signatures.fit(this.#varying(output), storedType(output) as NumericType, input.type);
    }
    const [builtIn, type] = INPUTS.get(semantic)!;
    let text = this.#parameter(builtIn, builtIn, `@builtin(${builtIn}) `, printer.type(type));
    if (builtIn === "position") {
      printer.note("SV_Position has the clip w, where WGSL's position has 1 / w.", "semantics");
      text = `vec4f(${text}.xyz, 1 / ${text}.w)`;
    } else checkId(input);
    if (builtIn === "front_facing") {
      printer.note(`Direct3D's default front face is frontFace: "cw".`, "handedness-and-winding");
    }
    return signatures.fit(text, type, input.type);
  }

  /** WebGPU clips only to the frustum, so the pixels beyond a clip plane are discarded. */
  #clip(output: Located): string[] {
    const { semantic, type, at } = output;
    if (semantic?.name === "SV_CULLDISTANCE") {
      throw errorIn(at, "SV_CullDistance cannot be drawn: WebGPU has nothing like it.");
    }
    if (semantic?.name !== "SV_CLIPDISTANCE") return [];
    const { printer } = this.writer;
    printer.note("A negative SV_ClipDistance discards the pixel.", "semantics");
    const isOutside = `${this.#varying(output)} < ${printer.type(storedType(output))}()`;
    return [`if (${type.columns > 1 ? `any(${isOutside})` : isOutside}) { discard; }`];
  }
}

/** A colour gets four components, as WebGPU wants one for each channel of the target. */
function typeOf({ semantic, type }: Register): NumericType {
  if (semantic!.name === "SV_COVERAGE") return UINT;
  return semantic!.name === "SV_TARGET" ? vectorType(storedScalar(type.scalar), 4) : type;
}

function attributeOf(output: Register): string {
  const { semantic, hlslName, type, at } = output;
  if (semantic?.name === "SV_TARGET" && semantic.index < MAX_TARGETS) {
    return `@location(${semantic.index})`;
  }
  if (/^SV_DEPTH(GREATEREQUAL|LESSEQUAL)?$/.test(spellSemantic(semantic))) {
    if (type.scalar === "float" && type.columns === 1) return "@builtin(frag_depth)";
    throw errorIn(at, "SV_Depth must be a float.");
  }
  if (spellSemantic(semantic) === "SV_COVERAGE") {
    checkId(output);
    return "@builtin(sample_mask)";
  }
  const isOld = semantic?.name === "COLOR" || semantic?.name === "DEPTH";
  throw errorIn(
    at,
    `${hlslName} must be SV_Target0 to 7, SV_Depth or SV_Coverage` +
      (isOld ? `: ${semantic.name} is Direct3D 9's semantic.` : "."),
  );
}

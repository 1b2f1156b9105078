// Makes `fn geometry`, `VertexIn` and `VertexOut` of a geometry shader.
import { isStream } from "../check/type-names.ts";
import type { InputTopology, OutputTopology } from "../../geometry/mod.ts";
import { scalarsOf } from "../bindings/layout.ts";
import { errorIn } from "../place.ts";
import type { Port } from "../port.ts";
import type { Heading } from "../print/module.ts";
import type { Entry, FunctionDefinition, Variable } from "../tree.ts";
import { type ArrayType, type ObjectType, scalarType, type StructType } from "../types.ts";
import { checkId } from "./call.ts";
import {
  choosesLayer,
  isField,
  isRegister,
  type Signal,
  spellSemantic,
  storedType,
} from "./signature.ts";
import { type Interpolation, isPosition } from "./varyings.ts";
import { isUniform, type Writer } from "./writer.ts";

const PRIMITIVES = new Map<string, InputTopology>([
  ["point", "point-list"],
  ["line", "line-list"],
  ["triangle", "triangle-list"],
  ["lineadj", "line-list-adjacency"],
  ["triangleadj", "triangle-list-adjacency"],
]);
const STREAMS = new Map<string, OutputTopology>([
  ["PointStream", "point-list"],
  ["LineStream", "line-strip"],
  ["TriangleStream", "triangle-strip"],
]);
const IDS = ["SV_PRIMITIVEID", "SV_GSINSTANCEID"];
const MAX_OUTPUT = 1024;

/** `VertexIn` or `VertexOut`. */
export interface Vertex {
  fields: Signal[];
  /** The author's struct, if it serves as it is. */
  struct?: StructType;
}

export class GeometryEntry {
  readonly settings: NonNullable<Port["geometry"]>;
  readonly input: Vertex;
  readonly output: Vertex;
  private readonly definition: FunctionDefinition;
  private readonly size: number;
  /** An element of each input array. */
  readonly #elements = new Map<Variable, Signal>();
  readonly #stream: Variable;
  readonly #appended: Signal;

  constructor(
    private readonly writer: Writer,
    private readonly entry: Entry,
    hasVertexShader: boolean,
    private readonly interpolation: Interpolation,
  ) {
    const { printer, signatures } = writer;
    const definition = this.definition = entry.definition;
    const { parameters, attributes } = definition;
    const primitive = parameters.flatMap((p) => p.modifiers).find((word) => PRIMITIVES.has(word))!;
    const arrays = parameters.filter(({ modifiers }) => modifiers.includes(primitive));
    const stream = this.#stream = parameters.find(({ type }) => isStream(type))!;
    const { name: streamName, element } = stream.type as Required<ObjectType>;
    this.size = (arrays[0].type as ArrayType).length;
    this.settings = {
      inputTopology: PRIMITIVES.get(primitive)!,
      outputTopology: STREAMS.get(streamName)!,
      maxVertices: attributes.maxvertexcount,
      instances: attributes.instance ?? 1,
    };

    printer.rename(definition, "geometry");
    for (const parameter of arrays) {
      const type = (parameter.type as ArrayType).element;
      this.#elements.set(
        parameter,
        signatures.root({ ...parameter, type }, printer.name(parameter)),
      );
    }
    this.#appended = signatures.root({ ...stream, type: element }, printer.freshName("vertex"));
    this.input = this.#vertexOf([...this.#elements.values()], (s) => isField(s, !hasVertexShader));
    this.output = this.#vertexOf([this.#appended], (signal) => {
      // WGSL has no attributes for the parts of an array or matrix.
      return isField(signal, true) && (isRegister(signal) ||
        signatures.registers([signal]).every((part) => !this.#isInterpolatedOddly(part)));
    });
    for (
      const [name, { struct }] of Object.entries({ VertexIn: this.input, VertexOut: this.output })
    ) {
      if (struct?.name === name) printer.rename(struct, name);
    }
    checkOutputSize(definition, scalarsOf(element).length);
  }

  write(): void {
    const { writer, writer: { printer, signatures }, output, definition } = this;
    this.#declare("VertexIn", this.input, () => "");
    let location = 0;
    this.#declare("VertexOut", output, (field) => {
      const first = location;
      location += signatures.registers([field]).length;
      if (isPosition(field)) return "@builtin(position) ";
      if (!isRegister(field) || !this.#isInterpolatedOddly(field)) return "";
      return `@location(${first}) ${this.interpolation.of(field)}`;
    });
    if (!output.struct) {
      const { text, type } = this.#appended;
      const values = output.fields.map((f) => signatures.convert(f.text, f.type, storedType(f)));
      writer.toVertexOut = printer.freshName("toVertexOut");
      writer.addFunction(
        definition,
        `fn ${writer.toVertexOut}(${text}: ${printer.type(type)}) -> VertexOut`,
        [`return VertexOut(${values.join(", ")});`],
      );
    }
    for (const { name } of output.fields.filter(choosesLayer)) {
      printer.note(`To draw by ${name}, name it in the target's layers.`, "semantics");
    }
    if (
      output.fields.some(({ semantic }) => /^SV_C(LIP|ULL)DISTANCE$/.test(semantic?.name ?? ""))
    ) {
      printer.note("Clip and cull distances are stored like any other field.", "semantics");
    }
    writer.headings.set(definition, () => this.#heading());
  }

  /** The stage makes integers flat by itself. */
  #isInterpolatedOddly(register: Signal): boolean {
    return isRegister(register) && register.type.scalar === "float" &&
      this.interpolation.of(register) !== "";
  }

  #vertexOf(roots: Signal[], fits: (signal: Signal) => boolean): Vertex {
    const { signatures } = this.writer;
    const [{ type }] = roots;
    const serves = roots.length === 1 && type.kind === "struct" &&
      signatures.partsOf(roots[0]).every(fits);
    return { fields: signatures.flatten(roots, fits), struct: serves ? type : undefined };
  }

  #declare(name: string, vertex: Vertex, attributes: (field: Signal) => string): void {
    const { writer, writer: { printer } } = this;
    const { fields, struct } = vertex;
    if (struct) {
      fields.map(attributes).forEach((text, i) => {
        if (text) writer.memberAttributes.set(struct.members[i], text.trim());
      });
      const own = printer.type(struct);
      if (own !== name) writer.add(struct, [`alias ${name} = ${own};`]);
      return;
    }
    printer.note(`${name} is a flat struct of numbers, as the stage needs.`, "semantics");
    const lines = fields.map((f) => `${attributes(f)}${f.name}: ${printer.type(storedType(f))}`);
    writer.addStruct(this.definition, name, lines);
  }

  #heading(): Heading {
    const { writer, writer: { printer, signatures }, input, size } = this;
    const prologue = writer.startStatics();
    const bind = (parameter: Variable, value: string): void => {
      prologue.push(
        `let ${printer.parameterName(parameter)}: ${printer.type(parameter.type)} = ${value};`,
      );
    };
    const [first] = this.#elements.keys();
    const vertices = input.struct ? printer.parameterName(first) : printer.freshName("vertices");
    const ids: string[] = [];
    const idName = (i: number): string =>
      ids[i] ??= printer.freshName(["primitive", "instance"][i]);

    for (const parameter of this.definition.parameters) {
      const element = this.#elements.get(parameter);
      if (parameter === this.#stream || (element && input.struct)) continue;
      if (element) {
        const values = Array.from(
          { length: size },
          (_, i) => signatures.unflatten(element, input.fields, `${vertices}[${i}]`),
        );
        bind(parameter, `array(${values.join(", ")})`);
      } else if (isUniform(parameter)) {
        const value = writer.uniformArgument(this.entry, parameter);
        // WGSL has no local textures, so the body uses the global itself.
        if (parameter.type.kind === "object") printer.rename(parameter, value);
        else bind(parameter, value);
      } else {
        const name = printer.parameterName(parameter);
        const root = signatures.root(parameter, name);
        const { type } = root;
        // The stage refuses a name that suggests the other id.
        const i = IDS.indexOf(spellSemantic(root.semantic));
        const misleads = [/instance|invocation/i, /^prim/i][i]?.test(name) ?? true;
        if (type.kind === "scalar" && type.scalar === "uint" && !misleads && !ids[i]) {
          ids[i] = name;
          continue;
        }
        const value = signatures.assemble(root, (signal) => {
          if (!isRegister(signal)) return;
          return signatures.convert(idName(idOf(signal)), scalarType("uint"), signal.type);
        });
        bind(parameter, value);
      }
    }
    const parameters = Array.from(ids, (_, i) => `${idName(i)}: u32`);
    const { outputTopology, maxVertices, instances } = this.settings;
    if (instances > 1) {
      printer.note(`[instance] is an option of the stage: instances: ${instances}.`, "semantics");
    }
    return {
      // WGSL has no place for the stream's kind or its maximum. The course's tools read this line.
      attributes: `// #output ${outputTopology}, maxVertices ${maxVertices}`,
      parameters: [`${vertices}: array<VertexIn, ${size}>`, ...parameters],
      prologue,
    };
  }
}

function idOf(signal: Signal): number {
  const i = IDS.indexOf(spellSemantic(signal.semantic));
  if (i < 0) {
    const kinds = "an array of vertices, a stream, a uniform, SV_PrimitiveID or SV_GSInstanceID";
    throw errorIn(signal.at, `${signal.hlslName} must be ${kinds}.`);
  }
  checkId(signal);
  return i;
}

function checkOutputSize({ attributes, at }: FunctionDefinition, scalars: number): void {
  const { maxvertexcount, instance = 1 } = attributes;
  for (const [count, noun] of [[scalars, "numbers"], [instance, "instances"]] as const) {
    if (maxvertexcount * count <= MAX_OUTPUT) continue;
    throw errorIn(
      at,
      `maxvertexcount(${maxvertexcount}) × ${count} ${noun} is over ${MAX_OUTPUT}.`,
    );
  }
}

// From a type as it is written to the type that it means.
import { errorIn, type Place, type Remarks } from "../place.ts";
import type * as syntax from "../syntax.ts";
import {
  isNumeric,
  matrixType,
  type Member,
  type Scalar,
  spellType,
  type StructType,
  trueVectorType,
  type Type,
  vectorType,
  VOID,
} from "../types.ts";
import { type Context, Needs } from "./context.ts";
import { evaluate } from "./evaluate.ts";
import { countScalars, innermost } from "./shapes.ts";

/** As many as fill a constant buffer. */
const MAX_SCALARS = 16384;
/** WGSL promises no more. */
const MAX_NESTING = 15;

const NUMERIC = /^(bool|dword|half|double|(?:min1[026])?(?:u?int|float))(?:([1-4])(?:x([1-4]))?)?$/;
const TEXTURE = /^(Buffer|Texture(1D|2D|2DMS|Cube)(Array)?|Texture3D)$/;
const CONTAINER = /^((Point|Line|Triangle)Stream|StructuredBuffer)$/;
const PLAIN_OBJECT = /^(Sampler(Comparison)?State|ByteAddressBuffer)$/;
const REFUSED_OBJECTS: [RegExp, string][] = [
  [
    /^((RW|RasterizerOrdered)\w*(Buffer|Texture\w+)|(Append|Consume)StructuredBuffer)$/,
    "unordered access",
  ],
  [/^(Input|Output)Patch$/, "tessellation"],
  [/^(sampler([123]D|CUBE)|texture([123]D|CUBE)?)$/, "Direct3D 9 syntax"],
  [
    /^(string|(Blend|DepthStencil|Rasterizer)State|(DepthStencil|RenderTarget)View)$/,
    "effect state",
  ],
  [/^(Vertex|Geometry|Pixel|Hull|Domain|Compute)Shader$/, "effect state"],
];

/** Whether it is a type that takes no room in a constant buffer. */
export function isObjectName(name: string): boolean {
  return name === "sampler" ||
    [TEXTURE, CONTAINER, PLAIN_OBJECT, ...REFUSED_OBJECTS.map(([names]) => names)]
      .some((names) => names.test(name));
}

export function isStream(type: Type): boolean {
  return type.kind === "object" && type.name.endsWith("Stream");
}

export function remarksOf({ above, after, followsBlankLine }: Remarks): Remarks {
  return { above, after, followsBlankLine };
}

/** The constants that it names are not counted as used: only the number is kept. */
export function constantInteger(context: Context, e: syntax.Expression, what: string): number {
  const checked = context.onBehalfOf(new Needs(), () => context.expression(e));
  const value = checked.type.kind === "scalar" ? evaluate(checked)?.[0] : undefined;
  if (value !== undefined && Number.isInteger(value)) return value;
  const isUniform = checked.kind === "variable" && checked.variable.storage === "uniform";
  const hint = isUniform ? " A global is a uniform unless it is `static const`." : "";
  throw errorIn(e.at, `${what} must be a constant whole number.${hint}`);
}

export function resolveType(context: Context, written: syntax.TypeName): Type {
  const type = context.nested(written.at, () => {
    if (written.refusal) throw errorIn(written.at, written.refusal);
    if (written.struct) return declareStruct(context, written.struct);
    const meaning = context.find(written.name);
    return meaning?.kind === "type" ? meaning.type : builtInType(context, written);
  });
  const inner = innermost(type);
  if (inner.kind === "struct") context.needs.uses.add(inner);
  return type;
}

function builtInType(context: Context, { name, parameters = [], at }: syntax.TypeName): Type {
  if (name === "void") return VOID;
  const [, base, first, second] = NUMERIC.exec(name) ?? [];
  if (base === "double") throw errorIn(at, `${name} cannot be ported: WGSL has no doubles.`);
  if (base) {
    const isUnsigned = base === "dword" || base.endsWith("uint");
    let scalar: Scalar = base === "bool" ? "bool" : "float";
    if (isUnsigned || base.endsWith("int")) scalar = isUnsigned ? "uint" : "int";
    if (second) return matrixType(scalar, +first, +second);
    return first ? trueVectorType(scalar, +first) : vectorType(scalar, 1);
  }

  const [held, ...sizes] = parameters;
  if (held && "kind" in held) throw errorIn(held.at, `${name} takes a type first.`);
  const refused = REFUSED_OBJECTS.find(([names]) => names.test(name));
  if (refused) throw errorIn(at, `${name} is ${refused[1]}, which cannot be ported.`);
  const element = held && resolveType(context, held);

  if (name === "vector" || name === "matrix") {
    if (element && element.kind !== "scalar") throw errorIn(at, `A ${name} holds scalars.`);
    const [rows = 4, columns = 4] = sizes.map((size) => {
      const e = "kind" in size ? size : { kind: "name" as const, name: size.name, at: size.at };
      const count = constantInteger(context, e, `The size of a ${name}`);
      if (count < 1 || count > 4) throw errorIn(e.at, `The size of a ${name} is from 1 to 4.`);
      return count;
    });
    const scalar = element?.scalar ?? "float";
    return name === "vector" ? trueVectorType(scalar, rows) : matrixType(scalar, rows, columns);
  }
  if (TEXTURE.test(name)) {
    if (element && element.kind !== "scalar" && element.kind !== "vector") {
      throw errorIn(at, `A ${name} holds scalars or vectors, not ${spellType(element)}.`);
    }
    return { kind: "object", name, element: element ?? vectorType("float", 4) };
  }
  if (CONTAINER.test(name)) {
    if (element && countScalars(element) > 0) return { kind: "object", name, element };
    throw errorIn(at, `${name} needs the type that it holds, as in ${name}<Vertex>.`);
  }
  if (name === "sampler") return { kind: "object", name: "SamplerState" };
  if (PLAIN_OBJECT.test(name)) return { kind: "object", name };
  throw errorIn(at, `There is no type called ${name}.`);
}

const nestings = new WeakMap<StructType, number>();

function nestingOf(type: Type): number {
  if (type.kind === "array") return 1 + nestingOf(type.element);
  return type.kind === "struct" ? nestings.get(type)! : isNumeric(type) ? 2 : 0;
}

function withinLimits<T extends Type>(type: T, at: Place): T {
  if (nestingOf(type) > MAX_NESTING) {
    throw errorIn(at, `A type may be nested at most ${MAX_NESTING} deep.`);
  }
  if (countScalars(type) > MAX_SCALARS) {
    throw errorIn(at, `A type may hold at most ${MAX_SCALARS} numbers.`);
  }
  return type;
}

export function arrayOf(element: Type, length: number, at: Place): Type {
  if (countScalars(element) === 0) {
    throw errorIn(at, `An array of ${spellType(element)} cannot be ported.`);
  }
  if (length < 1) throw errorIn(at, "An array needs at least one element.");
  return withinLimits({ kind: "array", element, length }, at);
}

export function withSizes(
  context: Context,
  element: Type,
  sizes: (syntax.Expression | undefined)[],
  at: Place,
): Type {
  return sizes.reduceRight((type: Type, size) => {
    if (!size) throw errorIn(at, "This array needs a size.");
    return arrayOf(type, constantInteger(context, size, "The size of an array"), size.at);
  }, element);
}

function withOrder(type: Type, isRowMajor: boolean): Type {
  if (type.kind === "array") return { ...type, element: withOrder(type.element, isRowMajor) };
  return type.kind === "matrix" ? { ...type, isRowMajor } : type;
}

export function declaredType(context: Context, written: syntax.Variable): Type {
  const { name, modifiers, sizes, at } = written;
  const type = withSizes(context, resolveType(context, written.type), sizes, at);
  if (type.kind === "void") throw errorIn(at, `${name} cannot be void.`);
  // Each texture has a type of its own, on which its use is noted later.
  if (type.kind === "object") return { ...type };
  const order = modifiers.find((word) => word === "row_major" || word === "column_major");
  return order ? withOrder(type, order === "row_major") : type;
}

export function declareStruct(context: Context, written: syntax.Struct): StructType {
  const earlier = context.structs.get(written);
  if (earlier) return earlier;

  const { name, at } = written;
  const needs = new Needs();
  const names = new Set<string>();
  const members = written.members.map((member): Member => {
    const { name, semantic, modifiers, at } = member;
    const type = context.onBehalfOf(needs, () => declaredType(context, member));
    if (type.kind === "object") {
      throw errorIn(at, `A struct that holds a ${type.name} cannot be ported.`);
    }
    if (modifiers.includes("static")) throw errorIn(at, "A static member cannot be ported.");
    if (member.initial) throw errorIn(member.initial.at, "A member cannot have an initialiser.");
    if (names.has(name)) throw errorIn(at, `${name} is already a member.`);
    names.add(name);
    return { ...remarksOf(member), name, type, semantic, modifiers, at };
  });
  if (members.length === 0) throw errorIn(at, "A struct with no members cannot be ported.");

  const type: StructType = {
    ...remarksOf(written),
    kind: "struct",
    name: name || "Unnamed",
    members,
    at,
  };
  nestings.set(type, 1 + members.reduce((most, { type }) => Math.max(most, nestingOf(type)), 0));
  withinLimits(type, at);
  if (name) context.declare(name, { kind: "type", type }, at);
  context.structs.set(written, type);
  context.add(type, needs);
  return type;
}

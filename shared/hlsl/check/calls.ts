// Calls: of the author's functions, of intrinsics, and of an object's methods.
import { ShaderError } from "../../wgsl/source.ts";
import { resolveIntrinsic } from "../intrinsics/mod.ts";
import { errorIn, type Place } from "../place.ts";
import { operandsOf } from "../print/build.ts";
import type { Expression, FunctionDefinition, Variable } from "../tree.ts";
import {
  isNumeric,
  isSameType,
  type ObjectType,
  type Scalar,
  spellType,
  type Type,
  VOID,
} from "../types.ts";
import { markWritten } from "./access.ts";
import { canConvert, convert } from "./casts.ts";
import type { Context } from "./context.ts";
import { countScalars } from "./shapes.ts";
import { isStream } from "./type-names.ts";
import { contains } from "./walk.ts";

/** FXC's ranking. Each kind of conversion is worse than any number of those before it. */
const COSTS = {
  spread: 1,
  toInt: 1e2,
  toUint: 1e4,
  narrowing: 1e6,
  widening: 1e8,
  truncation: 1e10,
};

function scalarCost(from: Scalar, to: Scalar): number {
  if (from === to) return 0;
  if (from === "bool" || to === "float") return COSTS.widening;
  if (from === "float" || to === "bool") return COSTS.narrowing;
  return to === "int" ? COSTS.toInt : COSTS.toUint;
}

function conversionCost(from: Type, to: Type, isLiteral = false): number {
  if (isSameType(from, to)) return 0;
  if (!canConvert(from, to)) return Infinity;
  if (!isNumeric(from) || !isNumeric(to)) return COSTS.widening;
  let cost = scalarCost(from.scalar, to.scalar);
  // A plain 1 is as much a uint as an int.
  if (isLiteral && cost === COSTS.toUint) cost = 0;
  if (countScalars(from) > countScalars(to)) return cost + COSTS.truncation;
  return from.kind === to.kind ? cost : cost + COSTS.spread;
}

function argumentCost({ storage, type }: Variable, arg: Expression): number {
  const given = arg.type;
  const isLiteral = !contains(arg, ({ kind }) => !["literal", "unary", "binary"].includes(kind));
  if (storage === "in") return conversionCost(given, type, isLiteral);
  if (!isNumeric(given) || !isNumeric(type)) return isSameType(given, type) ? 0 : Infinity;
  return conversionCost(type, given) + (storage === "inout" ? conversionCost(given, type) : 0);
}

function callCost({ parameters }: FunctionDefinition, args: Expression[]): number {
  if (args.length > parameters.length) return Infinity;
  return parameters.reduce((sum, parameter, i) => {
    if (i < args.length) return sum + argumentCost(parameter, args[i]);
    return parameter.initial ? sum : Infinity;
  }, 0);
}

function spellCall(name: string, values: { type: Type }[]): string {
  return `${name}(${values.map(({ type }) => spellType(type)).join(", ")})`;
}

export function call(context: Context, name: string, args: Expression[], at: Place): Expression {
  const overloads = context.overloads.get(name) ?? [];
  const ranked = overloads
    .flatMap((callee) => callee instanceof ShaderError ? [] : [callee])
    .map((callee) => ({ callee, cost: callCost(callee, args) }))
    .sort((a, b) => a.cost - b.cost || 0);
  const [best, second] = ranked;

  // An overload that could not be read might have been the better match.
  const unread = overloads.find((overload) => overload instanceof ShaderError);
  if (unread && best?.cost !== 0) throw unread;

  const choices = (): string =>
    ranked.map(({ callee }) => spellCall(name, callee.parameters)).join(" and ");
  if (!best || best.cost === Infinity) {
    const builtIn = intrinsic(context, name, args, at);
    if (builtIn) return builtIn;
    if (!best) throw errorIn(at, `No function called ${name} is declared before this.`);
    throw errorIn(at, `Nothing matches ${spellCall(name, args)}. There is ${choices()}.`);
  }
  if (second?.cost === best.cost) {
    throw errorIn(at, `${spellCall(name, args)} is ambiguous. There is ${choices()}.`);
  }

  const { callee } = best;
  context.needs.uses.add(callee);
  const passed = callee.parameters.map(({ storage, type, initial }, i) =>
    i < args.length ? pass(context, args[i], type, storage !== "in") : initial!
  );
  callee.parameters.forEach((parameter, i) => (parameter.given ??= []).push(passed[i]));
  return { kind: "call", callee, args: passed, type: callee.returns, at };
}

function pass(context: Context, arg: Expression, type: Type, isOut: boolean): Expression {
  if (type.kind === "object") objectOf(arg);
  if (!isOut || isStream(type)) return convert(context, arg, type);
  markWritten(arg);
  if (canConvert(type, arg.type)) return arg;
  throw errorIn(arg.at, `Cannot convert ${spellType(type)} to ${spellType(arg.type)}.`);
}

function objectOf(e: Expression): ObjectType {
  if (e.type.kind !== "object") throw errorIn(e.at, `${spellType(e.type)} has no methods.`);
  if (e.kind !== "variable") throw errorIn(e.at, `Only a named ${e.type.name} can be ported.`);
  return e.type;
}

function mayBeVectorOfOne(e: Expression): boolean {
  if (e.type.kind !== "scalar") return false;
  const keepsShape = ["convert", "unary", "binary", "conditional", "intrinsic"].includes(e.kind);
  return e.type.isVectorOfOne ?? (keepsShape && operandsOf(e).some(mayBeVectorOfOne));
}

function intrinsic(
  context: Context,
  name: string,
  given: Expression[],
  at: Place,
): Expression | undefined {
  const signature = resolveIntrinsic(name, given.map(({ type }) => type), at);
  if (!signature) return;
  const { parameters, returns, outs } = signature;
  if (
    name === "mul" && returns.kind !== "scalar" &&
    given.some((arg, i) => mayBeVectorOfOne(arg) && given[1 - i].type.kind !== "scalar")
  ) {
    throw errorIn(
      at,
      "mul of a float1 cannot be ported: FXC cuts the other side. To scale, use *.",
    );
  }
  const args = given.map((arg, i) => pass(context, arg, parameters[i], outs.includes(i)));
  return { kind: "intrinsic", name, args, outs, type: returns, at };
}

/** The object comes first in `args`. Indexing is the method `[]`. */
export function method(context: Context, name: string, args: Expression[], at: Place): Expression {
  const object = objectOf(args[0]);
  if (isStream(object)) {
    if (name === "RestartStrip" && args.length === 1) {
      return { kind: "restartStrip", type: VOID, at };
    }
    if (name === "Append" && args.length === 2) {
      return { kind: "append", vertex: convert(context, args[1], object.element!), type: VOID, at };
    }
    throw errorIn(at, "A stream has the methods Append(vertex) and RestartStrip().");
  }
  const result = intrinsic(context, `.${name}`, args, at);
  if (result) return result;
  throw errorIn(at, `${spellType(object)} has no method ${name}.`);
}

// Gives each expression its type.
import { errorIn, type Place } from "../place.ts";
import type * as syntax from "../syntax.ts";
import type { Expression } from "../tree.ts";
import { isNumeric, scalarType, spellType, type Type } from "../types.ts";
import { element, member } from "./access.ts";
import { call, method } from "./calls.ts";
import { cast, pour } from "./casts.ts";
import type { Context } from "./context.ts";
import { evaluate } from "./evaluate.ts";
import { assign, binary, conditional, increment, unary } from "./operators.ts";
import { resolveType, withSizes } from "./type-names.ts";

export function checkExpression(context: Context, e: syntax.Expression): Expression {
  const { at } = e;
  const check = (operand: syntax.Expression): Expression => context.expression(operand);
  switch (e.kind) {
    case "literal": {
      const value = e.scalar === "int" ? e.value | 0 : e.value;
      return { kind: "literal", value, text: e.text, type: scalarType(e.scalar), at };
    }
    case "refused":
      throw errorIn(at, e.reason);
    case "name": {
      const meaning = context.find(e.name);
      if (meaning?.kind === "variable") return context.read(meaning, at);
      if (!meaning && !context.overloads.has(e.name)) {
        throw errorIn(at, `${e.name} is not declared.`);
      }
      throw errorIn(at, `${e.name} is a ${meaning ? "type" : "function"}, not a value.`);
    }
    case "member":
      return member(check(e.of), e.name, at);
    case "index": {
      const [of, index] = [e.of, e.index].map(check);
      if (of.type.kind === "object") return method(context, "[]", [of, index], at);
      const part = element(of, index, at);
      if (part.kind === "index") context.indexings.push(part);
      return part;
    }
    case "call": {
      const meaning = context.find(e.name);
      if (meaning?.kind === "type") return construct(context, meaning.type, e.args.map(check), at);
      return call(context, e.name, e.args.map(check), at);
    }
    case "method":
      return method(context, e.name, [e.of, ...e.args].map(check), at);
    case "construct":
      return construct(context, resolveType(context, e.type), e.args.map(check), at);
    case "cast": {
      const type = withSizes(context, resolveType(context, e.type), e.sizes, at);
      return keepSpelling(cast(context, check(e.of), type, at), type);
    }
    case "unary":
      return unary(e.operator, check(e.of), at);
    case "increment":
      return increment(e, check(e.of));
    case "binary": {
      const [left, right] = [e.left, e.right].map(check);
      if (overflows(e.operator, left, right) && isPlainInteger(e)) {
        throw errorIn(
          at,
          `This ${e.operator} of literals overflows an int. Cast one, or end it in u.`,
        );
      }
      return binary(e.operator, left, right, at);
    }
    case "assign":
      return assign(context, e.operator, [e.target, e.value].map(check), at);
    case "conditional":
      return conditional([e.test, e.ifTrue, e.ifFalse].map(check), at);
    case "comma": {
      const [first, second] = [e.first, e.second].map(check);
      return { kind: "comma", first, second, type: second.type, at };
    }
    case "list":
      throw errorIn(at, "A list in braces can only initialise a variable.");
  }
}

/** FXC does not wrap arithmetic on such numbers, as it does on an int. */
function isPlainInteger(e: syntax.Expression): boolean {
  if (e.kind === "binary") return isPlainInteger(e.left) && isPlainInteger(e.right);
  if (e.kind === "conditional") return isPlainInteger(e.ifTrue) && isPlainInteger(e.ifFalse);
  return e.kind === "unary" ? isPlainInteger(e.of) : e.kind === "literal" && e.scalar === "int";
}

function overflows(operator: string, left: Expression, right: Expression): boolean {
  const [a, b] = [left, right].map((side) => evaluate(side)?.[0] ?? NaN);
  const exact = { "+": a + b, "-": a - b, "*": a * b, "/": b && a / b }[operator] ?? 0;
  return exact >= 2 ** 31 || exact < -(2 ** 31);
}

/** A cast between `float` and `float1` converts nothing, but `mul` tells them apart. */
function keepSpelling(e: Expression, type: Type): Expression {
  return type.kind === "scalar" ? { ...e, type } : e;
}

function construct(context: Context, type: Type, args: Expression[], at: Place): Expression {
  if (isNumeric(type)) return keepSpelling(pour(context, args, type, at), type);
  throw errorIn(at, `${spellType(type)} has no constructor. Initialise it with a list in braces.`);
}

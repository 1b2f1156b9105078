// The types of operators. Each works on every component, after both sides are made alike.
import { errorIn, type Place } from "../place.ts";
import { rootOf } from "../print/build.ts";
import type { Expression } from "../tree.ts";
import { isNumeric, isSameType, type Scalar, scalarType, spellType } from "../types.ts";
import { markWritten } from "./access.ts";
import { convert } from "./casts.ts";
import type { Context } from "./context.ts";
import {
  commonScalar,
  commonShape,
  convertNumeric,
  numericType,
  singleScalar,
  toScalar,
} from "./conversions.ts";
import { countScalars, withScalar } from "./shapes.ts";

const LOGICAL = ["&&", "||", "!"];
const COMPARISONS = ["<", ">", "<=", ">=", "==", "!="];
const SHIFTS = ["<<", ">>"];
const BITWISE = ["&", "|", "^", "~", ...SHIFTS];

/** The scalar in which an operator does its work. A bool counts as an int. */
function workingScalar(operator: string, scalars: Scalar[], at: Place): Scalar {
  if (LOGICAL.includes(operator)) return "bool";
  if (BITWISE.includes(operator) && scalars.includes("float")) {
    throw errorIn(at, `The operator ${operator} needs int or uint, not float.`);
  }
  if (operator === "==" || operator === "!=") return commonScalar(...scalars);
  return commonScalar("int", ...(SHIFTS.includes(operator) ? [scalars[0]] : scalars));
}

export function unary(operator: "+" | "-" | "!" | "~", given: Expression, at: Place): Expression {
  const { scalar } = numericType(given, `The operator ${operator}`);
  const of = toScalar(given, workingScalar(operator, [scalar], at));
  return operator === "+" ? of : { kind: "unary", operator, of, type: of.type, at };
}

export function binary(operator: string, a: Expression, b: Expression, at: Place): Expression {
  const types = [a, b].map((side) => numericType(side, `The operator ${operator}`));
  const shape = commonShape(types[0], types[1], at);
  const scalar = workingScalar(operator, types.map((type) => type.scalar), at);
  const rightScalar = SHIFTS.includes(operator) ? commonScalar("int", types[1].scalar) : scalar;
  return {
    kind: "binary",
    operator,
    left: convertNumeric(a, withScalar(shape, scalar)),
    right: convertNumeric(b, withScalar(shape, rightScalar)),
    type: withScalar(shape, COMPARISONS.includes(operator) ? "bool" : scalar),
    at,
  };
}

export function assign(
  context: Context,
  operator: string | undefined,
  [target, given]: Expression[],
  at: Place,
): Expression {
  markWritten(target);
  let working = target.type;
  if (operator) {
    const types = [target, given].map((side) => numericType(side, `The operator ${operator}=`));
    working = withScalar(types[0], workingScalar(operator, types.map((type) => type.scalar), at));
  }
  const value = convert(context, given, working);
  if (!operator) (rootOf(target)!.given ??= []).push(value);
  return { kind: "assign", operator, target, value, type: target.type, at };
}

export function increment(
  { operator, isPrefix, at }: { operator: "+" | "-"; isPrefix: boolean; at: Place },
  of: Expression,
): Expression {
  const user = `The operator ${operator}${operator}`;
  if (numericType(of, user).scalar === "bool") throw errorIn(at, `${user} cannot change a bool.`);
  markWritten(of);
  return { kind: "increment", operator, isPrefix, of, type: of.type, at };
}

export function condition(test: Expression): Expression {
  singleScalar(test, "A condition");
  return convertNumeric(test, scalarType("bool"));
}

export function conditional([test, ifTrue, ifFalse]: Expression[], at: Place): Expression {
  const [a, b] = [ifTrue.type, ifFalse.type];
  if (!isNumeric(a) || !isNumeric(b)) {
    if (!isSameType(a, b) || countScalars(a) === 0) {
      throw errorIn(at, `?: cannot choose between ${spellType(a)} and ${spellType(b)}.`);
    }
    return { kind: "conditional", test: condition(test), ifTrue, ifFalse, type: a, at };
  }
  const tests = numericType(test, "The operator ?:");
  const shape = commonShape(commonShape(a, b, at), tests, at);
  const type = withScalar(shape, commonScalar(a.scalar, b.scalar));
  return {
    kind: "conditional",
    test: countScalars(tests) === 1
      ? condition(test)
      : convertNumeric(test, withScalar(shape, "bool")),
    ifTrue: convertNumeric(ifTrue, type),
    ifFalse: convertNumeric(ifFalse, type),
    type,
    at,
  };
}

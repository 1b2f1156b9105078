// The expression after `#if`: whole numbers, `defined`, and C's operators.
import { errorIn } from "../place.ts";
import type { Expression } from "../syntax.ts";
import { Cursor } from "./cursor.ts";
import { ExpressionParser } from "./expressions.ts";
import type { Token } from "./lexer.ts";
import type { Macros } from "./macros.ts";

const OPERATORS: Record<string, (a: bigint, b: bigint) => bigint | boolean> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "<<": (a, b) => a << (b & 63n),
  ">>": (a, b) => a >> (b & 63n),
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
};

export function isTrue(directive: Token, tokens: Token[], macros: Macros): boolean {
  const expanded = macros.expand(resolveDefined(tokens, macros));
  // A name that is no macro counts as 0.
  const numbers = resolveDefined(expanded, macros)
    .map((token) => token.kind === "name" ? asNumber(token, false) : token);
  const cursor = new Cursor(numbers, directive.at, "the end of the line");
  const expression = new ExpressionParser(cursor).expression();
  if (!cursor.isAtEnd) throw cursor.expected("the end of the line");
  return evaluate(expression) !== 0n;
}

function asNumber(token: Token, value: boolean): Token {
  return { ...token, kind: "number", text: value ? "1" : "0" };
}

function resolveDefined(tokens: Token[], macros: Macros): Token[] {
  const result: Token[] = [];
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    if (token.text !== "defined") {
      result.push(token);
      continue;
    }
    const hasBrackets = tokens[i + 1]?.text === "(";
    const name = tokens[i += hasBrackets ? 2 : 1];
    if (name?.kind !== "name" || (hasBrackets && tokens[++i]?.text !== ")")) {
      throw errorIn(token.at, "Write defined(NAME), with the name of one macro.");
    }
    result.push(asNumber(token, macros.has(name.text)));
  }
  return result;
}

function evaluate(e: Expression): bigint {
  if (e.kind === "literal" && e.scalar !== "float") return BigInt(e.value);
  if (e.kind === "refused") throw errorIn(e.at, e.reason);
  if (e.kind === "conditional") return evaluate(evaluate(e.test) ? e.ifTrue : e.ifFalse);
  if (e.kind === "unary") {
    const value = evaluate(e.of);
    return { "+": value, "-": -value, "~": ~value, "!": BigInt(!value) }[e.operator];
  }
  if (e.kind !== "binary") throw errorIn(e.at, "#if can only calculate with whole numbers.");
  const left = evaluate(e.left);
  if (e.operator === "&&") return BigInt(!!(left && evaluate(e.right)));
  if (e.operator === "||") return BigInt(!!(left || evaluate(e.right)));
  const right = evaluate(e.right);
  if (!right && "/%".includes(e.operator)) throw errorIn(e.at, "This divides by zero.");
  const result = BigInt.asIntN(64, BigInt(OPERATORS[e.operator](left, right)));
  // Here the answer would depend on the width and the signs that FXC's preprocessor gives them.
  const wraps = !"&|^".includes(e.operator) && [left, right, result].some((n) => n >> 32n);
  if (wraps && (isUnsigned(e.left) || isUnsigned(e.right))) {
    throw errorIn(e.at, "#if cannot mix an unsigned number with one below 0 or past 32 bits.");
  }
  return result;
}

function isUnsigned(e: Expression): boolean {
  if (e.kind === "unary") return e.operator !== "!" && isUnsigned(e.of);
  if (e.kind === "conditional") return isUnsigned(e.ifTrue) || isUnsigned(e.ifFalse);
  if (e.kind !== "binary") return e.kind === "literal" && e.scalar === "uint";
  const isTest = /=|^[<>]$|&&|\|\|/.test(e.operator);
  return !isTest && (isUnsigned(e.left) || isUnsigned(e.right));
}

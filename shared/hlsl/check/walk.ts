// Questions about an expression as a whole.
import { operandsOf } from "../print/build.ts";
import type { Expression } from "../tree.ts";

export function contains(e: Expression, isSought: (part: Expression) => boolean): boolean {
  return isSought(e) || operandsOf(e).some((operand) => contains(operand, isSought));
}

const FREE_TO_REPEAT = ["literal", "variable", "member", "swizzle", "cells", "index"];

/** Whether it only names a value, so that writing it twice costs and changes nothing. */
export function isFreeToRepeat(e: Expression): boolean {
  return !contains(e, ({ kind }) => !FREE_TO_REPEAT.includes(kind));
}

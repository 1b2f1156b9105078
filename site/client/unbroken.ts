// Keeps a quantity on one line, in the pages' text and in the readouts that scripts write.

const UNITS = "ms|µs|ns|s|px|pixels?|texels?|bytes?|bits?|[KMG]i?B|fps|Hz|%";
const BEFORE_UNIT = new RegExp(String.raw`(?<=\d) (?=(?:${UNITS})(?![\w’']))`, "g");
const BEFORE_NUMBER = /\b(?:chapter|step|exercise|level|Direct3D) (?=\d)/gi;
const BEFORE_ANGLE = /\b(?:sin|cos|tan) (?=θ)/g;
const AROUND_SIGN = / [×=·+−] /g;
/** Such as (0.5, −1, 2). */
const VECTOR = /\([−-]?[\d.]+(?:, [−-]?[\d.]+){1,3}\)/g;

export function unbroken(text: string): string {
  return [BEFORE_UNIT, BEFORE_NUMBER, BEFORE_ANGLE, AROUND_SIGN, VECTOR].reduce(
    (text, pattern) => text.replace(pattern, (found) => found.replaceAll(" ", "\u00A0")),
    text,
  );
}

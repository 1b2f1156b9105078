// TeX between `$` or `$$`, typeset as MathML.
import type { Token, TokenizerAndRendererExtension } from "marked";
import temml from "temml";
import { CourseError } from "../../../shared/errors.ts";

const DISPLAY = /^ {0,3}\$\$((?:(?!\$\$|\n\s*\n)[^])+)\$\$ *(?:\n+|$)/;
/** As in Pandoc, no space just inside the signs and no digit after: "$5 or $6" is text. */
const INLINE = /^\$(?![\s$])((?:\\[^]|[^\\$`])+?)(?<!\s)\$(?!\d)/;

/** `attempt` runs the typesetting, and reports a mistake at the token's line. */
export function formulas(
  attempt: (token: Token, work: () => string) => string,
): TokenizerAndRendererExtension[] {
  const tokenizer = (type: string, pattern: RegExp) => (text: string) => {
    const match = text.match(pattern);
    return match ? { type, raw: match[0], text: match[1] ?? "" } : undefined;
  };
  return [{
    name: "displayFormula",
    level: "block",
    start: (text) => text.match(/\n {0,3}\$\$/)?.index,
    tokenizer: tokenizer("displayFormula", DISPLAY),
    renderer: (token) =>
      attempt(token, () => {
        const html = equations(token.text).map((tex) => typeset(tex, true));
        return `<div class="formula">${html.join("")}</div>\n`;
      }),
  }, {
    name: "inlineFormula",
    level: "inline",
    start: (text) => text.match(/\$/)?.index,
    tokenizer: tokenizer("inlineFormula", INLINE),
    renderer: (token) => attempt(token, () => typeset(token.text, false)),
  }, {
    name: "strayFormula",
    level: "inline",
    tokenizer: tokenizer("strayFormula", /^\$\$(?:[^$]+\$\$)?/),
    renderer: (token) =>
      attempt(token, () => {
        throw new CourseError("A $$ formula needs lines of its own and a closing $$.");
      }),
  }];
}

/** Cuts at each `\qquad` that is inside nothing, so that a phone can stack the equations. */
function equations(tex: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const [word] of tex.matchAll(/\\[a-zA-Z]+|\\?[^]/g)) {
    if (["{", "\\begin", "\\left"].includes(word)) depth++;
    if (["}", "\\end", "\\right"].includes(word)) depth--;
    if (word === "\\qquad" && depth === 0) parts.push("");
    else parts[parts.length - 1] += word;
  }
  return parts;
}

function typeset(text: string, displayMode: boolean): string {
  try {
    return temml.renderToString(text, { displayMode, wrap: "none", throwOnError: true });
  } catch (error) {
    const reason = (error as Error).message.replace(/\s+/g, " ").trim();
    throw new CourseError(`This formula cannot be typeset: ${reason}`);
  }
}

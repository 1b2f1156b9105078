// Characters that come with code pasted from a book, a slide or a chat. They look right or do not
// show at all, and a compiler says only that it did not expect them.
import { tokenize } from "./declarations.ts";
import { errorAt, type ShaderError, type SourceFile } from "./source.ts";

/** The characters, what they are called, and what to type in their place. */
const LOOK_ALIKES: [RegExp, string, string][] = [
  [/−/, "a typeset minus sign", "-"],
  [/[‐-―]/, "a dash", "-"],
  [/[×∗]/, "a multiplication sign", "*"],
  [/[·⋅]/, "a multiplication dot", "*"],
  [/[÷⁄∕]/, "a division sign", "/"],
  [/[“”„]/, "a curly quote", '"'],
  [/[‘’]/, "a curly quote", "'"],
  [/≤/, "a maths symbol", "<="],
  [/≥/, "a maths symbol", ">="],
  [/≠/, "a maths symbol", "!="],
  [/→/, "an arrow", "->"],
  [/⇒/, "an arrow", "=>"],
  [/[\u00a0\u2007\u202f]/, "a non-breaking space", "an ordinary space"],
  [/\p{Zs}/u, "a typeset space", "an ordinary space"],
];

/** Says which character it is, and what to do about it. */
export function describeStray(character: string): string {
  const number = `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
  if (/\p{C}/u.test(character)) {
    const name = character === "\u200b" ? "a zero-width space" : "an invisible character";
    return `There is ${name} (${number}) here. Delete it.`;
  }
  const plain = character.normalize("NFKC");
  const [, name, typed] = LOOK_ALIKES.find(([pattern]) => pattern.test(character)) ??
    (/^[!-/:-@[-`{-~]+$/.test(plain) ? [null, "a look-alike", plain] : []);
  const subject = `The character ${character} (${number})`;
  if (!name) return `${subject} has no meaning in code.`;
  const what = character.trim() ? `${subject} is ${name}` : `There is ${name} (${number}) here`;
  return `${what}. Type ${typed} in its place.`;
}

/** The first character outside a comment with which no WGSL can begin a word. */
export function findStray(source: SourceFile): ShaderError | undefined {
  // `tokenize` skips all that JavaScript calls a space, which is more than WGSL does.
  const spacesShown = source.code.replace(/[^\S\t-\r \u2028\u2029]/g, "§");
  const token = tokenize(spacesShown)
    .find(({ text }) => /^[^!-~\p{XID_Start}\u0085\u200e\u200f]/u.test(text));
  if (!token) return undefined;
  const [character] = source.code.slice(token.offset);
  return errorAt(source, token.offset, describeStray(character));
}

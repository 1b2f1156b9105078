// Says where a line of prose may not end. styles/prose.css has the rules for these classes.
import { escapeHtml } from "../html.ts";

/** A longer word of code may be wider than a phone, so there it has to break. */
const LONGEST_WORD = 28;
/** Code no longer than this, such as `min(a, b)`, moves to the next line whole. */
const LONGEST_PHRASE = 30;
/** Code no longer than this, such as `m * v`, stays whole even in a phone's narrow columns. */
const TINY_PHRASE = 9;
const INLINE_FORMULA = /[([]*<math>[^]*?<\/math>[^\s<]*/g;

/** A browser would break a word at its hyphens and slashes, as in `--out` or `gl-matrix`. */
export function inlineCode(code: string): string {
  const words = code.length <= TINY_PHRASE ? [code] : code.split(/(\s+)/);
  const html = words.map((word) => {
    if (!/[^\w\s.]/.test(word)) return escapeHtml(word);
    const kind = word.length > LONGEST_WORD ? "unbroken-if-room" : "unbroken";
    return `<span class="${kind}">${escapeHtml(word)}</span>`;
  });
  const isPhrase = code.includes(" ") && code.length <= LONGEST_PHRASE;
  return `<code${isPhrase ? ' class="phrase"' : ""}>${html.join("")}</code>`;
}

/** A browser would break between a formula and the bracket or comma that touches it. */
export function holdPunctuation(html: string): string {
  return html.replace(INLINE_FORMULA, '<span class="unbroken">$&</span>');
}

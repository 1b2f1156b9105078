// Cuts text into words, and reduces each to a term that all its forms and spellings share.
import { stemmer } from "stemmer";

/** `RestartStrip` and `SOSetTargets` have parts. `WebGPU` and `GPUs` do not. */
const NEXT_PART = "(?<=[a-z\\d])[A-Z][a-z]|(?<=[A-Z])[A-Z][a-z]{2}";
/** Splitting at symbols too finds `f32` in `array<f32>`. */
const WORD = new RegExp(`[\\p{L}\\p{N}](?:(?!${NEXT_PART})[\\p{L}\\p{N}])*`, "gu");
const TO_AMERICAN: [RegExp, string][] = [
  [/(?<=...)our/, "or"],
  [/(?<=...)is(?=(e[drs]?|ers|ing|ations?)$)/, "iz"],
  [/(?<=..)tre(?=s?$)/, "ter"],
  [/^grey/, "gray"],
];

export interface Word {
  /** As it is written, but in lower case. */
  text: string;
  term: string;
  start: number;
  end: number;
}

const terms = new Map<string, string>();

/** `word` is in lower case. */
export function termOf(word: string): string {
  if (!terms.has(word)) {
    terms.set(word, stemmer(TO_AMERICAN.reduce((text, rule) => text.replace(...rule), word)));
  }
  return terms.get(word)!;
}

export function wordsOf(text: string): Word[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index: start }) => {
    const text = word.toLowerCase();
    return { text, term: termOf(text), start, end: start + word.length };
  });
}

export function termsOf(text: string): string[] {
  return text.match(WORD)?.map((word) => termOf(word.toLowerCase())) ?? [];
}

/** The indices at which `terms` holds all of `phrase`, in a row. */
export function placesOf(phrase: string[], terms: string[]): number[] {
  if (!terms.includes(phrase[0])) return [];
  return [...terms.keys()].filter((at) => phrase.every((term, i) => terms[at + i] === term));
}

const SMALL_WORDS = new Set(termsOf(
  "a an and are as at be by can do does for from has have how i in into is it my of on or that " +
    "the there this to vs versus was what when where which why with you",
));

/** Without words such as "the", unless those are all there is. */
export function keyTerms(terms: string[]): string[] {
  const kept = terms.filter((term) => !SMALL_WORDS.has(term));
  return kept.length > 0 ? kept : terms;
}

/** What to mark in `text`: the phrase where it is whole, or else its words. */
export function matchesIn(text: string, phrase: string[]): { start: number; end: number }[] {
  const words = wordsOf(text);
  const whole = placesOf(phrase, words.map(({ term }) => term))
    .filter((at, i, all) => i === 0 || at >= all[i - 1] + phrase.length)
    .map((at) => ({ start: words[at].start, end: words[at + phrase.length - 1].end }));
  const wanted = keyTerms(phrase);
  return whole.length > 0 ? whole : words.filter(({ term }) => wanted.includes(term));
}

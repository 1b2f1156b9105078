// Picks the passage of a section that a result shows, and opens at.
import type { Match } from "./match-link.ts";
import type { Section } from "./sections.ts";
import type { Reading } from "./vocabulary.ts";
import { keyTerms, matchesIn, placesOf, termsOf, wordsOf } from "./words.ts";

const EXCERPT = { before: 40, length: 150 };
const QUOTED_WORDS = 8;

export interface Found {
  /** Cut so that the pieces at odd indices are to be marked. */
  heading: string[];
  excerpt: string[];
  isCode: boolean;
  /** There is none if the section has the words only by way of the glossary or its page's title. */
  match?: Match;
}

interface Candidate {
  text: string;
  terms: string[];
  score: number;
}

/** `readings` are those of the query that the section matches. */
export function bestPassage(section: Section, readings: Reading[]): Found {
  const best = (texts: string[], weight: number): Candidate | undefined =>
    texts.flatMap((text) => {
      const own = termsOf(text);
      return readings.map((reading) => ({
        text,
        terms: reading.terms,
        score: weight * reading.weight * fit(own, reading.terms),
      }));
    }).filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0];

  const heading = best([section.heading], 1);
  const prose = best(section.text, 1);
  const code = best(section.code, 0.6);
  const isCode = !!code && code.score > Math.max(prose?.score ?? 0, heading?.score ?? 0);
  const body = isCode ? code : prose;
  const target = heading && heading.score >= (body?.score ?? 0) ? heading : body;
  // The glossary's first passage is the meaning, which says more than a list of other names.
  const shown = section.names ? section.text[0] : body?.text ?? section.text[0] ?? "";
  const terms = target?.terms ?? readings[0].terms;
  return {
    heading: cutAtMatches(section.heading, terms),
    excerpt: section.names && target === heading
      ? [shown]
      : cutAtMatches(excerptOf(shown, terms), terms),
    isCode,
    match: target && { terms, quote: quoteOf(target) },
  };
}

/** The share of the phrase's words that `terms` has, and more if they are in a row. */
function fit(terms: string[], phrase: string[]): number {
  const wanted = keyTerms(phrase);
  if (placesOf(phrase, terms).length > 0) return 2;
  return wanted.filter((term) => terms.includes(term)).length / wanted.length;
}

function quoteOf({ text, terms }: Candidate): string {
  const words = wordsOf(text);
  const [{ start }] = matchesIn(text, terms);
  const first = Math.max(0, words.findIndex((word) => word.start === start) - QUOTED_WORDS / 2);
  return words.slice(first, first + QUOTED_WORDS).map((word) => word.text).join(" ");
}

function excerptOf(text: string, terms: string[]): string {
  const at = matchesIn(text, terms)[0]?.start ?? 0;
  const isFarIn = at > 2 * EXCERPT.before;
  const start = isFarIn ? text.lastIndexOf(" ", at - EXCERPT.before) + 1 : 0;
  const end = text.indexOf(" ", start + EXCERPT.length);
  const shown = end < 0 ? text.slice(start) : text.slice(start, end).replace(/[,;:.]?$/, "…");
  return start > 0 ? `…${shown}` : shown;
}

function cutAtMatches(text: string, terms: string[]): string[] {
  const cuts = [0, ...matchesIn(text, terms).flatMap(({ start, end }) => [start, end])];
  return cuts.map((cut, i) => text.slice(cut, cuts[i + 1]));
}

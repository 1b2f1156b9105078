// Ranks sections against a query, so that the one that explains it comes first.
import MiniSearch from "minisearch";
import { bestPassage, type Found } from "./passage.ts";
import type { Kind, Section } from "./sections.ts";
import { type Reading, Vocabulary } from "./vocabulary.ts";
import { keyTerms, placesOf, termsOf } from "./words.ts";

const MOST_HITS = 12;
const KINDS: Record<Kind, number> = {
  "Explanation": 1,
  "Porting": 0.8,
  "Reference": 0.6,
  "Common bug": 0.55,
  "Glossary": 0.35,
  "Exercise": 0.3,
  "Listing": 0.3,
  "Recap": 0.25,
  "Files": 0.2,
  "Manual": 0.15,
};
/** `names` and `meanings` are those of the glossary's entries that link to a section. */
const FIELDS = { heading: 2.5, names: 2, bold: 1, text: 1, meanings: 0.4, page: 0.6, code: 0.3 };
/** What a score is multiplied by. */
const BOOSTS = {
  /** The query is a name in the glossary, or a page's title. */
  name: 8,
  heading: 4,
  bold: 3.5,
  /** The text has the words in a row. */
  phrase: 2,
  onePassage: 1.4,
  /** The query holds the heading, or a name, among other words. */
  topic: 1.35,
  /** Both the text and a listing have the words in a row. */
  withListing: 1.3,
};
const QUESTION = /^(Why|Where|When|How) /;
const EXERCISE_NUMBER = /^\s*[1-9]\.[1-9]\s*$/;
const SYNONYM_WEIGHT = 0.7;

export interface Hit extends Found {
  section: Section;
  kind: Kind;
}

/** A section with its terms. */
interface Indexed {
  section: Section;
  /** The glossary's entries that link here. */
  entries: Section[];
  heading: string[];
  names: string[][];
  bold: string[][];
  text: string[][];
  code: string[][];
}

interface Scored {
  section: Section;
  score: number;
  reading: Reading;
}

export function createFinder(sections: Section[]): (query: string) => Hit[] {
  const glossary = sections.filter(({ names }) => names);
  const synonyms = glossary.map(({ names }) => names!.map(termsOf));
  const vocabulary = new Vocabulary(
    sections.flatMap(({ heading, text, code }) => [heading, ...text, ...code]),
    glossary.flatMap(({ names }) => names!),
  );
  const indexed = sections.map((section): Indexed => {
    const entries = glossary.filter(({ explainedAt }) => explainedAt === section.url);
    return {
      section,
      entries,
      heading: termsOf(section.heading),
      names: [section, ...entries].flatMap(({ names = [] }) => names.map(termsOf)),
      bold: section.bold.map(termsOf),
      text: [...section.text, ...meaningsOf(entries)].map(termsOf),
      code: section.code.map(termsOf),
    };
  });
  const index = new MiniSearch({
    fields: Object.keys(FIELDS),
    tokenize: termsOf,
    searchOptions: { boost: FIELDS, tokenize: (terms) => terms.split(" ") },
  });
  index.addAll(indexed.map(({ section, entries }, id) => ({
    ...section,
    id,
    names: entries.flatMap(({ names }) => names),
    meanings: meaningsOf(entries),
  })));

  function score(reading: Reading): Scored[] {
    const wanted = [...new Set(keyTerms(reading.terms))];
    return index.search(wanted.join(" ")).flatMap(({ id, score, queryTerms }) => {
      const { section } = indexed[id];
      // MiniSearch multiplies by the number of terms, which would favour the longer readings.
      const mean = score / queryTerms.length / wanted.length;
      const total = mean * boostOf(indexed[id], reading, queryTerms) * reading.weight;
      return total > 0 ? { section, reading, score: total * KINDS[section.kind] } : [];
    });
  }

  return (typed) => {
    const query = typed.replace(EXERCISE_NUMBER, "exercise $&");
    const readings = vocabulary.read(query).flatMap((read) => [read, ...reworded(read, synonyms)]);
    // "Instance" and "Instancing" share a term, so the very spelling of an entry counts too.
    const named = glossary.filter(({ heading }) =>
      heading.toLowerCase() === query.trim().toLowerCase()
    );
    const total = ({ section: { url }, score }: Scored): number =>
      named.some((entry) => url === entry.url || url === entry.explainedAt) ? 3 * score : score;
    const scored = readings.flatMap(score).sort((a, b) => total(b) - total(a));
    const ranked = [...Map.groupBy(scored, ({ section }) => section)]
      .map(([section, all]) => ({ section, readings: all.map(({ reading }) => reading) }));
    return explanationsFirst(ranked).slice(0, MOST_HITS).map(({ section, readings }) => {
      const found = bestPassage(section, readings);
      return { ...found, section, kind: found.isCode ? "Listing" : section.kind };
    });
  };
}

function meaningsOf(entries: Section[]): string[] {
  return entries.map(({ text }) => text[0]);
}

/** The reading with each of its terms from the glossary under that term's other names. */
function reworded({ terms, weight, names }: Reading, synonyms: string[][][]): Reading[] {
  return synonyms.flatMap((group) => {
    const typed = group.filter((name) => placesOf(name, terms).length > 0)
      .sort((a, b) => b.length - a.length)[0];
    if (!typed) return [];
    const [at] = placesOf(typed, terms);
    const rest = terms.toSpliced(at, typed.length);
    // A name that repeats another word of the query would ask for less than was typed.
    return group.filter((name) => name !== typed && !name.some((t) => rest.includes(t))).map((
      name,
    ) => ({
      terms: terms.toSpliced(at, typed.length, ...name),
      weight: weight * SYNONYM_WEIGHT * (name === group[0] ? 1 : SYNONYM_WEIGHT),
      names: [...names.filter((other) => placesOf(other, typed).length === 0), name],
    }));
  });
}

/** How well a section that has the terms `found` answers the reading: 0 if it does not. */
function boostOf(indexed: Indexed, reading: Reading, found: string[]): number {
  const { section, heading, names, bold, text, code } = indexed;
  const prose = [heading, ...names, ...text];
  const holds = (passages: string[][], phrase = reading.terms): boolean =>
    passages.some((terms) => placesOf(phrase, terms).length > 0);
  if (!reading.names.every((name) => holds(prose, name) || holds(code, name))) return 0;

  const wanted = keyTerms(reading.terms);
  const isAsked = (terms: string[]): boolean => keyTerms(terms).every((t) => wanted.includes(t));
  const isSameQuestion = QUESTION.test(section.heading) && heading[0] === reading.terms[0];
  const topic = isAsked(heading) || isSameQuestion
    ? BOOSTS.topic ** 2
    : names.some(isAsked)
    ? BOOSTS.topic
    : 1;
  const pairs = wanted.slice(1).filter((term, i) => holds(prose, [wanted[i], term])).length;
  const loosely = topic * (1 + pairs / wanted.length);
  // The answer to a long question may lack a word or two. A name counts as one word.
  const ideas = new Set(wanted).size -
    reading.names.flatMap((name) => keyTerms(name).slice(1)).length;
  const share = 1 - wanted.filter((term) => !found.includes(term)).length / Math.max(ideas, 1);
  if (share < 1) {
    // Half will do if it is the section's topic, unless the reading is itself much of a guess.
    const isEnough = share > 0.5 || (share === 0.5 && topic > 1);
    return isEnough && share * reading.weight > 0.3 ? loosely * share ** 3 : 0;
  }

  const isQuery = (terms: string[]): boolean => keyTerms(terms).join() === wanted.join();
  const isTitle = !section.url.includes("#");
  if (names.some(isQuery)) return BOOSTS.name * (isQuery(heading) && !section.names ? 2 : 1);
  if (isQuery(heading)) return isTitle ? BOOSTS.name : BOOSTS.heading;
  if (isTitle && holds([heading])) return BOOSTS.heading;
  if (section.kind === "Explanation" && holds(bold)) return BOOSTS.bold;
  if (holds(prose)) return BOOSTS.phrase * (holds(code) ? BOOSTS.withListing : topic);
  if (holds(code)) return BOOSTS.phrase * KINDS.Listing;
  const isTogether = prose.some((terms) => wanted.every((term) => terms.includes(term)));
  return loosely * (isTogether ? BOOSTS.onePassage : 1);
}

/** Moves the section that explains a term ahead of the term's entry in the glossary. */
function explanationsFirst<T extends { section: Section }>(ranked: T[]): T[] {
  const explanation = ({ section: { explainedAt } }: T): T[] =>
    ranked.filter(({ section }) => section.url === explainedAt);
  return [...new Set(ranked.flatMap((hit) => [...explanation(hit), hit]))];
}

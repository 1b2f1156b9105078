// Reads a query in the course's own words: mends slips, joins or splits names, and ends words.
import SearchableMap from "minisearch/SearchableMap";
import { termOf, type Word, wordsOf } from "./words.ts";

const MOST_WORDS = 12;
const MOST_READINGS = 12;
const MOST_GUESSES = 3;
/** The longest name that is known with its words run together: `D3D11_BIND_STREAM_OUTPUT`. */
const LONGEST_NAME = 4;

/** One thing that a query may mean. */
export interface Reading {
  terms: string[];
  /** 1 for just what was typed. */
  weight: number;
  /** Runs of `terms` that were typed as one name, and so match only in a row. */
  names: string[][];
}

interface Entry {
  terms: string[];
  count: number;
}

export class Vocabulary {
  #terms = new Set<string>();
  /** Single words, and the names and terms that are made of several, with no spaces. */
  #counts = new Map<string, Entry>();
  #spellings: SearchableMap<Entry>;
  /** The terms of each name, and of any two words in a row, by their spelling run together. */
  #runs = new Map<string, string[]>();

  /** `names` are the glossary's, which are likelier than other words to be what is meant. */
  constructor(texts: string[], names: string[]) {
    for (const text of texts) {
      const words = wordsOf(text);
      for (const [i, word] of words.entries()) {
        this.#terms.add(word.term);
        this.#count([word], 1);
        // Or "16" would be read as 1 and 6.
        const pair = words.slice(i, i + 2);
        if (pair.length === 2 && pair.every(({ text }) => text.length > 2)) this.#addRun(pair);
      }
      for (const name of text.match(/\b\w[a-z\d]*[A-Z_]\w+/g) ?? []) this.#addName(name, 1);
    }
    for (const name of names) this.#addName(name, 20);
    this.#spellings = SearchableMap.from(this.#counts);
  }

  /** The likeliest first. */
  read(query: string): Reading[] {
    const typed = (query.match(/[\p{L}\p{N}_]+/gu) ?? []).slice(0, MOST_WORDS);
    // At each index, the readings of that many words.
    const readings: Reading[][] = [[{ terms: [], weight: 1, names: [] }]];
    for (let end = 1; end <= typed.length; end++) {
      const ways = this.#readWord(typed[end - 1])
        .flatMap((last) => readings[end - 1].map((first) => join(first, last)));
      for (let start = Math.max(0, end - LONGEST_NAME); start < end - 1; start++) {
        const term = termOf(typed.slice(start, end).join("").toLowerCase());
        if (!this.#terms.has(term)) continue;
        ways.push(...readings[start].map((first) => join(first, reading([term], 0.9))));
      }
      readings.push(ways.sort((a, b) => b.weight - a.weight).slice(0, MOST_READINGS));
    }
    return readings.at(-1)!.filter(({ terms }) => terms.length > 0);
  }

  #readWord(typed: string): Reading[] {
    const words = wordsOf(typed);
    const terms = words.map(({ term }) => term);
    const spelling = spellingOf(words);
    const term = termOf(spelling);
    const run = this.#runs.get(spelling) ?? this.#runs.get(spelling.replace(/s$/, ""));
    const known = [this.#terms.has(term) && [term], run].filter((terms) => !!terms)
      .map((ofWord) => reading(ofWord, ofWord.length === terms.length ? 1 : 0.9));
    const endings = spelling.length > 2 || known.length === 0
      ? likeliest([...this.#spellings.atPrefix(spelling).values()], known.length > 0 ? 0.2 : 0.8)
      : [];
    if (known.length > 0) return [...known, ...endings];
    // Near spellings only as a last resort, or "strip" would also find "string".
    const guesses = endings.length > 0 ? endings : likeliest(this.#near(spelling), 0.8);
    return guesses.length > 0 ? guesses : [{ terms, weight: 0.5, names: [] }];
  }

  #near(spelling: string): Entry[] {
    if (spelling.length < 4 || spelling.length > 64) return [];
    const within = (edits: number): Entry[] =>
      [...this.#spellings.fuzzyGet(spelling, edits).values()].map(([entry]) => entry);
    // Two letters swapped are one slip of the fingers, though they count as two edits.
    const swapped = [...spelling.slice(1)].flatMap((next, i) =>
      this.#spellings.get(spelling.slice(0, i) + next + spelling[i] + spelling.slice(i + 2)) ?? []
    );
    if (swapped.length > 0) return swapped;
    const near = within(1);
    return near.length === 0 && spelling.length >= 8 ? within(2) : near;
  }

  #addName(name: string, count: number): void {
    const words = wordsOf(name);
    if (words.length > 1) this.#addRun(words);
    if (words.length > 1 || count > 1) this.#count(words, count);
  }

  #addRun(words: Word[]): void {
    this.#runs.set(spellingOf(words), words.map(({ term }) => term));
  }

  #count(words: Word[], count: number): void {
    const spelling = spellingOf(words);
    const entry = this.#counts.get(spelling) ?? { terms: words.map(({ term }) => term), count: 0 };
    entry.count += count;
    this.#counts.set(spelling, entry);
  }
}

function spellingOf(words: Word[]): string {
  return words.map(({ text }) => text).join("");
}

function reading(terms: string[], weight: number): Reading {
  return { terms, weight, names: terms.length > 1 ? [terms] : [] };
}

function join(first: Reading, last: Reading): Reading {
  return {
    terms: [...first.terms, ...last.terms],
    weight: first.weight * last.weight,
    names: [...first.names, ...last.names],
  };
}

function likeliest(entries: Entry[], weight: number): Reading[] {
  const byCount = entries.toSorted((a, b) => b.count - a.count);
  return [...Map.groupBy(byCount, ({ terms }) => terms.join(" ")).values()].slice(0, MOST_GUESSES)
    .map(([{ terms, count }]) => reading(terms, weight * Math.sqrt(count / byCount[0].count)));
}

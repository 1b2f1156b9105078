// A result's address names its section by an anchor, as any link does, and its match by a query.

export interface Match {
  /** What to mark. */
  terms: string[];
  /** A few words of the passage, which tell it from the others in its section. */
  quote: string;
}

export function linkTo(section: URL, match?: Match): string {
  const url = new URL(section);
  if (match) {
    url.search = `${new URLSearchParams({ find: match.terms.join(" "), in: match.quote })}`;
  }
  return url.href;
}

export function matchOf(url: URL): Match | undefined {
  const [find, quote] = ["find", "in"].map((name) => url.searchParams.get(name));
  return find && quote ? { terms: find.split(" "), quote } : undefined;
}

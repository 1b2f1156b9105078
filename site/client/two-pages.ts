// A lesson may have two pages. An anchor of either leads to its place from both.

/** What the build tells each page of the other. */
export interface OtherPage {
  url: string;
  /** By anchor. */
  titles: Record<string, string>;
}

/** Where in the lesson the anchor `id` is, and its heading. */
export function findPassage(id: string): { href: string; title?: string } {
  const href = `#${encodeURIComponent(id)}`;
  const here = document.getElementById(id);
  const json = document.querySelector<HTMLElement>("[data-other-page]")?.dataset.otherPage;
  const other: OtherPage | undefined = json && JSON.parse(json);
  if (here || !other || !Object.hasOwn(other.titles, id)) {
    return { href, title: here?.textContent.replace(/#$/, "") };
  }
  return { href: other.url + href, title: other.titles[id] };
}

export function anchorInAddress(): string {
  // Unlike decodeURIComponent, this takes a stray percent sign.
  return new URLSearchParams(`id=${location.hash.slice(1)}`).get("id")!;
}

/** Sends the reader on, now and whenever the address names an anchor of the other page. */
export function forwardAnchors(): void {
  const forward = (): void => {
    const { href } = findPassage(anchorInAddress());
    if (!href.startsWith("#")) location.replace(href);
  };
  addEventListener("hashchange", forward);
  forward();
}

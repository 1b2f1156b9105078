// Marks the passage that a result leads to, uncovers it and brings it into view.
import { element } from "../demo/element.ts";
import { showTabOf } from "../tabs.ts";
import { anchorInAddress } from "../two-pages.ts";
import type { Match } from "./match-link.ts";
import { NOT_SEARCHED, PASSAGE } from "./sections.ts";
import { matchesIn, wordsOf } from "./words.ts";

/** How far down the window a match is put, so that what leads up to it shows too. */
const READING_LINE = 0.28;
/** A match within this share of the window from its heading opens with the heading at the top. */
const NEAR_HEADING = 0.4;

let holding: AbortController | undefined;

/** With `scroll` off, as on Back, the browser puts the reader where they were. */
export function showMatch(match: Match | undefined, scroll: boolean): void {
  holding?.abort();
  for (const mark of document.querySelectorAll("mark.found")) mark.replaceWith(...mark.childNodes);
  const heading = document.getElementById(anchorInAddress()) ?? document.querySelector("h1")!;
  const passage = match && findPassage(heading, match.quote);
  const [first] = passage ? mark(passage, match.terms) : [];
  if (first) uncover(first);
  if (!scroll) return;

  // A line of a listing may run off to the side.
  first?.scrollIntoView({ inline: "nearest" });
  const focused = passage ?? heading;
  const below = (first ?? heading).getBoundingClientRect().top -
    heading.getBoundingClientRect().top;
  if (below < NEAR_HEADING * innerHeight) hold(heading, focused, 0);
  else hold(first, focused, READING_LINE * innerHeight);
}

function findPassage(heading: Element, quote: string): HTMLElement | undefined {
  const letters = (text: string): string => wordsOf(text).map((word) => word.text).join("");
  return [...document.querySelectorAll<HTMLElement>(`main :is(${PASSAGE})`)]
    // An exercise has its number before its title.
    .filter((passage) =>
      heading.closest("header")?.contains(passage) ||
      !(heading.compareDocumentPosition(passage) & Node.DOCUMENT_POSITION_PRECEDING)
    )
    .find((passage) => letters(textOf(textNodesOf(passage))).includes(letters(quote)));
}

function textNodesOf(passage: Element): Text[] {
  const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes.filter((node) => !node.parentElement!.closest(NOT_SEARCHED));
}

function textOf(nodes: Text[]): string {
  return nodes.map(({ data }) => data).join("");
}

/** A match that runs through several elements gets a mark in each. */
function mark(passage: Element, terms: string[]): HTMLElement[] {
  const nodes = textNodesOf(passage);
  const matches = matchesIn(textOf(nodes), terms);
  let offset = 0;
  const ranges = nodes.flatMap((node) => {
    const [from, to] = [offset, offset += node.length];
    return matches.filter(({ start, end }) => start < to && end > from).map(({ start, end }) => {
      const range = new Range();
      range.setStart(node, Math.max(start, from) - from);
      range.setEnd(node, Math.min(end, to) - from);
      return range;
    });
  });
  return ranges.map((range) => {
    const mark = element("mark", { className: "found" });
    range.surroundContents(mark);
    return mark;
  });
}

function uncover(mark: Element): void {
  showTabOf(mark);
  for (const details of document.querySelectorAll("details")) {
    if (details.contains(mark)) details.open = true;
  }
}

/** Keeps `target` at `top` in the window while fonts and demos load, until the reader moves. */
function hold(target: Element, focused: HTMLElement, top: number): void {
  const controller = holding = new AbortController();
  const { signal } = controller;
  const belowMasthead = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
  const placeInPage = (): number => Math.round(scrollY + target.getBoundingClientRect().top);
  let held: { place: number; scroll: number };
  const place = (): void => {
    scrollTo(scrollX, placeInPage() - Math.max(top, belowMasthead));
    held = { place: placeInPage(), scroll: scrollY };
    // The next Tab, and a screen reader, go on from here.
    focused.focus({ preventScroll: true });
  };
  focused.tabIndex = -1;
  place();

  const observer = new ResizeObserver(place);
  observer.observe(document.querySelector("article")!);
  signal.addEventListener("abort", () => observer.disconnect());
  for (const type of ["wheel", "pointerdown", "keydown", "popstate"]) {
    addEventListener(type, () => controller.abort(), { signal, capture: true, passive: true });
  }
  addEventListener("load", place, { signal });
  addEventListener("scroll", () => {
    // Until the page has loaded, the browser may yet jump to the section's anchor.
    if (document.readyState !== "complete") place();
    // Dragging the scroll bar raises no event but this.
    else if (scrollY !== held.scroll && placeInPage() === held.place) controller.abort();
  }, { signal });
}

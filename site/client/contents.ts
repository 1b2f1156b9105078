/** A section is being read once its heading is above this fraction of the window's height. */
const READING_LINE = 0.3;
/** The room to keep between the current entry and an end of the list, in pixels. */
const MARGIN = 64;

/** Marks the section being read in the outline, and keeps its entry, or the page's, in view. */
export function followContents(contents: HTMLElement): void {
  const pageLink = contents.querySelector('[aria-current="page"]');
  const sections = [...contents.querySelectorAll(".outline a")].map((link) => ({
    link,
    heading: document.getElementById(link.getAttribute("href")!.slice(1))!,
  }));
  let current: Element | undefined;

  function markCurrent(): void {
    const reading = sections.findLast(({ heading }) =>
      heading.getBoundingClientRect().top < READING_LINE * innerHeight
    )?.link;
    if (reading === current) return;
    if (current) current.ariaCurrent = null;
    if (reading) reading.ariaCurrent = "location";
    current = reading;
    reveal(contents, current ?? pageLink);
  }

  /** As much of the page's outline as fits. What is revealed later wins. */
  function revealOutline(): void {
    for (const link of [sections.at(-1)?.link, pageLink, current]) reveal(contents, link);
  }

  addEventListener("scroll", markCurrent, { passive: true });
  markCurrent();
  revealOutline();

  contents.addEventListener("toggle", revealOutline);
  contents.addEventListener("click", (event) => {
    if ((event.target as Element).closest("a")) contents.togglePopover(false);
  });
}

/** Scrolls the list alone. `scrollIntoView` would also move the place where Tab starts. */
function reveal(list: HTMLElement, entry?: Element | null): void {
  if (!entry) return;
  const [box, place] = [list.getBoundingClientRect(), entry.getBoundingClientRect()];
  const above = Math.max(box.top + MARGIN - place.top, 0);
  const below = Math.max(place.bottom + MARGIN - box.bottom, 0);
  list.scrollTop += below - above;
}

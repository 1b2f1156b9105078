// Brings a verdict into view, and leaves the focus where it is.

const MARGIN = 8;

/**
 * Scrolls the page as little as brings `target` into view, but never so far down that it loses
 * `keep`, which is a height in the viewport.
 */
export function reveal(target: Element, keep: number = Infinity): void {
  const { top, bottom } = target.getBoundingClientRect();
  const start = document.querySelector(".masthead")!.getBoundingClientRect().bottom + MARGIN;
  // A phone's keyboard covers a part of the window.
  const end = visualViewport!.offsetTop + visualViewport!.height - MARGIN;
  const down = Math.max(0, Math.min(bottom - end, keep - start));
  const behavior = matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth";
  scrollBy({ top: Math.min(down, top - start), behavior });
}

export function isOnScreen(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

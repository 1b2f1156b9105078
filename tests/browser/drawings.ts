import type { Page } from "playwright-core";

/** Labels must be larger than this: 12 px, less rounding. */
export const SMALLEST_TEXT_PX = 11.9;

/** What a reader cannot read in the page's drawings and interactive figures. */
export function faultsInDrawings(page: Page): Promise<string[]> {
  return page.locator(".figure svg:visible").evaluateAll(
    (all: SVGSVGElement[], smallest) =>
      all.flatMap((svg) => {
        const frame = svg.getBoundingClientRect();
        const name = svg.closest("[aria-label]")!.ariaLabel!.slice(0, 40);
        const faults = frame.left < 0 || frame.right > innerWidth ? ["is wider than the page"] : [];
        const isCut = (box: DOMRect, slack: number): boolean =>
          Math.min(box.left - frame.left, frame.right - box.right) < -slack ||
          Math.min(box.top - frame.top, frame.bottom - box.bottom) < -slack;
        // An interactive figure lets its rays run out of the picture.
        for (const shape of svg.closest(".drawing") ? svg.querySelectorAll("svg > *, g > *") : []) {
          const box = shape.getBoundingClientRect();
          if (box.width > 0 && isCut(box, 2)) faults.push(`cuts ${shape.outerHTML.slice(0, 60)}`);
        }

        const labels = [...svg.querySelectorAll("text")];
        const boxes = labels.map((label) => label.getBoundingClientRect());
        for (const [i, label] of labels.entries()) {
          const { a, b } = label.getScreenCTM()!;
          const size = parseFloat(getComputedStyle(label).fontSize) * Math.hypot(a, b);
          if (size <= smallest) faults.push(`has "${label.textContent}" at ${size} px`);
          // A label's box is taller than its letters.
          const touches = (other: DOMRect): boolean =>
            Math.min(other.right - boxes[i].left, boxes[i].right - other.left) > 0 &&
            Math.min(other.bottom - boxes[i].top, boxes[i].bottom - other.top) > size / 4;
          if (boxes.slice(0, i).some(touches)) faults.push(`covers "${label.textContent}"`);
        }
        return faults.map((fault) => `"${name}" ${fault}`);
      }),
    SMALLEST_TEXT_PX,
  );
}

import type { Locator } from "playwright-core";

/** Whether its top and its bottom are both on the screen, with nothing over them. */
export function isInView(locator: Locator): Promise<boolean> {
  return locator.evaluate((element) => {
    const { left, width, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2]
      .every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
  });
}

// Two listings in different languages become tabs where they do not fit side by side.
import { element } from "./demo/element.ts";

const NAMES: Record<string, string> = { cpp: "C++", ts: "TypeScript", js: "JavaScript" };

export function addTabs(pairs: Iterable<HTMLElement>): void {
  for (const [index, pair] of [...pairs].entries()) {
    const listings = [...pair.querySelectorAll<HTMLElement>(".listing")];
    const [first, second] = listings.map(({ dataset }) => dataset.language);
    if (first !== second) makeTabs(pair, listings, `pair-${index}`);
  }
}

/** Chooses the tab that holds `content`, if one does. */
export function showTabOf(content: Element): void {
  const panel = content.closest(".tab-panel");
  if (panel) document.querySelector<HTMLElement>(`[aria-controls="${panel.id}"]`)!.click();
}

function makeTabs(pair: HTMLElement, listings: HTMLElement[], name: string): void {
  // A figure with a caption may not take another role, so each gets a wrapper.
  const panels = listings.map((listing, i) =>
    element("div", { id: `${name}-panel-${i}`, className: "tab-panel" }, listing)
  );
  const tabs = listings.map(({ dataset: { language = "" } }, i) => {
    const label = NAMES[language] ?? language.toUpperCase();
    const tab = element("button", { type: "button", role: "tab" }, label);
    tab.setAttribute("aria-controls", panels[i].id);
    tab.addEventListener("click", () => select(i));
    return tab;
  });
  const list = element(
    "div",
    { role: "tablist", className: "tabs", ariaLabel: "Language" },
    ...tabs,
  );

  function select(chosen: number): void {
    for (const [i, tab] of tabs.entries()) {
      tab.ariaSelected = String(i === chosen);
      tab.tabIndex = i === chosen ? 0 : -1;
      panels[i].classList.toggle("chosen", i === chosen);
    }
  }

  list.addEventListener("keydown", (event) => {
    const other = event.target === tabs[0] ? 1 : 0;
    const next = { ArrowLeft: other, ArrowRight: other, Home: 0, End: 1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    select(next);
    tabs[next].focus();
  });

  // The style sheet decides when the tabs show, and the roles follow it.
  new ResizeObserver(() => {
    const isTabbed = list.offsetWidth > 0;
    for (const [i, panel] of panels.entries()) {
      panel.role = isTabbed ? "tabpanel" : null;
      panel.ariaLabel = isTabbed ? tabs[i].textContent : null;
    }
  }).observe(list);

  select(0);
  pair.replaceChildren(list, ...panels);
}

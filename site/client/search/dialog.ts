// The search dialog. Its results are plain links, so they open in a new tab like any other.
import { button, element } from "../demo/element.ts";
import type { Hit } from "./finder.ts";
import { linkTo } from "./match-link.ts";
import { SECTIONS_FILE } from "./sections.ts";

/** A query, and the number of the result that the reader chose, from 0. */
export interface Searching {
  query: string;
  chosen: number;
}

export interface SearchActions {
  follow(url: URL, searching: Searching): void;
  /** The reader has closed the dialog without choosing. */
  dismiss(): void;
}

export class SearchDialog {
  #input = element("input", {
    type: "search",
    placeholder: "Search the course",
    ariaLabel: "Search the course",
    autocomplete: "off",
    autocapitalize: "off",
    enterKeyHint: "go",
    spellcheck: false,
  });
  #status = element("p", { role: "status" });
  #results = element("ol");
  #dialog = element("dialog", { className: "search", ariaLabel: "Search" });
  #find?: (query: string) => Hit[];
  #loading?: Promise<void>;
  /** What the reader asked for before there were results. Typing on withdraws it. */
  #whenLoaded?: () => void;

  /** `root` is the address of the front page. */
  constructor(private root: string, private actions: SearchActions) {
    const close = button("Close", () => this.#dismiss());
    this.#dialog.append(element("header", {}, this.#input, close), this.#status, this.#results);
    document.body.append(this.#dialog);

    this.#input.addEventListener("input", () => {
      this.#whenLoaded = undefined;
      this.#show();
    });
    this.#dialog.addEventListener("keydown", (event) => this.#onKey(event));
    this.#dialog.addEventListener("click", (event) => this.#onClick(event));
    this.#dialog.addEventListener("cancel", () => this.#dismiss());
  }

  /** The dialog opens at once, so that nothing typed is lost while the index loads. */
  open(searching?: Searching): void {
    if (!this.#dialog.open) this.#dialog.showModal();
    if (searching) this.#input.value = searching.query;
    this.#input.select();
    this.#show();
    if (searching) this.#withResults(() => this.#links()[searching.chosen]?.focus());
    this.#loading ??= this.#load();
  }

  close(): void {
    this.#whenLoaded = undefined;
    this.#dialog.close();
  }

  #dismiss(): void {
    this.close();
    this.actions.dismiss();
  }

  async #load(): Promise<void> {
    this.#status.textContent = "Loading…";
    try {
      const [{ createFinder }, response] = await Promise.all([
        import("./finder.ts"),
        fetch(new URL(SECTIONS_FILE, this.root)),
      ]);
      this.#find = createFinder(await response.json());
    } catch {
      this.#loading = undefined;
      this.#status.textContent = "The index did not load. Check your connection, then press Enter.";
      return;
    }
    this.#show();
    this.#whenLoaded?.();
  }

  #withResults(action: () => void): void {
    if (this.#find) return action();
    this.#whenLoaded = action;
    this.#loading ??= this.#load();
  }

  #show(): void {
    if (!this.#find) return;
    const hits = this.#find(this.#input.value);
    this.#results.replaceChildren(...hits.map((hit) => this.#result(hit)));
    this.#results.scrollTop = 0;
    this.#status.textContent = summary(this.#input.value.trim(), hits.length);
  }

  #result({ section, kind, heading, excerpt, isCode, match }: Hit): HTMLElement {
    const link = element(
      "a",
      { href: linkTo(new URL(section.url, this.root), match) },
      element("strong", {}, ...marked(heading)),
      element("small", {}, element("b", {}, kind), ` ${section.page}`),
      element(isCode ? "code" : "span", {}, ...marked(excerpt)),
    );
    link.dataset.kind = kind;
    return element("li", {}, link);
  }

  #links(): HTMLAnchorElement[] {
    return [...this.#results.querySelectorAll("a")];
  }

  #onClick(event: MouseEvent): void {
    // A click on the backdrop has the dialog itself as its target.
    if (event.target === this.#dialog) return this.#dismiss();
    const link = (event.target as Element).closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    this.close();
    const searching = { query: this.#input.value, chosen: this.#links().indexOf(link) };
    this.actions.follow(new URL(link.href), searching);
  }

  #onKey(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const { key, target, ctrlKey, metaKey } = event;
    const stops = [this.#input, ...this.#links()];
    const place = stops.findIndex((stop) => stop === target);
    const isTyping = (key.length === 1 || key === "Backspace") && !ctrlKey && !metaKey;
    if (isTyping && place > 0) return this.#input.focus();

    if (key === "ArrowDown") stops[place + 1]?.focus();
    else if (key === "ArrowUp") stops[place - 1]?.focus();
    else if (key === "Enter" && place === 0) this.#withResults(() => this.#links()[0]?.click());
    // Left alone, the first Escape would only empty the field.
    else if (key === "Escape") this.#dismiss();
    else return;
    event.preventDefault();
  }
}

function marked(pieces: string[]): (Node | string)[] {
  return pieces.map((piece, i) => i % 2 === 1 ? element("mark", {}, piece) : piece);
}

function summary(query: string, count: number): string {
  if (!query) return "Try a term such as stencil, a name such as RestartStrip, or what went wrong.";
  if (count === 0) return `Nothing matches “${query}”.`;
  return count === 1 ? "One result." : `The ${count} closest results.`;
}

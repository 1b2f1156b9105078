// What a check found, in words.
import type { Example, Verdict } from "../../../shared/workbook/exercise.ts";
import { button, element } from "../demo/element.ts";
import type { CodeError } from "../editor/editor.ts";
import { findPassage } from "../two-pages.ts";

export class Report {
  readonly root = element("div", { className: "verdict", role: "status" });
  /** Apart from the verdict, as it needs the whole width. */
  readonly example = element("div", { className: "verdict-example" });

  constructor(private goTo: (error: CodeError) => void) {}

  note(heading: string, text: string, ...more: Node[]): void {
    this.#show("note", heading, element("p", {}, text), ...more);
  }

  stopped(text: string): void {
    this.#show("stopped", "The check did not finish", element("p", {}, text));
  }

  verdict({ passed, message, error, diagnosis, example, passage }: Verdict): void {
    if (passed) return this.#show("passed", "Passed", element("p", {}, message));
    const named = diagnosis
      ? [element("p", { className: "verdict-diagnosis" }, diagnosis.message)]
      : [];
    const rest = diagnosis ? message.replace(diagnosis.message, "").trim() : message;
    const help = offerHelp(passage);
    if (error) {
      const jump = button(`Go to line ${error.line}`, () => this.goTo(error));
      const [summary, ...excerpt] = rest.split("\n");
      const text = [element("p", {}, summary), element("pre", { tabIndex: 0 }, excerpt.join("\n"))];
      return this.#show("error", "An error in the code", ...named, ...text, jump, help);
    }
    const detail = element("p", { className: "verdict-detail" }, rest);
    this.#show("failing", "Not yet", ...named, detail, help);
    if (example) this.example.append(...showExample(example));
  }

  #show(kind: string, heading: string, ...content: Node[]): void {
    this.root.dataset.kind = kind;
    this.example.replaceChildren();
    this.root.replaceChildren(element("strong", {}, heading), ...content);
  }
}

function offerHelp(passage?: string): HTMLElement {
  if (!passage) return element("p", {}, "There are three hints below.");
  const { href, title = "the lesson" } = findPassage(passage);
  const link = element("a", { href }, title);
  return element("p", {}, "Read “", link, "” again, or open one of the hints below.");
}

function showExample({ name, input, yours, expected }: Example): HTMLElement[] {
  const lines = (heading: string, text: string[]): HTMLElement =>
    element(
      "div",
      {},
      element("b", {}, heading),
      element("ul", {}, ...text.map((line) => element("li", {}, line))),
    );
  return [
    lines(`The smallest input that fails: ${name}`, input),
    lines("Yours", yours),
    lines("Expected", expected),
  ];
}

// Until its editor opens, an exercise's listing shows the reader's answer in the starter's place.
import { element } from "../demo/element.ts";
import type { Answers } from "./answers.ts";

export function showSavedAnswer(listing: Element, fileName: string, answers: Answers): void {
  const code = listing.querySelector("code")!;
  const caption = listing.querySelector("figcaption")!;
  const starter = { code: [...code.childNodes], caption: [...caption.childNodes] };
  // The page has no highlighter, so only the lines that the starter has too are coloured.
  const coloured = new Map([...code.children].map((line) => [line.textContent, line]));
  const lineOf = (text: string): Node | string => coloured.get(text)?.cloneNode(true) ?? text;
  const label = element("strong", { className: "exercise-yours" }, "Your answer");
  let shown: string | undefined;
  answers.addEventListener("change", () => {
    const saved = answers.get(fileName);
    const answer = saved?.untouched ? undefined : saved?.work;
    if (answer === shown || !listing.isConnected) return;
    shown = answer;
    if (answer === undefined) {
      caption.replaceChildren(...starter.caption);
      return code.replaceChildren(...starter.code);
    }
    caption.replaceChildren(label);
    code.replaceChildren();
    answer.trimEnd().split("\n").forEach((text, i) => code.append(i ? "\n" : "", lineOf(text)));
  });
}

// How to check an answer without the browser.
import type { LoadedExercise } from "../../../shared/workbook/exercise.ts";
import { button, element } from "../demo/element.ts";
import { saveFile } from "./transfer.ts";

export function terminalSteps({ id, fileName }: LoadedExercise, answer: () => string): HTMLElement {
  const site = document.querySelector<HTMLAnchorElement>(".brand")!.href;
  const { href } = new URL("before-you-start/#get-the-course", site);
  const code = (text: string): HTMLElement => element("code", {}, text);
  // A browser may add .txt to a file that it takes for text.
  const file = (): Blob => new Blob([answer()], { type: "application/octet-stream" });
  const steps = [
    [element("a", { href }, "Get a copy of the course"), ". It needs no GPU."],
    [button("Download this answer", () => saveFile(fileName, file()))],
    ["Put it in the copy as ", code(`work/${fileName}`), ". Make that folder if there is none."],
    ["In the copy, run ", code(`./course learn ${id}`), "."],
  ];
  return element("ol", {}, ...steps.map((parts) => element("li", {}, ...parts)));
}

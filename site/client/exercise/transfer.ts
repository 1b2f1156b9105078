// The buttons that take answers out of the browser and bring them back.
import { counted } from "../../../shared/counts.ts";
import { isUntouched } from "../../../shared/workbook/gaps.ts";
import { button, element } from "../demo/element.ts";
import type { Answers } from "./answers.ts";

/**
 * A download is the rescue when storage fails, and must work offline. So this is called ahead of
 * it: when an editor opens, or as soon as there is an answer.
 */
export function fetchZipWriter(): Promise<typeof import("./zip.ts")> {
  return import("./zip.ts");
}

export function createTransfer(
  answers: Answers,
  starters: () => Promise<Record<string, string>>,
  tell: (work: () => string | Promise<string>) => void,
): HTMLElement[] {
  answers.addEventListener("change", () => {
    // The download will report a failure.
    if (answers.all().size > 0) fetchZipWriter().catch(() => {});
  });
  const picker = element("input", { type: "file", multiple: true, hidden: true });
  picker.addEventListener("change", () => {
    const files = [...picker.files!];
    tell(async () => await loadAnswers(files, answers, await starters()));
    picker.value = ""; // So that choosing the same file again counts as a change.
  });
  return [
    button("Download answers", () => tell(() => download(answers))),
    button("Load answers", () => picker.click()),
    picker,
  ];
}

export function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function download(answers: Answers): Promise<string> {
  const all = answers.all();
  if (all.size === 0) return "There are no answers to download yet.";
  const { zipOf } = await fetchZipWriter();
  saveFile("work.zip", zipOf(all));
  const held = counted(all.size, "answer");
  return `work.zip holds ${held}, as the files of the course's work/ folder.`;
}

/** Gives what to tell the reader. */
export async function loadAnswers(
  files: File[],
  answers: Answers,
  starters: Record<string, string>,
): Promise<string> {
  const { unpack } = await import("./archive.ts");
  const { answers: found, refusals } = await unpack(files, Object.keys(starters));
  const notes: string[] = [];
  let count = 0;
  for (const [fileName, candidates] of Map.groupBy(found, ({ fileName }) => fileName)) {
    const attempts = candidates.filter(({ code }) =>
      !isUntouched({ starter: starters[fileName] }, code)
    );
    if (attempts.length === 0) {
      notes.push(`${fileName} was not loaded: it is still the starter.`);
      continue;
    }
    const [{ code }] = attempts;
    if (attempts.some((other) => other.code.trimEnd() !== code.trimEnd())) {
      const paths = attempts.map(({ path }) => path).join(" and ");
      notes.push(`${fileName} was not loaded: ${paths} differ; load one of them alone.`);
      continue;
    }
    const old = answers.get(fileName);
    if (old && !old.untouched && old.work !== code) {
      notes.push(
        `${fileName} replaced a different answer, kept under Earlier versions in its editor.`,
      );
    }
    answers.save(fileName, code);
    count++;
  }
  if (count > 0) notes.push("To run them, press Check answers in each one's chapter.");
  return [`Loaded ${counted(count, "answer")}.`, ...notes, ...refusals].join("\n");
}

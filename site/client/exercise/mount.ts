// Brings a lesson's exercises to life. The editor and the grader are fetched when one is opened.
import type { LoadedExercise } from "../../../shared/workbook/exercise.ts";
import { button, element } from "../demo/element.ts";
import { Store } from "../editing/store.ts";
import { createWarning } from "../editing/store-views.ts";
import { ANSWER_FORMAT, type Answers } from "./answers.ts";
import { createProgress, stateOf, STATES } from "./progress.ts";
import { showSavedAnswer } from "./saved-answer.ts";
import { createTransfer, fetchZipWriter } from "./transfer.ts";

export interface Workbook {
  /** Fetches the starter of every exercise in the course, by file name. */
  starters(): Promise<Record<string, string>>;
  /** Fetches this chapter's exercises. */
  load(): Promise<LoadedExercise[]>;
}

export function mountWorkbook(workbook: Workbook): void {
  const root = document.querySelector(".workbook");
  const sections = [...root?.querySelectorAll<HTMLElement>(".exercise") ?? []];
  if (!root || sections.length === 0) return;

  const answers = new Store(ANSWER_FORMAT);
  const report = element("p", { className: "workbook-report", role: "status" });
  const tell = async (work: () => string | Promise<string>): Promise<void> => {
    try {
      report.textContent = await work();
    } catch (error) {
      report.textContent = `That did not work: ${(error as Error).message}`;
    }
  };
  const checkAll = button("Check answers", async () => {
    checkAll.disabled = true;
    report.textContent = "Checking…";
    await tell(async () => {
      const [module, all] = await Promise.all([import("./check-answers.ts"), workbook.load()]);
      return await module.checkUnchecked(answers, all);
    });
    checkAll.disabled = false;
  });
  root.prepend(element(
    "div",
    { className: "workbook-summary" },
    createProgress(sections, answers),
    checkAll,
    ...createTransfer(answers, workbook.starters, tell),
    report,
    createWarning(answers),
  ));
  for (const section of sections) mountExercise(section, answers, workbook);
  answers.announce();
}

function mountExercise(section: HTMLElement, answers: Answers, workbook: Workbook): void {
  const fileName = section.dataset.file!;
  const listing = section.querySelector(".exercise-starter")!;
  const badge = element("span", { className: "exercise-badge" });
  const notice = element("span", { className: "storage-warning", role: "alert" });
  const open = button("", async () => {
    open.disabled = true;
    try {
      const [{ openExerciseEditor }, all] = await Promise.all([
        import("./exercise-editor.ts"),
        workbook.load(),
        fetchZipWriter(),
      ]);
      const loaded = all.find((loaded) => loaded.fileName === fileName)!;
      openExerciseEditor(listing, loaded, answers);
      open.remove();
    } catch (error) {
      notice.textContent = `The editor did not load. Reload the page to try again. (${error})`;
    }
  }, "primary");
  section.querySelector("header")!.append(badge);
  section.querySelector(".exercise-start")!.prepend(open);
  section.querySelector(".exercise-start")!.append(notice);
  showSavedAnswer(listing, fileName, answers);

  answers.addEventListener("change", () => {
    const state = stateOf(answers.get(fileName));
    section.dataset.state = state;
    badge.textContent = STATES[state];
    open.textContent = state === "todo" ? "Open the editor" : "Open your answer";
  });
}

// An open exercise: the editor, and under or beside it the preview and the verdict.
import { NoAdapterError } from "../../../shared/gpu/device.ts";
import type { LoadedExercise, Verdict } from "../../../shared/workbook/exercise.ts";
import { button, element } from "../demo/element.ts";
import { Session } from "../editing/session.ts";
import { createWarning, EarlierVersions } from "../editing/store-views.ts";
import { Editor, EDITOR_HELP } from "../editor/editor.ts";
import type { Answers } from "./answers.ts";
import { checkAnswer } from "./check-answers.ts";
import { Preview } from "./preview.ts";
import { Report } from "./report.ts";
import { isOnScreen, reveal } from "./reveal.ts";
import { terminalSteps } from "./terminal-steps.ts";

const PAUSE_MS = 700;

/** Takes the place of `listing`, which shows the starter or the saved answer. */
export function openExerciseEditor(
  listing: Element,
  loaded: LoadedExercise,
  answers: Answers,
): void {
  const { id, fileName, language, starter } = loaded;
  const session = new Session({
    store: answers,
    originals: { [fileName]: starter },
    run: (works) => checkAnswer(answers, loaded, works[fileName]),
    pauseMs: PAUSE_MS,
  });

  /** Whether the reader waits for a check that they asked for. Typing alone never moves the page. */
  let isAsked = false;
  const check = (): void => {
    isAsked = true;
    session.run();
  };

  const preview = new Preview();
  const report = new Report(({ line, column }) => editor.goTo(line, column));
  const bar = element(
    "div",
    { className: "exercise-editor-bar" },
    element("span", {}, fileName),
    button("Reset", () => session.reset(fileName)),
  );
  const source = element(
    "div",
    { className: "exercise-editor-source" },
    bar,
    createWarning(answers),
  );
  const result = element("div", { className: "exercise-editor-result" }, preview.root, report.root);
  const root = element("div", { className: "exercise-editor" }, source, result, report.example);
  listing.replaceWith(root);

  const editor = new Editor(source, {
    language,
    text: session.get(fileName),
    label: `Your answer to exercise ${id}`,
    onEdit(code): void {
      isAsked = false;
      session.edit(fileName, code);
    },
    onRun: check,
  });
  const earlier = new EarlierVersions(answers);
  earlier.show(fileName);
  const foot = element(
    "div",
    { className: "exercise-editor-foot" },
    element("p", { className: "exercise-editor-help" }, EDITOR_HELP),
    button("Check", check, "primary"),
  );
  source.append(foot);
  root.append(earlier.root);
  editor.goTo(editor.text.split("\n").findIndex((line) => line.includes("// BEGIN")) + 2);

  let shown: Verdict | Error | boolean | string | undefined;
  const showReport = (): void => {
    const { outcome, trouble, held } = session;
    const hasNoGpu = !navigator.gpu || trouble instanceof NoAdapterError;
    const news = hasNoGpu ? answers.warning : outcome ?? trouble ?? held;
    // The same report again would be read out twice.
    if (shown === news) return;
    shown = news;
    editor.underline(outcome?.error ? [outcome.error] : []);
    preview.show(outcome?.pictures);
    if (hasNoGpu) {
      const saved = answers.warning ? "" : "Your text is saved in this browser as you type. ";
      const steps = terminalSteps(loaded, () => session.get(fileName));
      report.note("Check it in a terminal", `${saved}Without WebGPU it cannot run here.`, steps);
    } else if (outcome?.deferred) report.note("Left to your teacher", outcome.message);
    else if (outcome) report.verdict(outcome);
    else if (trouble) report.stopped(trouble.message);
    else if (held) {
      report.note("Your saved answer", "It has not been run here. Press Check to run it.");
    } else report.note("Checking…", "Running the code on the GPU.");
  };
  const update = (): void => {
    editor.text = session.get(fileName);
    root.ariaBusy = String(session.busy);
    showReport();
    // A reader who has scrolled away meanwhile is left in peace.
    if (isAsked && isOnScreen(root)) reveal(report.root, editor.cursorTop);
    isAsked &&= session.busy;
  };
  session.addEventListener("change", update);
  update();
}

// `learn` in a terminal: checks the current exercise on every save, and takes keys.
import { CourseError } from "../../errors.ts";
import { withoutInput } from "../command-line.ts";
import { CLEAR_SCREEN, keysUntilQuit, POLL_MILLISECONDS } from "../watching.ts";
import {
  assess,
  type CourseExercise,
  type ExerciseStatus,
  isDone,
  nextUnpassed,
} from "./status.ts";
import {
  describeHints,
  describeProgress,
  describeTask,
  learnCommand,
  listStatuses,
  paragraphs,
  reportCheck,
} from "./text.ts";
import type { WorkFolder } from "./work-folder.ts";
import { wrap } from "../wrap.ts";

export class Watcher {
  #hints = 0;
  /** The file's text when its last check began. */
  #seen?: string;
  #checking = new AbortController();
  #outcome = "";
  /** Whether the list takes the place of the exercise, until the next key or save. */
  #isListing = false;

  constructor(
    private work: WorkFolder,
    private statuses: ExerciseStatus[],
    private index: number,
  ) {}

  /** Returns when the student quits. */
  async run(): Promise<void> {
    await this.#open(this.index);
    const timer = setInterval(() => {
      if (this.#read() !== this.#seen) this.#check();
    }, POLL_MILLISECONDS);
    const quitting = new AbortController();
    this.#checkTheRest(quitting.signal);
    try {
      for await (const key of keysUntilQuit()) await this.#press(key);
    } finally {
      clearInterval(timer);
      this.#checking.abort();
      quitting.abort();
    }
  }

  get #loaded(): CourseExercise {
    return this.statuses[this.index].loaded;
  }

  async #press(key: string): Promise<void> {
    switch (key) {
      case "h":
        this.#hints = this.work.takeHint(this.#loaded);
        this.#isListing = false;
        return this.#draw();
      case "l":
        this.#isListing = true;
        return this.#draw();
      case "r":
      case "\r":
        return void this.#check();
      case "n":
      case "s":
        return await this.#open(nextUnpassed(this.statuses, this.index + 1) ?? this.index);
    }
  }

  async #open(index: number): Promise<void> {
    await this.work.search();
    this.index = index;
    this.#hints = 0;
    this.work.start(this.#loaded);
    this.#check();
  }

  /** Fills in the progress while the student reads the task. */
  async #checkTheRest(signal: AbortSignal): Promise<void> {
    for (const [index, before] of this.statuses.entries()) {
      if (before.state !== "unchecked" || index === this.index) continue;
      try {
        const status = await assess(this.work, before.loaded, signal);
        if (signal.aborted) return;
        if (this.statuses[index] === before) this.statuses[index] = status;
      } catch (error) {
        if (signal.aborted) return;
        throw error;
      }
      this.#draw();
    }
  }

  #read(): string | undefined {
    try {
      return this.work.read(this.#loaded);
    } catch (error) {
      if (!(error instanceof CourseError)) throw error;
      return undefined; // the check reports the cause
    }
  }

  /** A new check ends the one before, so a mended endless loop need not be waited for. */
  async #check(): Promise<void> {
    this.#checking.abort();
    const { signal } = this.#checking = new AbortController();
    this.#seen = this.#read();
    this.#outcome = "Checking…";
    this.#isListing = false;
    this.#draw();
    try {
      await this.work.search(); // the file may have been renamed
      if (signal.aborted) return;
      this.#seen = this.#read();
      const status = await assess(this.work, this.#loaded, signal);
      if (signal.aborted) return;
      if (status.state !== "ungraded") this.statuses[this.index] = status;
      this.#outcome = paragraphs(reportCheck(this.work, status), this.#afterPass(status));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof CourseError)) throw error;
      this.#outcome = wrap(error.message);
    }
    this.#draw();
  }

  #afterPass({ state, loaded }: ExerciseStatus): string | undefined {
    if (!isDone(state)) return undefined;
    const isLast = nextUnpassed(this.statuses) === undefined;
    return wrap(paragraphs(
      state === "passed" && loaded.exercise.explanation?.trim(),
      isLast ? "That is every exercise of the course." : "Press n for the next exercise.",
    ));
  }

  #draw(): void {
    const { loaded, state } = this.statuses[this.index];
    const hints = state !== "passed" && describeHints(loaded, this.#hints);
    const onward = isDone(state) ? "n next" : "s skip";
    const footer = [
      describeProgress(this.statuses),
      `Checks on every save. To check once: ${withoutInput(learnCommand(this.work, loaded))}`,
      `Keys: h hint, l list, r re-check, ${onward}, q quit`,
    ].join("\n");
    const body = this.#isListing
      ? listStatuses(this.work, this.statuses)
      : paragraphs(describeTask(loaded, this.work.fileOf(loaded)), this.#outcome, hints);
    console.log(CLEAR_SCREEN + paragraphs(body, wrap(footer)));
  }
}

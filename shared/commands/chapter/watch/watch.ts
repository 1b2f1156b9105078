// `chapter --watch`: runs the plain command again on every save. Each run is a new process, which
// reads the TypeScript afresh, and can be ended while it is stuck in an endless loop.
import { join } from "node:path";
import { ROOT } from "../../../course/catalog.ts";
import { chapterCommand } from "../../command-line.ts";
import { userPath } from "../../../course/paths.ts";
import { CLEAR_SCREEN, keysUntilQuit } from "../../watching.ts";
import { onStopSignal } from "../../../course/machine/signals.ts";
import { type Sources, watchSaves } from "./saves.ts";
import { say, warn } from "../../output.ts";

const WRONG_USAGE = 2;

/** `args` are those of the plain command. Returns the exit status. */
export function renderOnSave(sources: Sources, args: string[]): Promise<number> {
  const hasKeys = Deno.stdin.isTerminal();
  const footer = `\nRenders again on every save. To render once: ${chapterCommand(args)}\n` +
    (hasKeys ? "Keys: r render again, q quit" : "Press Ctrl+C to quit.");
  const { promise: ended, resolve: end } = Promise.withResolvers<number>();
  let running: Deno.ChildProcess | undefined;

  const stop = async (): Promise<void> => {
    const child = running;
    running = undefined;
    child?.kill();
    await child?.status;
  };
  const render = async (isFirst: boolean = false): Promise<void> => {
    stop();
    if (!isFirst && Deno.stdout.isTerminal()) console.log(CLEAR_SCREEN);
    const child = running = startRender(args);
    const { code } = await child.status;
    if (running !== child) return;
    running = undefined;
    // No save mends a mistyped option.
    if (isFirst && code === WRONG_USAGE) return end(code);
    if (code !== 0) warn("\nThat failed; the picture is left as it was.");
    say(footer);
  };
  const readKeys = async (): Promise<void> => {
    for await (const key of keysUntilQuit()) if (key === "r" || key === "\r") render();
    end(0);
  };

  watchSaves(sources, render, ["shared"]);
  onStopSignal(() => end(0));
  render(true);
  if (hasKeys) readKeys();
  // The keyboard is still being read, which would keep the process alive.
  return ended.then((code) => stop().then(() => Deno.exit(code)));
}

/** As a task, so that it has the plain command's permissions. */
function startRender(args: string[]): Deno.ChildProcess {
  return new Deno.Command(Deno.execPath(), {
    args: ["task", "--quiet", "--config", join(ROOT, "deno.json"), "chapter", ...args],
    env: { INIT_CWD: userPath(".") },
    stdin: "null",
  }).spawn();
}

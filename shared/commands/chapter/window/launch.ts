// `chapter --window`. The window is a process of its own, so that the plain command need not be
// allowed to call native code.
import { join } from "node:path";
import { ROOT } from "../../../course/catalog.ts";
import { userPath } from "../../../course/paths.ts";
import { onStopSignal } from "../../../course/machine/signals.ts";
import type { Sources } from "../watch/saves.ts";
import { warn } from "../../output.ts";

/** The options of the command, as they were typed. */
export interface WindowRequest extends Sources {
  set: string[];
  size?: string;
  time?: string;
  watch: boolean;
}

const FLAGS = ["--allow-read", "--allow-env", "--allow-ffi", "--unstable-webgpu"];

/** Returns the exit status once the window has closed. */
export async function showWindow(request: WindowRequest): Promise<number> {
  const script = join(ROOT, "shared/commands/chapter/window/main.ts");
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", ...FLAGS, script, JSON.stringify(request)],
    cwd: ROOT,
    env: { INIT_CWD: userPath(".") },
    stdin: "null",
  }).spawn();

  // Handled here, because a window that is stuck in a shader could not.
  let stopped = false;
  onStopSignal(() => {
    if (!stopped) child.kill();
    stopped = true;
  });
  const { code, signal } = await child.status;
  const wasAsked = stopped || signal === "SIGINT" || signal === "SIGTERM";
  stopped = true;
  if (wasAsked) return 0;
  if (!signal) return code;
  warn(`The window crashed (${signal}). \`deno task doctor\` checks the driver.`);
  return 1;
}

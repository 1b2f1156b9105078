// `deno task doctor`: what this machine has of what the course uses, and how to get the rest.
import { runCommand } from "../command.ts";
import { type Fixes, type System, SYSTEMS, thisSystem } from "../../course/machine/fixes.ts";
import { print } from "../output.ts";
import { type Check, examine } from "./examine.ts";
import { hanging, wrap } from "../wrap.ts";

function listFixes(fixes: Fixes, own: System): string[] {
  return [own, ...SYSTEMS.filter((system) => system !== own)]
    .map((system) => hanging(`${" ".repeat(11)}${`${system}:`.padEnd(10)}`, fixes[system]));
}

function describe(checks: Check[], system: System, ok: boolean): string {
  const lines = checks.flatMap(({ name, status, detail, cures }) => [
    hanging(`  ${status.padEnd(9)}${name.padEnd(10)}`, detail),
    ...cures ? listFixes(cures, system) : [],
  ]);
  const verdict = ok
    ? "Chapters run on this machine. Try `deno task chapter 3`."
    : "Chapters cannot run until what failed is mended.";
  return [`${system}, ${Deno.build.arch}`, ...lines, "", wrap(verdict)].join("\n");
}

await runCommand({
  name: "doctor",
  summary: "Checks Deno, the graphics adapter, the browser and the window, and gives each " +
    "failure's fix.\nIt fails only if chapters cannot run.",
  options: { json: { help: "Prints { ok, system, checks } and nothing else." } },
  async run({ options: { json } }) {
    const checks = await examine();
    const ok = checks.every(({ status }) => status !== "failed");
    const system = thisSystem();
    await print([
      json ? JSON.stringify({ ok, system, checks }) : describe(checks, system, ok),
      "\n",
    ]);
    return ok ? 0 : 1;
  },
});

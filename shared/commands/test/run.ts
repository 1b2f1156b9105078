// Runs test files side by side, and says how each one ended.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../course/catalog.ts";
import { endWithCommand } from "../../course/machine/signals.ts";
import { countOutcomes, readSuites, type Suite } from "./junit.ts";
import { say } from "../output.ts";

/** More than the cores of a small machine, as tests often wait. A software adapter uses several cores. */
const LANES = Math.min(navigator.hardwareConcurrency + 1, 4);
// Tests start browsers, servers and the commands themselves, so they get every permission.
const FLAGS = ["--allow-all", "--no-check"];

/** Prints a line as each file ends, and at last all the output of those that failed. */
export async function runTests(files: string[], long: boolean): Promise<Suite[]> {
  const reports = Deno.makeTempDirSync();
  addEventListener("unload", () => rmSync(reports, { recursive: true, force: true }));
  const onFileEnd = progressPrinter(files.length);
  const suites: Suite[][] = [];
  const failures: string[] = [];

  const waiting = inRunningOrder(files).entries();
  await Promise.all(Array.from({ length: LANES }, async () => {
    for (const [index, file] of waiting) {
      const result = await runFile(file, join(reports, `${index}.xml`), long);
      suites[index] = result.suites;
      const failed = countOutcomes(result.suites, "failure") > 0;
      if (failed) failures.push(result.output);
      onFileEnd(file, failed);
    }
  }));
  suites.flat().forEach(printSkipped);
  for (const output of failures) console.log(`\n${output}`);
  return suites.flat();
}

/** The first of the browser's files builds the site, so the others go last and find it built. */
export function inRunningOrder(files: string[]): string[] {
  const { browser = [], rest = [] } = Object.groupBy(
    files,
    (file) => file.startsWith("tests/browser/") ? "browser" : "rest",
  );
  return [...browser.slice(0, 1), ...rest, ...browser.slice(1)];
}

/** A skipped test has the reason in its name. */
function printSkipped({ cases }: Suite): void {
  const [first, ...others] = cases.filter(({ outcome }) => outcome === "skipped");
  if (first) {
    say(`Skipped: ${first.name}${others.length ? `, and ${others.length} more` : ""}`);
  }
}

function progressPrinter(total: number): (file: string, failed: boolean) => void {
  const start = performance.now();
  let ended = 0;
  return (file, failed) => {
    const count = String(++ended).padStart(String(total).length);
    const seconds = Math.round((performance.now() - start) / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    console.log(`${count} of ${total}  ${time}  ${failed ? "FAILED" : "ok    "}  ${file}`);
  };
}

async function runFile(file: string, report: string, long: boolean) {
  const child = endWithCommand(new Deno.Command(Deno.execPath(), {
    args: ["test", ...FLAGS, `--junit-path=${report}`, file, ...long ? ["--", "--long"] : []],
    cwd: ROOT,
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn());
  const { success, signal, stdout, stderr } = await child.output();
  const output = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join("\n");

  // Deno passes a file that declares no test, and its report leaves out one that did not load.
  const suites = existsSync(report) ? readSuites(Deno.readTextFileSync(report)) : [];
  const isEmpty = suites.every(({ cases }) => cases.length === 0);
  if (!isEmpty && (success || countOutcomes(suites, "failure") > 0)) return { suites, output };

  const message = isEmpty && !signal
    ? "It declares no test, or did not load."
    : `\`deno test\` failed outside any test${signal ? `: ${signal}` : ""}.`;
  suites.push({ name: file, cases: [{ name: "runs", group: file, outcome: "failure", message }] });
  return { suites, output: `${output}\n${file}: ${message}` };
}

// Runs test files side by side, and says how each one ended.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { ROOT } from "../../course/catalog.ts";
import { endWithCommand } from "../../course/machine/signals.ts";
import { countOutcomes, readSuites, type Suite } from "./junit.ts";
import { say } from "../output.ts";

/** At least two, so that the browser's tests have company. A software adapter uses several cores. */
const LANES = Math.min(Math.max(navigator.hardwareConcurrency, 2), 4);
// Tests start browsers, servers and the commands themselves, so they get every permission.
const FLAGS = ["--allow-all", "--no-check"];
const FILE_STARTS = /^running (\d+) tests? from \.\/(.*)$/;
const TEST_FAILS = /(^ ?|\.\.\. )FAILED \(|^Uncaught error from .* FAILED$/;

type OnFileEnd = (file: string, failed: boolean) => void;

/** Prints a line as each file ends, and at last all the output of those that failed. */
export async function runTests(files: string[], long: boolean): Promise<Suite[]> {
  const reports = Deno.makeTempDirSync();
  addEventListener("unload", () => rmSync(reports, { recursive: true, force: true }));
  const onFileEnd = progressPrinter(files.length);
  const suites: Suite[][] = [];
  const failures: string[] = [];

  const waiting = batchesOf(files).entries();
  await Promise.all(Array.from({ length: LANES }, async () => {
    for (const [index, batch] of waiting) {
      const result = await runBatch(batch, join(reports, `${index}.xml`), long, onFileEnd);
      suites[index] = result.suites;
      if (countOutcomes(result.suites, "failure") > 0) failures.push(result.output);
    }
  }));
  suites.flat().forEach(printSkipped);
  for (const output of failures) console.log(`\n${output}`);
  return suites.flat();
}

/** The browser's tests share one build of the site, and take longest. Other files run alone. */
function batchesOf(files: string[]): string[][] {
  const { browser = [], rest = [] } = Object.groupBy(
    files,
    (file) => file.startsWith("tests/browser/") ? "browser" : "rest",
  );
  return [browser, ...rest.map((file) => [file])].filter((batch) => batch.length > 0);
}

/** A skipped test has the reason in its name. */
function printSkipped({ cases }: Suite): void {
  const [first, ...others] = cases.filter(({ outcome }) => outcome === "skipped");
  if (first) {
    say(`Skipped: ${first.name}${others.length ? `, and ${others.length} more` : ""}`);
  }
}

function progressPrinter(total: number): OnFileEnd {
  const start = performance.now();
  let ended = 0;
  return (file, failed) => {
    const count = String(++ended).padStart(String(total).length);
    const seconds = Math.round((performance.now() - start) / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    console.log(`${count} of ${total}  ${time}  ${failed ? "FAILED" : "ok    "}  ${file}`);
  };
}

/** Runs `files` one after another, in one `deno test`. */
async function runBatch(files: string[], report: string, long: boolean, onFileEnd: OnFileEnd) {
  const child = endWithCommand(new Deno.Command(Deno.execPath(), {
    args: ["test", ...FLAGS, `--junit-path=${report}`, ...files, ...long ? ["--", "--long"] : []],
    cwd: ROOT,
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn());
  const stderr = new Response(child.stderr).text();
  const lines: string[] = [];
  const untested = new Set(files);
  let current: { file: string; failed: boolean } | undefined;

  for await (const line of createInterface(Readable.fromWeb(child.stdout))) {
    lines.push(line);
    const plain = stripVTControlCharacters(line);
    const [, count, file] = plain.match(FILE_STARTS) ?? [];
    if (Number(count) > 0 && untested.delete(file)) {
      if (current) onFileEnd(current.file, current.failed);
      current = { file, failed: false };
    } else if (current && TEST_FAILS.test(plain)) current.failed = true;
  }
  const { success, signal } = await child.status;

  // Deno passes a file that declares no test, and its report leaves out one that did not load.
  const suites = existsSync(report) ? readSuites(Deno.readTextFileSync(report)) : [];
  const faults = [...untested].map((file) => [file, "It declares no test, or did not load."]);
  if (current && !success && faults.length + countOutcomes(suites, "failure") === 0) {
    faults.push([
      current.file,
      `\`deno test\` failed outside any test${signal ? `: ${signal}` : ""}.`,
    ]);
    current.failed = true;
  }
  if (current) onFileEnd(current.file, current.failed);
  for (const file of untested) onFileEnd(file, true);

  const output = [...lines, await stderr, ...faults.map((fault) => fault.join(": "))].join("\n");
  for (const [file, message] of faults) {
    suites.push({
      name: file,
      cases: [{ name: "runs", group: file, outcome: "failure", message }],
    });
  }
  return { suites, output };
}

// `deno task serve`: the site on this machine, kept up to date as its sources are saved.
import { join } from "node:path";
import { findChapter, ROOT } from "../../shared/course/catalog.ts";
import { runCommand } from "../../shared/commands/command.ts";
import { say, warn } from "../../shared/commands/output.ts";
import { UsageError } from "../../shared/errors.ts";
import { answerFromFolder, listen } from "./folder.ts";
import { LiveReload } from "./live-reload.ts";
import { keepBuilt } from "./rebuilder.ts";

/** Not dist/, which may be waiting to be published. */
const FOLDER = join(ROOT, "out", "serve");

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new UsageError(`--port must be a whole number from 0 to 65535, not "${text}".`);
}

await runCommand({
  name: "serve",
  summary: "Serves the site to this machine only. A save builds it again and reloads the page.",
  options: {
    port: { value: "NUMBER", help: "8000 by default. 0 takes any free port." },
    only: { value: "CHAPTER", multiple: true, help: "Leaves out the others. May be repeated." },
  },
  run({ options: { port = "8000", only } }) {
    const chosen = only.flatMap((query) => ["--only", findChapter(query)]);
    const pages = new LiveReload();
    const { url } = listen(
      parsePort(port),
      (request) => pages.answer(request, () => answerFromFolder(FOLDER, "/", request)),
    );
    say(`Serving ${url} until you press Ctrl+C. Building…`);
    keepBuilt(["--out", FOLDER, ...chosen], (error) => {
      pages.announce(error);
      if (error) warn(error);
      else console.log("The site is up to date.");
    });
  },
});

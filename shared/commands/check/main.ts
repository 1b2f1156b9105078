// `deno task check`: everything that can be found wrong without running the course.
import { CourseError } from "../../errors.ts";
import { ROOT } from "../../course/catalog.ts";
import { endWithCommand } from "../../course/machine/signals.ts";
import { runCommand } from "../command.ts";
import { CODE_FOLDERS, isTest, typeScriptIn } from "../../course/project.ts";
import { say } from "../output.ts";

await runCommand({
  name: "check",
  summary: "Checks the format and lint of all files, and the types of all but the tests.",
  options: {},
  async run() {
    const source = typeScriptIn(CODE_FOLDERS).filter((file) => !isTest(file));
    const checks = {
      "format (`deno fmt` mends it)": ["fmt", "--check"],
      lint: ["lint"],
      types: ["check", "--quiet", ...source],
    };
    const failed: string[] = [];
    for (const [name, args] of Object.entries(checks)) {
      const child = new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).spawn();
      if (!(await endWithCommand(child).status).success) failed.push(name);
    }
    if (failed.length > 0) throw new CourseError(`These checks failed: ${failed.join(", ")}.`);
    say("Format, lint and types are in order.");
  },
});

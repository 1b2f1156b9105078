// `deno task build`: compiles the course into static files.
import { join } from "node:path";
import { findChapter, ROOT } from "../../shared/course/catalog.ts";
import { runCommand } from "../../shared/commands/command.ts";
import { packCourse } from "../../shared/commands/pack/course-archive.ts";
import { packLibrary } from "../../shared/commands/pack/library.ts";
import { shownPath, userPath } from "../../shared/course/paths.ts";
import { counted } from "../../shared/counts.ts";
import { ownFiles } from "./publish.ts";
import { buildSite } from "./site.ts";

await runCommand({
  name: "build",
  summary: "Builds the site: static files that work under any path of any web server.",
  options: {
    out: { value: "DIR", help: "The folder to write, dist/ by default." },
    only: { value: "CHAPTER", multiple: true, help: "Leaves out the others. May be repeated." },
    student: { help: "Leaves out every solution and explanation." },
  },
  async run({ options: { out, only, student } }) {
    const folder = out ? userPath(out) : join(ROOT, "dist");
    const chapters = only.length > 0 ? only.map(findChapter) : undefined;
    ownFiles(folder); // Refuses the folder before the slow work.
    if (student) {
      const { buildStudentSite } = await import("../../shared/commands/pack/student/site.ts");
      await buildStudentSite(folder, chapters);
      return console.log(`Built the student edition in ${shownPath(folder) || "."}`);
    }
    const packed = { course: packCourse(), library: await packLibrary() };
    const { length } = (await buildSite({ out: folder, chapters, packed })).chapters;
    console.log(`Built ${counted(length, "lesson")} in ${shownPath(folder) || "."}`);
  },
});

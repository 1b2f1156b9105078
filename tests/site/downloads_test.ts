// What the site's zip holds, and how pages link to it.
import { deepEqual, equal, match } from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { sortFiles } from "../../shared/commands/pack/course-files.ts";
import { linkDownloads, offerCourse } from "../../site/build/downloads.ts";
import { inScratch } from "../commands/task.ts";

const COURSE = {
  ".gitignore": "/docs/draft.md\n",
  "chapters/08-own/heights.csv": "1,2",
  "chapters/08-own/lesson.md": "Read [the notes](notes.pdf). Write `marks.csv`.",
  "chapters/08-own/main.ts": 'import heights from "./heights.csv" with { type: "text" };',
  "chapters/08-own/notes.pdf": "",
  "course": "",
};
const STRAYS = [
  "chapters/08-own/marks.csv",
  "docs/class/ada/3.1-face-normals.wgsl",
  "docs/feedback/Ada.html",
  "docs/marks.json",
  "docs/submissions.zip",
  "docs/work/mine.wgsl",
  "site/.env",
  "site/.vscode/settings.json",
];
const NEVER = [".env", "marks.csv", "work/a.ts", "out/a.png", "public/index.html", "docs/draft.md"];
const BUILT_SITE = ["docs/site/.site-files", "docs/site/index.html", "docs/site/assets/site.css"];

Deno.test("the zip has the course's files, and nothing that was left among them", () => {
  const litter = [...STRAYS, ...NEVER, ...BUILT_SITE].map((path) => [path, ""]);
  return inScratch({ ...COURSE, ...Object.fromEntries(litter) }, (root) => {
    symlinkSync(join(root, "marks.csv"), join(root, "site/link.md"));
    deepEqual(sortFiles(root), {
      files: Object.keys(COURSE),
      strays: [...STRAYS, "site/link.md"],
    });
  });
});

const DOWNLOADS = {
  course: { path: "downloads/c.zip", name: "c.zip", bytes: 4_240_000 },
  library: { path: "downloads/l.tgz", name: "l.tgz", bytes: 110_500 },
};

Deno.test("a link with a download's title gives the file, and says its size", () => {
  const body = '<a href="x/">one</a> <a href="y/#pack" title="Download the library">two</a>';
  equal(
    linkDownloads({ body, root: "../" }, DOWNLOADS).replaceAll("\u00a0", " "),
    '<a href="x/">one</a> <a href="../downloads/l.tgz" download>two</a> (tgz, 111 KB)',
  );
});

Deno.test("the course is offered once, after a page's first command", () => {
  const offer = (body) => offerCourse({ body, root: "../" }, DOWNLOADS, "start/#get");
  const [command, listing] = ["<p><code>deno task new 1</code>:</p>", "<pre>./course test</pre>"];
  const body = offer(`<p>deno task dev</p>${command}${listing}<p>deno task learn</p>`);
  match(body, /<\/pre>\n<p class="course-offer">[^]*c\.zip[^]*start\/#get[^]*<p>deno task learn/);
  equal(body.match(/c\.zip/g).length, 1);
  match(offer("<pre>deno run --allow-read site/pages/a.ts</pre>"), /c\.zip/);
  for (const same of ["<p>No command.</p>", `<p><a href="../downloads/c.zip"></a></p>${listing}`]) {
    equal(offer(same), same);
  }
});

// The student edition's site. It is built inside that edition, so no solution is there to reach it.
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../course/catalog.ts";
import { runDenoIn, writeStudentEdition } from "./edition.ts";

const STILLS = "out/stills";

export async function buildStudentSite(out: string, chapters?: string[]): Promise<void> {
  const root = await writeStudentEdition();
  // They are the chapters' pictures, and slow to draw again.
  if (existsSync(join(ROOT, STILLS))) {
    cpSync(join(ROOT, STILLS), join(root, STILLS), { recursive: true });
  }
  const only = chapters?.flatMap((id) => ["--only", id]) ?? [];
  // The edition borrows the installed packages, so it must not manage them.
  const flags = [
    "--node-modules-dir=manual",
    "--allow-read",
    "--allow-write",
    "--allow-env",
    "--allow-run",
    "--allow-sys=uid,gid",
  ];
  await runDenoIn(root, ["run", ...flags, "site/build/main.ts", "--out", out, ...only]);
}

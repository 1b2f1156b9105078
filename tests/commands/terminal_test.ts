import { deepEqual, equal, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { ROOT } from "../../shared/course/catalog.ts";
import { chooseProtocol, drawPicture } from "../../shared/commands/terminal-picture.ts";
import { hanging, visibleLength, wrap } from "../../shared/commands/wrap.ts";
import { TERMINAL } from "./needs.ts";
import { inScratch, run } from "./task.ts";

const RED_OVER_BLUE = {
  width: 1,
  height: 2,
  data: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255),
};

function draw(protocol, png = new Uint8Array()) {
  return drawPicture({ protocol, columns: 80, rows: 24 }, RED_OVER_BLUE, png);
}

Deno.test("each terminal gets the best protocol that it has", () => {
  for (
    const [env, protocol] of [
      [{ TERM: "xterm-kitty" }, "kitty"],
      [{ TERM: "xterm-kitty", TMUX: "1" }, "blocks"],
      [{ TERM_PROGRAM: "iTerm.app" }, "iterm"],
      [{ TERM_PROGRAM: "Apple_Terminal" }, "blocks-256"],
      [{ TERM: "xterm-256color" }, "blocks"],
      [{ TERM: "dumb" }, undefined],
    ]
  ) equal(chooseProtocol((name) => env[name] ?? ""), protocol, JSON.stringify(env));
});

Deno.test("a half block shows the upper pixel in front and the lower behind", () => {
  equal(draw("blocks"), "\x1b[38;2;255;0;0;48;2;0;0;255m▀\x1b[0m\n");
  equal(draw("blocks-256"), "\x1b[38;5;196;48;5;21m▀\x1b[0m\n");
});

Deno.test("the graphics protocols carry the whole PNG", () => {
  const png = Uint8Array.from({ length: 7000 }, (_, i) => i % 251);
  const base64 = Buffer.from(png).toString("base64");
  const chunks = [...draw("kitty", png).matchAll(/m=([01]);([\w+/=]*)/g)];
  deepEqual(chunks.map(([, more]) => more), ["1", "1", "0"]);
  equal(chunks.map(([, , data]) => data).join(""), base64);
  ok(draw("iterm", png).endsWith(`size=7000;width=1:${base64}\x07\n`));
});

Deno.test("in a terminal, the picture is drawn to fit", TERMINAL, async () => {
  await inScratch({}, async (folder) => {
    const command = 'stty cols 40 rows 30; "$DENO" task chapter 3 --size 80x40 --out "$PICTURE" ' +
      "--set shape=cube --set normals=none";
    const { code, stdout } = await run("script", {
      args: ["--quiet", "--return", "--command", command, join(folder, "log")],
      cwd: ROOT,
      env: {
        DENO: Deno.execPath(),
        PICTURE: join(folder, "a.png"),
        SHELL: "/bin/sh",
        TERM: "screen",
        NO_COLOR: "",
      },
    });
    equal(code, 0, stdout);
    const widths = stdout.split("\n").map((line) => line.split("▀").length - 1).filter(Boolean);
    deepEqual(widths, Array(10).fill(40));
    const prose = stdout.split("\r\n").filter((line) => !/▀|deno|a\.png/.test(line));
    deepEqual(prose.filter((line) => visibleLength(line) > 40), []);
  });
});

Deno.test("prose breaks between words, and code, paths and commands stay whole", () => {
  const whole = [
    "  let indented = code(stays, on, its, line);",
    "work/a-path-that-is-longer-than-a-line.wgsl",
  ];
  const text = [
    "Call `emit(a, b)` or `emit(c, d)` here.",
    "Go on with: deno task learn 3.2 --hint",
    ...whole,
  ].join("\n");
  deepEqual(wrap(text, 24).split("\n"), [
    "Call `emit(a, b)` or",
    "`emit(c, d)` here.",
    "Go on with:",
    "deno task learn 3.2 --hint",
    ...whole,
  ]);
  equal(wrap(text, Infinity), text);
});

Deno.test("a text hangs beside its label, or goes under it where that leaves no room", () => {
  const text = "Writes the results as JUnit XML.";
  equal(
    hanging("  --junit  ", text, 32),
    "  --junit  Writes the results as\n           JUnit XML.",
  );
  equal(
    hanging("  --junit  ", text, 28),
    "  --junit\n      Writes the results as\n      JUnit XML.",
  );
});

Deno.test("help and errors fit a narrow terminal", TERMINAL, async () => {
  const command = 'stty cols 40 rows 30; "$DENO" task -q new --help; "$DENO" task -q new 99 a';
  const { stdout } = await run("script", {
    args: ["--quiet", "--command", command, "/dev/null"],
    cwd: ROOT,
    env: { DENO: Deno.execPath(), SHELL: "/bin/sh" },
  });
  ok(stdout.includes("--step") && stdout.includes("99"), stdout);
  deepEqual(stdout.split("\r\n").filter((line) => visibleLength(line) > 40), []);
});

Deno.test("a terminal with no size and no raw mode, such as Git Bash's, still works", async () => {
  const module = (name) => JSON.stringify(import.meta.resolve(`../../shared/commands/${name}.ts`));
  const program = `
    import { keysUntilQuit } from ${module("watching")};
    import { findTerminal } from ${module("terminal-picture")};
    Deno.stdout.isTerminal = () => true;
    Deno.consoleSize = Deno.stdin.setRaw = () => { throw new Error("The handle is invalid."); };
    console.log(JSON.stringify([findTerminal(), await Array.fromAsync(keysUntilQuit())]));`;
  const child = new Deno.Command(Deno.execPath(), {
    args: ["eval", program],
    env: { TERM: "xterm", TERM_PROGRAM: "mintty", TMUX: "" },
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  await new Blob(["h\nq\n"]).stream().pipeTo(child.stdin);
  deepEqual(await new Response(child.stdout).json(), [
    { protocol: "iterm", columns: 80, rows: 24 },
    ["h", "\n"],
  ]);
  await child.status;
});

// `deno task build` and `serve`, in a copy of the course that has one tiny chapter.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { decode } from "jpeg-js";
import { MANIFEST_FILE, VERSION_TAG } from "../../site/client/offline/manifest.ts";
import { eventually, Running } from "../commands/running.ts";
import { inCourse, outputOf, task } from "../commands/task.ts";

const SHADER = `
@vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(f32(i % 2) * 4 - 1, f32(i / 2) * 4 - 1, 0, 1);
}
@fragment fn red() -> @location(0) vec4f { return vec4f(1, 0, 0, 1); }
@fragment fn blue() -> @location(0) vec4f { return vec4f(0, 0, 1, 1); }`;

const program = (color) => `
import { screenPipeline } from "../../shared/chapter/screen-pipeline.ts";
export default {
  summary: "One colour.", description: "One colour.", params: {}, time: 0,
  orbit: () => ({ target: [0, 0, 0], distance: 3, yaw: 0, pitch: 0 }),
  create(host) {
    const options = { label: "fill", shader: "fill.wgsl", fragmentEntry: "${color}" };
    const pipeline = screenPipeline(host, options);
    const draw = (pass) => { pass.setPipeline(pipeline); pass.draw(3); };
    return { frame: () => [{ label: "fill", draw }], stats: () => ({}), destroy() {} };
  },
};`;

const LESSON = "# Fill\n\n```demo\n```\n";
const FILES = { "chapters/08-fill/main.ts": program("red"), "chapters/08-fill/fill.wgsl": SHADER };

const stillIn = (html) => html.match(/class="demo-still" src="(.*?)"/)[1];

/** Every pixel has the colour, but for JPEG's rounding to luma and chroma and back. */
function assertFilled(jpeg, rgb) {
  const { width, height, data } = decode(jpeg, { formatAsRGBA: false });
  assert.deepEqual([width, height], [1200, 675]);
  assert.equal(data.findIndex((value, i) => Math.abs(value - rgb[i % 3]) > 2), -1);
}

Deno.test("a chapter added as one folder is built and served", ({ step }) =>
  inCourse(FILES, async (root) => {
    // These link to the real chapters, which the copy lacks.
    Deno.removeSync(join(root, "site", "pages"), { recursive: true });
    const save = (name, text) => Deno.writeTextFileSync(join(root, "chapters/08-fill", name), text);
    const build = () => task(["build"], { root });
    const page = join(root, "dist/08-fill/index.html");
    const cachedAt = () => {
      const folder = join(root, "out/stills/08-fill");
      return readdirSync(folder).map((name) => Deno.statSync(join(folder, name)).mtime);
    };

    await step("without its lesson, the build names it", async () => {
      const { code, stderr } = await build();
      assert.equal(code, 1);
      assert.match(stderr, /There is no chapters\/08-fill\/lesson\.md/);
    });

    await step("its still is its own picture, and every URL leads to a file", async () => {
      save("lesson.md", LESSON);
      outputOf(await build());
      const html = Deno.readTextFileSync(page);
      assertFilled(Deno.readFileSync(join(page, "..", stillIn(html))), [255, 0, 0]);
      const urls = [...html.matchAll(/(?:href|src)="([^"#]+)/g)].map(([, url]) => url);
      assert.ok(urls.includes("../assets/08-fill.js"));
      for (const url of urls) assert.ok(existsSync(join(page, "../", url)), url);
    });

    await step("a broken shader fails at its line and leaves the last good site", async () => {
      const before = Deno.readTextFileSync(page);
      save("lesson.md", `${LESSON}\nMore.\n`);
      save("fill.wgsl", `${SHADER}\nfn {`);
      const { code, stderr } = await build();
      save("fill.wgsl", SHADER);
      assert.equal(code, 1);
      assert.match(stderr, /chapters\/08-fill\/fill\.wgsl:7/);
      assert.equal(Deno.readTextFileSync(page), before);
    });

    await step(
      "serve reuses stills, reports a mistake, and picks up a changed module",
      async () => {
        const cached = cachedAt();
        await using server = new Running(["serve", "--port", "0"], { root });
        const { href, host, origin } = new URL(
          (await server.says(/http\S+\s/)).match(/http\S+/)[0],
        );
        const socket = new WebSocket(`ws://${host}/.builds`, { headers: { origin } });
        const builds = [];
        socket.onmessage = ({ data }) => builds.push(JSON.parse(data));
        const until = (wanted) =>
          eventually(() => {
            const found = builds.splice(0).find(wanted);
            assert.ok(found, server.unread);
            return found;
          });
        const lesson = async () => (await fetch(`${href}08-fill/`)).text();

        const first = await until(({ version, error }) => version || error);
        assert.equal(first.error, undefined);
        assert.deepEqual(cachedAt(), cached);
        assert.match(Deno.readTextFileSync(page), VERSION_TAG);
        assert.doesNotMatch(await lesson(), VERSION_TAG, "A service worker would keep the page.");
        assert.equal((await fetch(href + MANIFEST_FILE)).status, 404);

        save("lesson.md", `${LESSON}\n[Gone](gone.md)\n`);
        assert.match((await until(({ error }) => error)).error, /lesson\.md:6: .*gone\.md/);
        assert.match(await lesson(), /More\./);

        save("main.ts", program("blue"));
        save("lesson.md", LESSON);
        await until(({ version }) => version !== first.version);
        const still = await fetch(`${href}08-fill/${stillIn(await lesson())}`);
        assertFilled(await still.bytes(), [0, 0, 255]);
        socket.close();
      },
    );
  }, ["site", "docs", "LICENSE"]));

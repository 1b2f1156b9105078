// A student's picture is seen at once, or the chapter names the setting that hides it.
import { deepEqual, equal } from "node:assert/strict";
import { parseSettings } from "../../shared/chapter/params.ts";
import { startingValues } from "../../shared/chapter/chapter.ts";
import { chapterIds, loadChapter } from "../../shared/course/catalog.ts";
import { LONG } from "../../shared/testing/long.ts";
import { colorAt } from "../../shared/testing/pixels.ts";
import { variations } from "../../shared/testing/settings.ts";
import { openChapter } from "../../shared/testing/shoot.ts";
import { pictureOf, quartered, QUARTERS } from "../../shared/testing/small-files.ts";

for (const id of ["2", "6"]) {
  Deno.test(`chapter ${id} opens on the middle of a picture, upright and not mirrored`, async () => {
    const { picture } = await (await openChapter(id, { texture: quartered(512, 256) }))({
      size: [201, 201],
    });
    const seen = [[-6, -6], [6, -6], [-6, 6], [6, 6]].map(([x, y]) => {
      const color = colorAt(picture, 100 + x, 100 + y);
      return color.map((byte) => byte > 0.75 * Math.max(...color) ? 255 : 0);
    });
    deepEqual(seen, QUARTERS);
  });
}

const SAMPLE = {
  "02-subdivision": ["texture=off"],
  "04-billboards": ["surface=quads", "surface=mip-levels"],
  "06-multi-pass-glow": ["show=glow", "show=glow effect=bloom"],
};

for (const id of chapterIds()) {
  const loaded = await loadChapter(id);
  const { takes, params: declared, textureHiddenBy } = loaded.chapter;
  if (!takes?.texture) continue;

  Deno.test(`${id}: textureHiddenBy names a setting just when no picture shows`, async () => {
    const owns = [[255, 0, 0, 255], [0, 255, 0, 255]].map((color) => ({
      texture: pictureOf(8, 8, () => color),
    }));
    const [red, green] = [await openChapter(id, owns[0]), await openChapter(id, owns[1])];
    const start = startingValues({ ...loaded, own: owns[0] });
    const sample = (SAMPLE[id] ?? []).map((set) => parseSettings(declared, set.split(" "), start));
    for (const params of [start, ...sample, ...LONG ? variations(declared) : []]) {
      const view = { params, size: [65, 37] };
      const [a, b] = [(await red(view)).picture.data, (await green(view)).picture.data];
      equal(
        a.every((byte, at) => byte === b[at]),
        Boolean(textureHiddenBy?.(params)),
        JSON.stringify(params),
      );
    }
  });
}

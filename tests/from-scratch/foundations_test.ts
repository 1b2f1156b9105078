// What each step of the two programs on the Foundations page adds.
import { deepEqual, equal, ok } from "node:assert/strict";
import { drawStep } from "../../shared/testing/from-scratch.ts";
import { colorAt, differingShare, lightOf } from "../../shared/testing/pixels.ts";

const drawer = (program) => async (step, edits = {}, options = {}) =>
  (await drawStep(`site/pages/foundations/${program}`, step, { edits, ...options })).picture;
const scene = drawer("scene");
const flowers = drawer("flowers");

const near = (a, b, tolerance) => ok(Math.abs(a - b) <= tolerance, `${a} is not near ${b}`);
const redAt = (picture, x, y) => lightOf(colorAt(picture, x, y)[0]);
const pixelsOf = (picture) =>
  Array.from({ length: picture.width * picture.height }, (_, i) => {
    const [x, y] = [i % picture.width, Math.floor(i / picture.width)];
    return { x, y, color: colorAt(picture, x, y) };
  });
const isDrawn = ({ color }) => Math.max(...color) > 60;

Deno.test("the cube's corner lands on the pixel that the page works out", async () => {
  const page = Deno.readTextFileSync(new URL("../../site/pages/foundations.md", import.meta.url));
  const [x, y] = page.match(/\| Pixel +\| +(\d+) \| +(\d+)/).slice(1).map(Number);
  const miss = async (edits) => {
    const drawn = pixelsOf(await scene(1, edits, { size: [480, 300] })).filter(isDrawn);
    const corner = drawn.reduce((a, b) => b.x > a.x ? b : a);
    return Math.hypot(corner.x - x / 2, corner.y - y / 2);
  };
  near(await miss({}), 0, 3);
  ok(await miss({ "width / height": "1" }) > 20);
});

Deno.test("indices draw what the spelt-out triangles do", async () => {
  const speltOut = await scene(1, {
    "{ cube,": "{ knot as cube,",
    "[0.5, 0.5, 0.5]": "[1, 1, 1]",
  });
  equal(differingShare(await scene(2), speltOut), 0);
  const third = await scene(2, { "(indices.length)": "(indices.length / 3)" });
  ok(differingShare(third, speltOut) > 0.02);
});

Deno.test("with the depth test, the order of the triangles no longer matters", async () => {
  const reorder = {
    "knot();": "knot(); indices.set(indices.map((_, i) => indices[(i + 9000) % indices.length]));",
  };
  const change = async (step, edits = {}) =>
    differingShare(await scene(step, edits), await scene(step, { ...edits, ...reorder }));
  ok(await change(2) > 0.005);
  ok(await change(3) < 0.0005);
  ok(await change(3, { "depthWriteEnabled: true": "depthWriteEnabled: false" }) > 0.005);
});

Deno.test("light follows Lambert's law, and stays put as the mesh turns", async () => {
  // The middle of a ball faces the eye, along (0, 0.6, 0.8).
  const expected = 0.05 + 0.6 * 0.8 + 0.8 * 0.36;
  const ball = { "{ knot }": "{ sphere as knot }" };
  const share = async (time, edits = ball) =>
    redAt(await scene(4, edits, { times: [time] }), 120, 75) /
    redAt(await scene(3, ball, { times: [time] }), 120, 75);
  near(await share(0), expected, 0.03);
  near(await share(10), expected, 0.03);
  const unturned = { ...ball, "normalize(in.normalWorld)": "normalize(in.normalModel)" };
  ok(Math.abs(await share(10, unturned) - expected) > 0.05);
});

Deno.test("four samples give an edge three shades between inside and outside", async () => {
  const shades = async (step) => {
    const picture = await scene(step, { "color * (ambient + diffuse)": "vec3f(1)" });
    return new Set(pixelsOf(picture).map(({ color }) => Math.round(color[0] / 8))).size;
  };
  deepEqual([await shades(4), await shades(5)], [2, 5]);
});

// At time 0 the square is unturned, and at this size a texel is 6 pixels wide.
const UPRIGHT = { size: [256, 256], times: [0] };
const texelAt = (picture, column, row, along = 0.5) =>
  redAt(picture, 32 + 6 * (column + along), 32 + 6 * (row + 0.5));

Deno.test("the texture covers the square, the right way up", async () => {
  const ramps = { "[grey, grey, grey,": "[128 + 120 * x, 0, 0," };
  const across = await flowers(1, ramps, UPRIGHT);
  const down = await flowers(1, { "[grey, grey, grey,": "[128 + 120 * y, 0, 0," }, UPRIGHT);
  for (const i of [0, 9, 31]) {
    const painted = lightOf(128 + 120 * ((2 * i + 1) / 32 - 1));
    near(texelAt(across, i, 5), painted, 0.015);
    near(texelAt(down, 5, i), painted, 0.015);
  }
});

Deno.test("the nearest filter takes one texel, and the linear one mixes neighbours", async () => {
  const halves = { "[grey, grey, grey,": "[x > 0 ? 255 : 0, 0, 0," };
  // This pixel's centre is 5/12 of the way from the last black texel's to the first red one's.
  const between = async (step) => texelAt(await flowers(step, halves, UPRIGHT), 15, 5, 11 / 12);
  equal(await between(1), 0);
  near(await between(2), 5 / 12, 0.02);
});

Deno.test("blending lays each flower over those before it", async () => {
  const plain = { "[grey, grey, grey, 204 * petal]": "[255, 255, 255, 204]" };
  const over = (source, destination) => 0.8 * source + 0.2 * destination;
  const greenAt = (picture, x) => lightOf(colorAt(picture, x, 75)[1]);
  const picture = await flowers(3, plain);
  near(greenAt(picture, 120), over(0.6, 0.0065), 0.015);
  near(greenAt(picture, 160), over(0.6, over(0.2, 0.0065)), 0.015);
  const added = {
    '"src-alpha", dstFactor: "one-minus-src-alpha"': '"src-alpha", dstFactor: "one"',
  };
  near(greenAt(await flowers(3, { ...plain, ...added }), 160), 0.8 * (0.6 + 0.2) + 0.0065, 0.015);
});

Deno.test("the compute shader puts every flower on the spiral", async () => {
  const missing = async (edits) => {
    const picture = await flowers(4, edits, { size: [400, 400] });
    return Array.from({ length: 500 }).filter((_, i) => {
      const [reach, angle] = [0.04 * Math.sqrt(i), 137.508 * Math.PI / 180 * i + 0.05 * 4];
      const [x, y] = [reach * Math.cos(angle), reach * Math.sin(angle)];
      return !isDrawn({ color: colorAt(picture, 200 * (1 + x), 200 * (1 - y)) });
    }).length;
  };
  equal(await missing({}), 0);
  equal(await missing({ "Math.ceil": "Math.floor" }), 52);
});

Deno.test("the bounds check keeps the spare invocations from writing", async () => {
  // A GPU may drop a stray write. These land on flowers that nothing else writes.
  const strays = { "flowers[i] =": "if (i < 12) { return; } flowers[i % 500] =" };
  const expected = await flowers(4, { "flowers[i] =": "if (i < 12) { return; } flowers[i] =" });
  equal(differingShare(await flowers(4, strays), expected), 0);
  const unchecked = await flowers(4, { ...strays, "i >= arrayLength(&flowers)": "false" });
  ok(differingShare(unchecked, expected) > 0.001);
});

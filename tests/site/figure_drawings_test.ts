// What each interactive figure draws, measured from its SVG, against what its caption claims.
import { deepEqual, equal, match, ok } from "node:assert/strict";
import strip from "../../chapters/01-geometry-shader-basics/figures/strip-order.ts";
import arc from "../../chapters/02-subdivision/figures/project.ts";
import stretch from "../../chapters/03-normal-drawing/figures/stretch.ts";
import axes from "../../chapters/04-billboards/figures/axes.ts";
import prefixSum from "../../chapters/05-stream-output/figures/prefix-sum.ts";
import glow from "../../chapters/06-multi-pass-glow/figures/intensity.ts";
import shadow from "../../chapters/07-planar-shadows/figures/projection.ts";
import { cross, dot, length, normalize, subtract } from "../../shared/figure/mod.ts";
import { assertClose } from "../../shared/testing/assert.ts";
import { drawFigure } from "../../shared/testing/drawing.ts";
import { endsOf } from "../../shared/testing/settings.ts";

const distance = (a, b) => length(subtract(a, b));
const directionOf = ({ points }) => normalize(subtract(points.at(-1), points[0]));
const degreesBetween = (a, b) => Math.abs(Math.atan2(cross(a, b), dot(a, b))) * 180 / Math.PI;
const textOf = (shapes) => shapes.map(({ text }) => text);
const lineWidth = (width) => ({ attributes }) => Number(attributes["stroke-width"]) === width;
const numberAfter = (words, text) => Number(text.split(words)[1].match(/[\d.]+\d|\d/)[0]);
const labelled = ({ all }, text) => all("text").find((label) => label.text === text);
/** The other labels at the height of a row's heading, from left to right. */
const rowOf = (drawing, heading) => {
  const head = labelled(drawing, heading);
  return drawing.all("text")
    .filter((label) => label !== head && Math.abs(label.centre[1] - head.centre[1]) < 2)
    .sort((a, b) => a.centre[0] - b.centre[0]);
};

Deno.test("the strip figure puts each triangle under the emit that completes it", () => {
  const row = (values) =>
    drawFigure(strip, values).all("text").filter((l) => l.attributes.class === "code");
  deepEqual(textOf(row({})), ["012", "132", "234", "354", "456", "576"]);
  deepEqual(textOf(row({ restart: true, after: 3 })), ["012", "132", "456", "576"]);
  deepEqual(textOf(row({ emitted: 1 })), []);

  for (const values of endsOf(strip)) {
    const { all, handles, readout } = drawFigure(strip, values);
    const faces = all("polygon").filter(({ attributes }) => attributes["fill-opacity"] === "0.16");
    const boxes = all("rect").filter(({ hue }) => hue === "teal" || hue === "coral");
    const count = Number(readout.match(/(\d+) triangle/)[1]);
    deepEqual([row(values).length, faces.length, boxes.length], [count, count, count]);
    row(values).forEach(({ text, centre }, i) => {
      const above = all("text").findLast((label) =>
        Math.abs(label.centre[0] - centre[0]) < 1 && label.centre[1] < centre[1]
      );
      equal(above.text, [...text].sort().at(-1), `the emit over ${text}`);
      assertClose(boxes[i].centre, centre, 0.1, `the box of ${text}`);
      const [a, b, c] = faces[i].points;
      deepEqual([a, b, c], [...text].map((vertex) => handles[vertex]));
      equal(faces[i].hue, cross(subtract(b, a), subtract(c, a)) < 0 ? "teal" : "coral");
    });
  }
});

Deno.test("the arc figure draws the vertices of each level, and a gap as long as it says", () => {
  for (const values of endsOf(arc)) {
    for (const pulled of [{}, { end: [200, 0] }, { end: [400, 300] }]) {
      const drawing = drawFigure(arc, values, pulled);
      const { all, handles, readout } = drawing;
      const centre = all("circle").at(-1).centre;
      const radius = distance(handles.end, centre);
      const [{ points: edge }] = all("polyline", "sky");
      equal(edge.length, 2 ** values.level + 1);
      assertClose(edge.at(-1), handles.end, 0.01, "the end of the edge");
      for (const vertex of edge) {
        if (values.project) assertClose(distance(vertex, centre), radius, 0.02, "on the circle");
        else assertClose(vertex[1], handles.end[1], 0.01, "on the chord");
      }
      const said = numberAfter("gap is", readout);
      const [{ points: [inner, outer] }] = all("polyline", "coral");
      assertClose(distance(inner, outer) / radius, said, 2e-4, "the gap");
      const table = all("text").slice(-10).filter((_, i) => i % 2 === 1);
      equal(Number(table[values.level].text), said);
      assertClose(all("rect")[0].centre[0], table[values.level].centre[0], 0.1, "the box");
    }
  }
});

Deno.test("the stretch figure's arrows start on its ellipse, and lean as far as it says", () => {
  for (const values of endsOf(stretch)) {
    for (const pulled of [{}, { corner: [400, 0] }, { corner: [0, 400] }]) {
      const { all, readout } = drawFigure(stretch, values, pulled);
      const [{ centre, size: [width, height] }] = all("ellipse");
      const [{ size: [diameter] }] = all("circle");
      assertClose(width / diameter, numberAfter("by", readout), 0.01, "across");
      assertClose(height / diameter, numberAfter("and", readout), 0.01, "up");
      const leanOf = (arrow) => {
        const [x, y] = subtract(arrow.points[0], centre);
        assertClose(Math.hypot(x / width, y / height), 0.5, 1e-3, "on the ellipse");
        return degreesBetween(directionOf(arrow), [x / width ** 2, y / height ** 2]);
      };
      const [wrong, right] = all("polyline").filter(lineWidth(3.5));
      deepEqual([wrong.hue, right.hue], ["coral", "teal"]);
      assertClose(leanOf(right), 0, 0.1, "the true normal");
      const said = readout.includes("agree") ? 0 : numberAfter("normal is", readout);
      assertClose(leanOf(wrong), said, 0.15, "the stretched normal");
      const small = all("polyline").filter(lineWidth(1.2)).map(leanOf);
      equal(small.length, 24);
      equal(Math.max(...small) < 0.2, values.mend);
    }
  }
});

Deno.test("the billboard figure: at the top of its dome an upright tree thins to nothing", () => {
  const dome = drawFigure(axes).all("polyline", "muted").flatMap(({ points }) => points);
  const [x, y] = dome.reduce((best, point) => point[1] < best[1] ? point : best);
  const seen = (facing, eye) => {
    const { all, readout } = drawFigure(axes, { facing }, eye && { eye });
    return { height: all("polygon", "gold").at(-1).size[1], readout };
  };
  match(seen("upright", [120, 300]).readout, /θ = 0°.* 100%/);
  match(seen("upright", [165, 55]).readout, /falls back.* 0%/);
  const whole = seen("full").height;
  for (const eye of [[x, y], [x, 0], [x - 20, y - 8], [x + 2, y + 1]]) {
    equal(seen("upright", eye).height, 0, `pulled to ${eye}`);
    match(seen("upright", eye).readout, /overhead.* 0%/);
    assertClose(seen("full", eye).height, whole, 0.02, "a full billboard");
  }
  for (const eye of [undefined, [0, 0], [400, 0], [0, 400], [x, 400], [x + 9, y + 9]]) {
    const { height, readout } = seen("upright", eye);
    assertClose(100 * height / whole, numberAfter("cos θ", readout), 0.6, `pulled to ${eye}`);
    const landed = drawFigure(axes, {}, eye && { eye }).handles.eye;
    ok(landed[1] > y, "no place is higher than the top");
  }
});

Deno.test("the billboard figure draws r and u along the quad's edges, and ℓ to the eye", () => {
  for (const values of endsOf(axes)) {
    for (const pulled of [{}, { eye: [400, 0] }, { eye: [120, 400] }]) {
      const { all, handles } = drawFigure(axes, values, pulled);
      const [topLeft, bottomLeft, , topRight] = all("polygon", "gold")[0].points;
      const [r, u, look] = ["coral", "violet", "sky"].map((hue) => all("polyline", hue)[0]);
      const along = (arrow, to, from) =>
        assertClose(degreesBetween(directionOf(arrow), subtract(to, from)), 0, 0.1, arrow.hue);
      along(r, topRight, topLeft);
      along(u, topLeft, bottomLeft);
      along(look, handles.eye, r.points[0]);
    }
  }
});

Deno.test("no name in the billboard figure covers another, wherever the eye is", () => {
  for (const values of endsOf(axes)) {
    for (let x = 4; x <= 324; x += 32) {
      for (let y = 42; y <= 252; y += 30) {
        const labels = drawFigure(axes, values, { eye: [x, y] }).all("text");
        labels.forEach((a, i) => {
          const covers = (b) =>
            [0, 1].every((k) => Math.abs(a.centre[k] - b.centre[k]) < (a.size[k] + b.size[k]) / 2);
          equal(labels.slice(0, i).find(covers)?.text, undefined, `${a.text}, eye at ${x}, ${y}`);
        });
      }
    }
  }
});

Deno.test("the prefix sum figure's rows and slots follow its piles", () => {
  const numbers = (drawing, heading) => textOf(rowOf(drawing, heading)).join(" ");
  const slots = ({ all }) =>
    textOf(all("text").filter(({ attributes: a }) => a["font-weight"] && a["font-size"] === "14"))
      .join("");
  const first = drawFigure(prefixSum);
  deepEqual(["count", "round 1", "round 2", "round 3", "start"].map((r) => numbers(first, r)), [
    "2 0 3 1 2 1 3 2",
    "2 2 3 4 3 3 4 5",
    "2 2 5 6 6 7 7 8",
    "2 2 5 6 8 9 12 14",
    "0 2 2 5 6 8 9 12",
  ]);
  equal(slots(first), "00222344566677");
  equal(first.all("rect", "teal").length, 1 + 2 + 4 + 8);

  const none = drawFigure(prefixSum, { rounds: 0 });
  deepEqual([numbers(none, "round 1"), numbers(none, "start")], ["", "0 0 0 0 0 0 0 0"]);
  equal(slots(none), "×××");
  match(none.readout, /\(×\): 3\./);

  const pulled = (y) => Object.fromEntries([..."01234567"].map((thread) => [thread, [0, y]]));
  const piles = ({ all }) => all("rect").filter(lineWidth(0)).length;
  const [full, empty] = [0, 400].map((y) => drawFigure(prefixSum, {}, pulled(y)));
  deepEqual([first, full, empty].map(piles), [14, 24, 0]);
  deepEqual([slots(full), slots(empty)], ["000111222333444555666777", ""]);
});

Deno.test("the shell figure's n, a and graph show the numbers that it gives", () => {
  for (const values of endsOf(glow)) {
    const start = drawFigure(glow, values);
    const [planet] = start.all("polygon", "sky");
    const radius = planet.size[1];
    const centre = [planet.centre[0], planet.centre[1] + radius / 2];
    const at = (height) => drawFigure(glow, values, { ray: [0, centre[1] - radius * height] });
    match(start.readout, /grazes/);

    for (const { all, readout, handles } of [start, at(1 + 0.9 * values.thickness)]) {
      const [a, n] = all("polyline").filter(lineWidth(2.5));
      const outward = subtract(n.points[0], centre);
      assertClose(length(outward), radius * (1 + values.thickness), 0.02, "on the shell");
      assertClose(n.points[0][1], handles.ray[1], 0.02, "on the ray");
      assertClose(degreesBetween(directionOf(n), outward), 0, 0.1, "n");
      const cosine = dot(directionOf(n), directionOf(a));
      assertClose(cosine, numberAfter("n · a", readout), 0.006, "n · a");
      const [zero, one] = ["0", "1"].map((text) => labelled({ all }, text).centre[0]);
      const value = (all("circle", "gold").at(-1).centre[0] - zero) / (one - zero);
      assertClose(value, numberAfter("intensity", readout), 0.006, "the dot on the graph");
    }
    for (const height of [0.5, 1.03 + values.thickness].filter((height) => height < 1.75)) {
      equal(labelled(at(height), "n"), undefined, "a ray that adds no glow has no normal");
    }
  }
});

Deno.test("the shadow figure draws S where the ray meets the floor, and k and h to scale", () => {
  for (const values of endsOf(shadow)) {
    const { all, readout, handles } = drawFigure(shadow, values, { point: [180, 170] });
    const [floor] = all("polyline", "muted");
    const heightOf = (point) => cross(subtract(point, floor.points[0]), directionOf(floor));
    const [{ centre: s }] = all("circle", "ink");
    assertClose(heightOf(s), 0, 0.05, "S on the floor");
    const [into, onwards] = all("polyline", "gold").filter(lineWidth(2));
    assertClose([...into.points[1], ...onwards.points[1]], [...handles.point, ...s], 0.02, "ray");
    assertClose(degreesBetween(directionOf(into), directionOf(onwards)), 0, 0.1, "straight");

    const [k, h, w] = readout.match(/\d\.\d\d/g).map(Number);
    assertClose(w, values.light === "point" ? k - h : k, 1e-9, readout);
    const dashed = (hue) => all("polyline", hue).find((l) => l.attributes["stroke-dasharray"]);
    for (const [name, hue] of [["k =", "gold"], ["h =", "teal"]]) {
      const { points: [top, foot] } = dashed(hue);
      assertClose([heightOf(top), heightOf(foot)], [distance(top, foot), 0], 0.05, name);
      assertClose(distance(top, foot) / 40, numberAfter(name, readout), 0.006, name);
    }
  }
  const marks = (point) => textOf(drawFigure(shadow, {}, point && { point }).all("text"));
  deepEqual([undefined, [300, 66], [130, 26]].map((p) => marks(p).filter((t) => /S/.test(t))), [
    ["S"],
    [],
    ["false S"],
  ]);
});

Deno.test("the shadow figure keeps its labels apart and in the picture, at every end", () => {
  const corners = [undefined, [0, 0], [400, 0], [0, 400], [400, 400]];
  for (const values of endsOf(shadow)) {
    for (const [light, point] of corners.flatMap((a) => corners.map((b) => [a, b]))) {
      const pulled = { ...light && { light }, ...point && { point } };
      const { all, handles } = drawFigure(shadow, values, pulled);
      const labels = all("text");
      const where = JSON.stringify({ values, pulled });
      deepEqual(textOf(labels.slice(0, 2)), ["L", "X"], where);
      for (const [i, { text, centre }] of labels.entries()) {
        ok(centre.every((x, axis) => x > 8 && x < [400, shadow.height][axis] - 8), where);
        const others = [...Object.values(handles), ...labels.slice(0, i).map((l) => l.centre)];
        ok(others.every((other) => distance(other, centre) > 12), `${text} in ${where}`);
      }
    }
  }
});

Deno.test("the shadow figure's verdict agrees with the numbers that it prints", () => {
  const readout = (point) => drawFigure(shadow, {}, { point }).readout;
  match(readout([242, 226.1]), /h = 0\.00.* true shadow/);
  match(readout([112, 66]), /no ray/);
});

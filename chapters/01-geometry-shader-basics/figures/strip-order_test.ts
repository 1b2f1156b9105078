import assert from "node:assert/strict";
import { initialState, placeHandle } from "../../../shared/figure/mod.ts";
import figure, { facingOf, splitStrips, trianglesOf } from "./strip-order.ts";

Deno.test("the strip figure orders corners as Direct3D does, afresh after a restart", () => {
  const triangles = (...args) => splitStrips(...args).flatMap(trianglesOf).map((t) => t.join(""));
  assert.deepEqual(triangles(6), ["012", "132", "234", "354"]);
  assert.deepEqual(triangles(7, 2), ["012", "345", "465"]);
  assert.deepEqual(triangles(5, 1), ["234"]);
  assert.deepEqual(splitStrips(3, 5), [[0, 1, 2]]);
});

Deno.test("the strip figure calls counter-clockwise on the screen the front", () => {
  const [left, right, top] = [[0, 10], [10, 10], [5, 0]] as const;
  assert.equal(facingOf([left, right, top]), "front");
  assert.equal(facingOf([left, top, right]), "back");
  assert.equal(facingOf([left, left, top]), "empty");
});

Deno.test("the strip figure's vertices stay above its rows of calls", () => {
  assert.deepEqual(placeHandle(figure, "3", [200, 300]), [200, 190]);
});

Deno.test("the strip figure reports turned triangles and dropped vertices", () => {
  const state = initialState(figure);
  assert.equal(figure.readout(state), "8 vertices in 1 strip: 6 triangles.");
  Object.assign(state.values, { restart: true, after: 2 });
  assert.match(figure.readout(state), /2 strips: 4 triangles\. 3 run clockwise/);
  state.values.after = 5;
  assert.match(figure.readout(state), /4 triangles\. Vertices 6 and 7 are dropped/);
  state.points[0] = [200, 100];
  assert.match(figure.readout(state), /1 runs clockwise/);
});

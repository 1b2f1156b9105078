import assert from "node:assert/strict";
import { defaults } from "../../../shared/chapter/params.ts";
import { readBuffer } from "../../../shared/gpu/readback.ts";
import { standIn } from "../../../shared/gpu/stand-in.ts";
import { GpuMesh } from "../../../shared/scene/gpu-mesh.ts";
import { assertClose, primitivesOf } from "../../../shared/testing/assert.ts";
import { testDevice } from "../../../shared/testing/gpu.ts";
import { differingShare } from "../../../shared/testing/pixels.ts";
import { hostOf, openChapter } from "../../../shared/testing/shoot.ts";
import { positionsOf, trianglesOf } from "../../../shared/testing/triangles.ts";
import {
  areaVector,
  distance,
  dot,
  mean,
  minus,
  scaled,
  transformed,
} from "../../../shared/testing/vectors.ts";
import { MESHES } from "../scenery/meshes.ts";
import { params } from "../meta.ts";
import { createSplitByHand } from "../split-by-hand.ts";

const open = await openChapter("01");
/** Most tests read what was emitted, and need no more of a picture than this. */
const shoot = (view) => open({ size: [33, 22], ...view });

const toClip = ({ viewProjection }, point) => transformed(viewProjection, [...point, 1]);

const cornersOf = (shape) => trianglesOf(MESHES[shape]()).map(positionsOf);
const emitted = async (shot, shader, field) =>
  primitivesOf((await shot.emitted(shader)).map((vertex) => vertex[field]), 3);
const split = (changes) =>
  open({ params: { effect: "split", lift: 0, ...changes }, size: [251, 167] });

/** The floats that the hand-built pass writes for a mesh. */
async function splitByHand(mesh, camera, changes) {
  const device = await testDevice();
  const buffers = {};
  const watched = standIn(device, {
    createBuffer: (descriptor) => buffers[descriptor.label] = device.createBuffer(descriptor),
  });
  const host = hostOf("01-geometry-shader-basics", watched);
  const program = createSplitByHand(host, () => new GpuMesh(host.device, "test", mesh));
  const frame = { params: { ...defaults(params), ...changes }, camera };
  const encoder = device.createCommandEncoder();
  program.frame(frame)[0].encode(encoder);
  device.queue.submit([encoder.finish()]);
  const floats = new Float32Array(await readBuffer(device, buffers["split by hand"]));
  host.resources.destroy();
  return floats;
}

async function checkSplit(changes) {
  const shot = await split({ shape: "ball", ...changes });
  const pieces = await emitted(shot, "split.wgsl", "clip");
  const triangles = cornersOf("ball");
  assert.equal(pieces.length, 3 * triangles.length, "three pieces a triangle");
  triangles.forEach((corners, t) => {
    for (const i of [0, 1, 2]) {
      const wanted = [corners[i], corners[(i + 1) % 3], mean(corners)];
      const clips = wanted.flatMap((point) => toClip(shot.camera, point));
      assertClose(pieces[3 * t + i].flat(), clips, 1e-4, "piece");
    }
  });
}

Deno.test("the split joins each edge to the projected centroid, in order", async () => {
  await checkSplit({});
  await assert.rejects(checkSplit({ forgetRestart: true }), /three pieces a triangle/);
  await assert.rejects(checkSplit({ wrongW: true }), /piece: expected/);
});

Deno.test("without the restart, three thirds gain two empty and two reversed triangles", async () => {
  // x, y and w of clip space are an affine image of the world, so ratios of area survive.
  const area = (clips) => areaVector(clips.map(([x, y, , w]) => [x, y, w]));
  for (const [forgetRestart, thirds] of [[false, [1, 1, 1]], [true, [1, 0, 1, -1, 0, -1, 1]]]) {
    const shot = await split({ shape: "triangle", forgetRestart });
    const whole = area(cornersOf("triangle")[0].map((p) => toClip(shot.camera, p)));
    const pieces = await emitted(shot, "split.wgsl", "clip");
    const shares = pieces.map((piece) => dot(area(piece), whole) / dot(whole, whole));
    assertClose(scaled(shares, 3), thirds, 1e-4, "thirds");
    assert.deepEqual(shot.stats, {
      inputTriangles: 1,
      outputTriangles: thirds.length,
      reservedVertices: 21,
    });
  }
});

Deno.test("the pieces show gold, teal and violet, and the wrong w clips them away", async () => {
  const [corners] = cornersOf("triangle");
  async function check(changes) {
    const shot = await split({ shape: "triangle", ...changes });
    ["rgb", "gbr", "brg"].forEach((wanted, i) => {
      const color = shot.colorOf(mean([corners[i], corners[(i + 1) % 3], mean(corners)]));
      assert.ok(Math.max(...color) > 100, `piece ${i} is missing`);
      const strongestFirst = [0, 1, 2].sort((a, b) => color[b] - color[a]);
      assert.equal(strongestFirst.map((channel) => "rgb"[channel]).join(""), wanted);
    });
  }
  for (const way of ["library", "by-hand"]) {
    await check({ way });
    await assert.rejects(check({ way, wrongW: true }), /is missing/);
  }
});

Deno.test("the wrong w takes the centroid from the lesson's depth of 0.95 to 3.46", async () => {
  for (const [wrongW, depth] of [[false, 0.95], [true, 3.46]]) {
    const shot = await split({ shape: "triangle", wrongW });
    const [[, , [, , z, w]]] = await emitted(shot, "split.wgsl", "clip");
    assertClose(z / w, depth, 0.005, "depth");
  }
});

Deno.test("culling hides the forgotten restart's reversed triangles, which show coral", async () => {
  const [[a, b, c]] = cornersOf("triangle");
  async function isCoral(changes) {
    const shot = await split({ shape: "triangle", lift: 0.1, wireframe: false, ...changes });
    const [red, green] = shot.colorOf(mean([b, c, mean([a, b, c])]).with(2, 0.2));
    return red > 1.5 * green;
  }
  assert.equal(await isCoral({}), false);
  assert.equal(await isCoral({ forgetRestart: true }), true);
  assert.equal(await isCoral({ forgetRestart: true, cullBackFaces: true }), false);
});

Deno.test("a max vertex count that is too small keeps only whole triangles", async () => {
  for (const [maxVertices, triangles] of [[2, 0], [8, 2]]) {
    const { stats } = await split({ shape: "triangle", maxVertices });
    assert.equal(stats.outputTriangles, triangles);
  }
});

Deno.test("the hand-built pass gives the library's vertices and picture", async () => {
  // The ball's 1,020 triangles do not fill their last workgroup.
  const settings = { shape: "ball", lift: 0.2 };
  const byHand = await split({ ...settings, way: "by-hand" });
  assert.equal(byHand.runs.length, 0, "the hand-built way must not use the library");
  const vertices = await splitByHand(MESHES.ball(), byHand.camera, settings);

  const library = await split(settings);
  const wanted = new Float32Array(await library.runs[0].target.readBytes());
  assert.equal(vertices.length, 1020 * 9 * 8);
  assertClose(vertices, wanted, 1e-5, "vertices");
  const counts = { inputTriangles: 1020, outputTriangles: 3060 };
  assert.deepEqual(byHand.stats, { ...counts, reservedVertices: 1020 * 9 });
  assert.deepEqual(library.stats, { ...counts, reservedVertices: 1020 * 21 });
  assert.ok(differingShare(byHand.picture, library.picture) < 0.001);

  const broken = await split({ ...settings, forgetRestart: true });
  assert.ok(differingShare(byHand.picture, broken.picture) > 0.01);
});

Deno.test("the triangles that are not dropped close ranks in their first order", async () => {
  for (const dropShare of [0, 0.37, 1]) {
    const shot = await shoot({ params: { effect: "drop", shape: "ball", dropShare }, time: 1.3 });
    const inBand = (corners) => {
      const [x, y, z] = mean(corners);
      return (1.5 * y - Math.atan2(x, z) / (2 * Math.PI) - 0.26 + 10) % 1;
    };
    // On the very edge of the band, a driver's atan2 may fall either way.
    const isClear = (corners) =>
      [0, dropShare, 1].every((edge) => Math.abs(inBand(corners) - edge) > 1e-3);
    const kept = cornersOf("ball").filter((corners) => inBand(corners) >= dropShare);
    const got = await emitted(shot, "drop.wgsl", "positionWorld");
    assert.deepEqual(got.filter(isClear), kept.filter(isClear));
    assert.equal(shot.stats.outputTriangles, got.length);
  }
});

Deno.test("exploding moves and turns triangles but never stretches them", async () => {
  const shot = await shoot({ params: { effect: "explode" } });
  const pieces = await emitted(shot, "explode.wgsl", "positionWorld");
  const triangles = cornersOf("knot");
  const sides = ([a, b, c]) => [distance(a, b), distance(b, c), distance(c, a)];
  assert.equal(pieces.length, triangles.length);
  pieces.forEach((piece, t) => assertClose(sides(piece), sides(triangles[t]), 1e-4, "sides"));

  const moved = pieces.filter((piece, t) => distance(mean(piece), mean(triangles[t])) > 0.1);
  const turned = pieces.filter((piece, t) => dot(areaVector(piece), areaVector(triangles[t])) < 0);
  assert.ok(moved.length > 200 && moved.length < triangles.length, `${moved.length} moved`);
  assert.ok(turned.length > 50, `${turned.length} turned over`);
});

Deno.test("pieces fly out along their face normal, apart from the drift along x", async () => {
  const shot = await shoot({ params: { effect: "explode", shape: "ball" }, time: 3.5 });
  const pieces = await emitted(shot, "explode.wgsl", "positionWorld");
  cornersOf("ball").forEach((corners, t) => {
    const [, y, z] = minus(mean(pieces[t]), mean(corners));
    const [, normalY, normalZ] = areaVector(corners);
    assertClose(y * normalZ - z * normalY, 0, 1e-6, "flight across the normal");
    assert.ok(y * normalY + z * normalZ > 0, "flies outwards");
  });
});

Deno.test("shells come by triangle and then by instance, evenly spaced along the normals", async () => {
  const shot = await shoot({ params: { shape: "ball", shells: 5, furLength: 0.3 } });
  const got = await emitted(shot, "shells.wgsl", "positionWorld");
  // On a ball of radius 1 the normal is the position, so each shell is a larger ball.
  const wanted = cornersOf("ball").flatMap((corners) =>
    [1, 1.06, 1.12, 1.18, 1.24].map((radius) => scaled(corners.flat(), radius))
  );
  assert.equal(got.length, wanted.length);
  got.forEach((triangle, i) =>
    assertClose(triangle.flat(), wanted[i], 1e-5, `shell triangle ${i}`)
  );
});

Deno.test("fins stand on exactly the silhouette's edges, across seams and on open edges", async () => {
  const name = (...points) => points.map((p) => p.map((x) => Math.round(x * 1e3))).join(" to ");
  for (const [shape, yaw] of [["ball", 93], ["knot", 12], ["cube", 28], ["triangle", 5]]) {
    const shot = await shoot({ params: { shape, shells: 1, furLength: 0.2 }, orbit: { yaw } });
    // Found with no adjacency: the border of the set of triangles that face the eye.
    const edges = cornersOf(shape)
      .filter((corners) => dot(areaVector(corners), minus(shot.camera.eyeWorld, corners[0])) > 0)
      .flatMap(([a, b, c]) => [[a, b], [b, c], [c, a]]);
    const names = new Set(edges.map(([a, b]) => name(a, b)));
    const border = edges.filter(([a, b]) => !names.has(name(b, a))).map(([a, b]) => name(a, b));

    const vertices = await shot.emitted("fins.wgsl");
    const fins = primitivesOf(vertices, 8 * 3);
    assert.ok(border.length >= 3);
    assert.deepEqual(fins.map(([a, b]) => name(a.rootWorld, b.rootWorld)), border, shape);
    for (const { positionWorld, rootWorld, normalWorld, height: [height] } of vertices) {
      assertClose(minus(positionWorld, rootWorld), scaled(normalWorld, 0.2 * height), 1e-5, "fin");
    }
  }
});

Deno.test("hair thins from solid skin to nothing, and fins fill out the fringe", async () => {
  /** Of 300 points on a circle about the ball, square on to the eye, the share that is not backdrop. */
  function covered(shot, radius) {
    const angles = Array.from({ length: 300 }, (_, i) => i * 2 * Math.PI / 300);
    const colors = angles.map((a) => shot.colorOf([radius * Math.cos(a), radius * Math.sin(a), 0]));
    return colors.filter(([red]) => red > 60).length / colors.length;
  }
  const ball = (changes) =>
    open({
      params: { shape: "ball", furLength: 0.2, breeze: 0, shells: 4, ...changes },
      orbit: { yaw: 0, pitch: 0, distance: 5 },
    });
  const [furry, finless, bald] = [
    await ball({}),
    await ball({ fins: "off" }),
    await ball({ fins: "off", shells: 1 }),
  ];
  assert.deepEqual([covered(furry, 0.5), covered(furry, 1.3), covered(bald, 1.1)], [1, 0, 0]);
  const rim = covered(furry, 1.18);
  assert.ok(rim > 0.02 && rim < 0.95, "single hairs, not a solid rim");
  assert.ok(covered(furry, 1.15) > covered(finless, 1.15) + 0.1);
});

Deno.test("the highest steps and the longest fur stay in the picture", async () => {
  const inView = ([x, y, , w]) => Math.max(Math.abs(x), Math.abs(y)) < w;
  for (const shape of params.shape.options) {
    const steps = await shoot({ params: { effect: "split", shape, lift: params.lift.max } });
    const corners = await emitted(steps, "split.wgsl", "clip");
    assert.ok(corners.flat().every(inView), `the steps of the ${shape}`);

    const fur = await shoot({ params: { shape, shells: 1, furLength: params.furLength.max } });
    const tips = (await emitted(fur, "fins.wgsl", "positionWorld")).flat();
    assert.ok(tips.length > 0 && tips.every((tip) => inView(toClip(fur.camera, tip))), shape);
  }
});

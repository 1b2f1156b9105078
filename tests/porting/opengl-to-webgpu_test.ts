// Each GLSL listing runs on Mesa and its WGSL on WebGPU. They must agree, and a careless port not.
import { deepEqual, equal, fail, notDeepEqual, ok } from "node:assert/strict";
import { mat4 } from "gl-matrix";
import { GeometryStage } from "../../shared/geometry/mod.ts";
import { readTexture } from "../../shared/gpu/readback.ts";
import { assertClose } from "../../shared/testing/assert.ts";
import { testDevice } from "../../shared/testing/gpu.ts";
import { sketchOfListing } from "../../site/build/blocks/run-hlsl.ts";
import { drawEyes } from "../../site/pages/porting/opengl/eyes.ts";
import { unlessLacking } from "../commands/needs.ts";
import {
  capture,
  createGlBuffer,
  createOne,
  GL,
  openContext,
  OpenGlUnavailable,
  useProgram,
} from "../opengl/mod.ts";
import { submit } from "../passes.ts";
import {
  captureFloats,
  createTexture,
  drawOnMesa,
  drawOnWebGpu,
  SIDE,
  turnOver,
  upload,
  useVertices,
} from "./both-apis.ts";
import { numberOf, numbersIn, read, table } from "./page.ts";
import { evaluate, OFFSETS } from "./probes.ts";

const page = read("opengl-to-webgpu.md");
/** `useProgram` adds the version. */
const listing = (name) => read(`porting/opengl/${name}`).replace("#version 450\n", "");

// Another driver is free to order a strip's corners differently.
const openMesa = () => openContext((renderer) => renderer.startsWith("llvmpipe"));
let lack;
try {
  using _mesa = openMesa();
} catch (error) {
  if (!(error instanceof OpenGlUnavailable)) throw error;
  lack = error.message;
}

function testOnMesa(name, body) {
  Deno.test(unlessLacking(name, lack), async () => {
    if (lack) fail(lack);
    const device = await testDevice();
    using mesa = openMesa();
    await body(mesa.gl, device);
  });
}

const isNear = (a, b, tolerance = 1e-5) =>
  a.length === b.length && a.every((value, i) => Math.abs(value - b[i]) <= tolerance);
const inputOf = (device, vertices) => (
  { buffer: upload(device, vertices.flat()), count: vertices.length }
);

async function emitted(stage, input, target = stage.createTarget(256), append = false) {
  submit(stage.device, (encoder) => stage.run(encoder, { input, target, append }));
  const [counters, vertices] = await Promise.all([target.readCounters(), target.readVertices()]);
  return { ...counters, stored: vertices.flat() };
}

const TRIANGLES = { inputTopology: "triangle-list", outputTopology: "triangle-strip" };
const PASS_ON = "layout(location = 0) in vec4 clip; void main() { gl_Position = clip; }";
const WHITE = {
  glsl: "out vec4 color; void main() { color = vec4(1); }",
  wgsl: "@fragment fn paint() -> @location(0) vec4f { return vec4f(1); }",
};
/** Counter-clockwise and lopsided, with no pixel's centre on an edge. */
const WEDGE = [[-0.71, -0.83], [0.67, -0.59], [-0.23, 0.91]];
const SCREEN = [[-1, -1], [3, -1], [-1, 3]];

testOnMesa("the pines are the same vertices, with the options in the table", async (gl, device) => {
  const geometry = listing("pines.geom.glsl");
  const vertices = Array.from(
    { length: 9 },
    (_, i) => [1, 2, 3, 4, 5, 6].map((k) => Math.sin(k * i)),
  );
  useProgram(gl, {
    vertex: `layout(location = 0) in vec3 p; layout(location = 1) in vec3 n; out vec3 normal;
      void main() { gl_Position = vec4(p, 1); normal = n; }`,
    geometry,
    captured: ["gl_Position", "color"],
  });
  useVertices(gl, createGlBuffer(gl, new Float32Array(vertices.flat())), [3, 3]);
  const mesa = captureFloats(gl, GL.TRIANGLES, 81 * 7, () => gl.drawArrays(GL.TRIANGLES, 0, 9));
  const withoutW = mesa.stored.filter((_, i) => i % 7 !== 3);

  const rows = table(page, "Option of GeometryStage").map(([, option]) => option.split(": "));
  const options = Object.fromEntries(rows.map(([name, value]) => [name, JSON.parse(value)]));
  const code = listing("pines.geom.wgsl");
  const sketch = sketchOfListing("site/pages/porting/opengl/pines.geom.wgsl");
  deepEqual({ ...sketch, ...options, code }, sketch, "The playground's link runs the same.");
  equal(sketch.hlsl, undefined);
  const run = (code) =>
    emitted(new GeometryStage(device, { code, ...options }), inputOf(device, vertices));
  const ours = await run(code);
  deepEqual([ours.primitivesGenerated, mesa.primitivesGenerated], [27, 27]);
  assertClose(ours.stored, withoutW, 1e-5, "vertices");
  ok(!isNear((await run(code.replace("restart_strip();", ""))).stored, withoutW));
});

testOnMesa("each eye's layer has the same pixels, in the other row order", async (gl, device) => {
  const vertices = WEDGE.map((corner) => [...corner, 0.5, 1]);
  const program = { vertex: PASS_ON, geometry: listing("eyes.geom.glsl"), fragment: WHITE.glsl };
  const { color } = drawOnMesa(gl, program, { vertices }, 2);
  const mesa = [color.slice(0, color.length / 2), color.slice(color.length / 2)];

  const draw = (code) => {
    const stage = new GeometryStage(device, { code, ...TRIANGLES, maxVertices: 3, instances: 2 });
    const texture = createTexture(device, "rgba8unorm", 2);
    const module = device.createShaderModule({ code: WHITE.wgsl });
    const fragment = { module, targets: [{ format: texture.format }] };
    drawEyes(stage, inputOf(device, vertices), fragment, texture);
    const layers = [0, 1].map(async (layer) =>
      (await readTexture(device, texture, { layer })).data
    );
    return Promise.all(layers);
  };
  const code = listing("eyes.wgsl");
  const ours = await draw(code);
  deepEqual(ours.map(turnOver), mesa.map((layer) => [...layer]));
  notDeepEqual(ours, mesa);
  notDeepEqual(ours[0], ours[1]);
  notDeepEqual(await draw(code.replace("(clip, eye)", "(clip, 0)")), ours);
});

testOnMesa("sparks are fed back, appended, counted and dropped alike", async (gl, device) => {
  // Two that split, one that reaches the ground and one that flies on.
  const sparks = [[0, 2, 0, 1, 1, 0, 1], [1, 0, 2, 0, -1, 0, 0], [2, 3, 1, 0, 2, 1, 0.75], [
    3,
    1,
    0,
    2,
    0,
    0,
    1,
  ]];
  const [bytes] = numbersIn(page, "a spark is the same # bytes");
  const floats = bytes / 4;
  useProgram(gl, {
    vertex: `layout(location = 0) in vec3 p; layout(location = 1) in vec3 speed;
      layout(location = 2) in float a;
      out Old { vec3 position, velocity; float age; };
      void main() { position = p; velocity = speed; age = a; }`,
    geometry: listing("sparks.geom.glsl"),
  });
  const [first, fed] = [createOne(gl.createTransformFeedbacks), createGlBuffer(gl, 64 * bytes)];
  useVertices(gl, createGlBuffer(gl, new Float32Array(sparks.flat())), [3, 3, 1]);
  gl.bindTransformFeedback(GL.TRANSFORM_FEEDBACK, first);
  capture(gl, GL.POINTS, fed, () => gl.drawArrays(GL.POINTS, 0, sparks.length));
  gl.bindTransformFeedback(GL.TRANSFORM_FEEDBACK, 0);
  useVertices(gl, fed, [3, 3, 1]);
  const onMesa = (capacity, draws) => {
    const result = captureFloats(gl, GL.POINTS, capacity * floats, () => {
      for (let i = 0; i < draws; i++) gl.drawTransformFeedback(GL.POINTS, first);
    });
    return { ...result, stored: result.stored.slice(0, result.primitivesWritten * floats) };
  };

  const points = { inputTopology: "point-list", outputTopology: "point-list", maxVertices: 2 };
  const stage = new GeometryStage(device, { code: listing("sparks.wgsl"), ...points });
  const [before, after] = [64, 9].map((capacity) => stage.createTarget(capacity));
  await emitted(stage, inputOf(device, sparks), before);
  const once = await emitted(stage, before, after);
  deepEqual(once, onMesa(9, 1));
  const twice = await emitted(stage, before, after, true);
  deepEqual(twice, onMesa(9, 2));
  deepEqual([once, twice].map((c) => [c.primitivesGenerated, c.primitivesWritten]), [[6, 6], [
    12,
    9,
  ]]);
  notDeepEqual(await emitted(stage, before, after), twice, "A run with no append starts again.");
});

testOnMesa("either cure stores OpenGL's depths; none, or both, does not", async (gl) => {
  const [nearPlane, farPlane, whole, hundredths] = numbersIn(
    page,
    "near plane at # and the far plane at #, only things closer than #.# vanish",
  );
  const limit = whole + hundredths / 100;
  const ported = listing("project.wgsl") + WHITE.wgsl;
  const unported = ported.replace("clip.z = (clip.z + clip.w) / 2;", "");
  const program = { vertex: listing("project.vert.glsl"), fragment: WHITE.glsl };
  for (const distance of [limit - 0.01, limit + 0.01, 30]) {
    const vertices = SCREEN.map(([x, y]) => [x * distance, y * distance, -distance]);
    const [old, zeroToOne] = [mat4.perspective, mat4.perspectiveZO].map((project) => (
      { vertices, uniform: project(mat4.create(), 1, 1, nearPlane, farPlane) }
    ));
    const { depth } = drawOnMesa(gl, program, old);
    const ports = [[ported, old], [unported, zeroToOne], [unported, old], [ported, zeroToOne]];
    const drawn = await Promise.all(ports.map(([code, scene]) => drawOnWebGpu(code, scene)));
    deepEqual(drawn.map((ours) => isNear(ours.depth, depth)), [true, true, false, false]);
    deepEqual(drawn.map(({ color }) => color[0] > 0), [true, true, distance > limit, true]);
  }
});

/** The full-screen listings, each with a fragment shader that gives this colour. */
function screenPass(glsl, wgsl) {
  return [
    {
      vertex: listing("screen.vert.glsl"),
      fragment: `layout(binding = 0) uniform sampler2DArray t; in vec2 uv; out vec4 color;
      void main() { color = ${glsl}; }`,
    },
    `${listing("screen.wgsl")}
    @group(0) @binding(0) var t: texture_2d<f32>;
    @group(0) @binding(1) var s: sampler;
    @fragment fn paint(in: VertexOut) -> @location(0) vec4f {
      let position = in.clip;
      let uv = in.uv;
      return ${wgsl};
    }`,
  ];
}
const unflipped = (code) => code.replace("vec2f(0.5, -0.5)", "0.5");

testOnMesa("a drawn texture needs v turned over, and an uploaded one does not", async (gl) => {
  const [solid, solidCode] = screenPass("vec4(1)", "vec4f(1)");
  const [copy, copyCode] = screenPass("texture(t, vec3(uv, 0))", "textureSample(t, s, uv)");
  const show = async (code, image) =>
    turnOver((await drawOnWebGpu(code, { vertices: SCREEN, image })).color);
  const onMesa = drawOnMesa(gl, solid, { vertices: WEDGE }).color;
  const onWebGpu = (await drawOnWebGpu(solidCode, { vertices: WEDGE })).color;
  const expected = [...drawOnMesa(gl, copy, { vertices: SCREEN, image: onMesa }).color];

  deepEqual(await show(copyCode, onWebGpu), expected);
  notDeepEqual(await show(unflipped(copyCode), onWebGpu), expected);
  deepEqual(await show(unflipped(copyCode), onMesa), expected, "The same bytes, uploaded.");
});

testOnMesa("what counts rows ports as the table says, and not word for word", async (gl) => {
  const careless = { "gl_FragCoord.y": "position.y", "dFdy(x)": "dpdy(x)" };
  const rows = new Map(table(page, "In OpenGL"));
  for (const [glsl, wordForWord] of Object.entries(careless)) {
    const fill = (text) => `0.5 + (${text.replace("height", SIDE).replace("(x)", "(uv.y)")}) / 2`;
    const scale = glsl.startsWith("gl_") ? ` / ${SIDE}` : "";
    const agrees = async (wgsl) => {
      const [program, code] = screenPass(
        `vec4(${fill(glsl)}${scale})`,
        `vec4f(${fill(wgsl)}${scale})`,
      );
      const { color } = await drawOnWebGpu(unflipped(code), { vertices: SCREEN });
      return isNear(turnOver(color), drawOnMesa(gl, program, { vertices: SCREEN }).color, 1);
    };
    deepEqual([await agrees(rows.get(glsl).split(",")[0]), await agrees(wordForWord)], [
      true,
      false,
    ]);
  }
});

testOnMesa("winding is unchanged, until y is negated to keep OpenGL's rows", async (gl) => {
  const [program, code] = screenPass("vec4(1)", "vec4f(1)");
  const mirrored = code.replace("vec4f(corner, 0, 1)", "vec4f(corner.x, -corner.y, 0, 1)");
  for (const vertices of [WEDGE, WEDGE.toReversed()]) {
    const scene = { vertices, cull: true };
    const { color } = drawOnMesa(gl, program, scene);
    equal(color.includes(255), vertices === WEDGE);
    deepEqual(turnOver((await drawOnWebGpu(code, scene)).color), [...color]);
    deepEqual((await drawOnWebGpu(mirrored, scene, "cw")).color, color);
    notDeepEqual((await drawOnWebGpu(mirrored, scene, "ccw")).color, color);
  }
});

testOnMesa("a strip has the corners and flat values in the table", async (gl, device) => {
  const columns = [1, 2, 3, 4].map((i) =>
    table(page, "Triangle").flatMap((row) => row[i].split(", ").map(Number))
  );
  const program = {
    vertex: PASS_ON,
    geometry:
      `layout(triangles) in; layout(triangle_strip, max_vertices = 5) out; flat out float id;
      void main() {
        for (int i = 0; i < 5; i++) {
          gl_Position = vec4(0.5 * i - 1, i % 2 * 2 - 1, 0, 1); id = i; EmitVertex();
        }
      }`,
    fragment: "flat in float id; out vec4 color; void main() { color = vec4(id / 255, 0, 0, 1); }",
    captured: ["id"],
  };
  /** The reds of what is drawn along a middle row. */
  const flatValues = (color) => {
    const row = Array.from({ length: SIDE }, (_, x) => 4 * (SIDE * SIDE / 2 + x));
    return [...new Set(row.filter((at) => color[at + 3]).map((at) => color[at]))];
  };
  const onMesa = () =>
    [
      flatValues(drawOnMesa(gl, program, { vertices: WEDGE }).color),
      captureFloats(gl, GL.TRIANGLES, 9, () => gl.drawArrays(GL.TRIANGLES, 0, 3)).stored,
    ].reverse();
  deepEqual(onMesa(), columns.slice(0, 2));
  gl.provokingVertex(GL.FIRST_VERTEX_CONVENTION);
  deepEqual(onMesa(), columns.slice(2));

  const code = `struct VertexIn { at: vec2f }  struct VertexOut { at: vec2f, id: f32 }
    fn geometry(v: array<VertexIn, 3>) {
      for (var i = 0f; i < 5; i += 1) { emit(VertexOut(vec2f(0.5 * i - 1, i % 2 * 2 - 1), i)); }
    }`;
  const stage = new GeometryStage(device, { code, ...TRIANGLES, maxVertices: 5 });
  const { stored } = await emitted(stage, inputOf(device, WEDGE));
  const vertices = stage.outputFormat.unpack(new Float32Array(stored).buffer);
  const paint = `
    struct Out { @builtin(position) clip: vec4f, @location(0) @interpolate(flat) id: f32 }
    @vertex fn main(@location(0) v: vec3f) -> Out { return Out(vec4f(v.xy, 0, 1), v.z); }
    @fragment fn paint(in: Out) -> @location(0) vec4f { return vec4f(in.id / 255, 0, 0, 1); }`;
  const { color } = await drawOnWebGpu(paint, { vertices });
  deepEqual([vertices.map(([, , id]) => id), flatValues(color)], columns.slice(2));
});

/** Works out scalar GLSL expressions, with `floats` in the uniform buffer at binding 0. */
function evaluateOnMesa(gl, expressions, declarations, floats) {
  const { length } = expressions;
  useProgram(gl, {
    vertex: `${declarations} out float results[${length}];
      void main() { results = float[](${expressions}); }`,
    captured: ["results"],
  });
  useVertices(gl, 0, []);
  gl.bindBufferBase(GL.UNIFORM_BUFFER, 0, createGlBuffer(gl, new Float32Array(floats)));
  return captureFloats(gl, GL.POINTS, length, () => gl.drawArrays(GL.POINTS, 0, 1)).stored;
}

testOnMesa("the functions give the results in the table", async (gl) => {
  const [glsl, wgsl, results] = [0, 1, 2].map((i) => table(page, "Result").map((row) => row[i]));
  const [whole, tenths, y] = numbersIn(page, "With `x` at −#.# and `y` at #");
  const x = -(whole + tenths / 10);
  const block = "layout(std140, binding = 0) uniform Given { float x, y; };";
  assertClose(evaluateOnMesa(gl, glsl, block, [x, y, 0, 0]), results.map(numberOf), 1e-3, "GLSL");
  const declarations = `var<private> x = ${x}f; var<private> y = ${y}f;`;
  assertClose(await evaluate(wgsl, { declarations }), results.map(numberOf), 1e-3, "WGSL");
});

testOnMesa("the padded struct reads std140's bytes, and a plain one does not", async (gl) => {
  const [fields, std140, plain] = [0, 1, 2].map((i) => table(page, "Field").map((row) => row[i]));
  deepEqual(evaluateOnMesa(gl, fields, listing("blur.glsl"), OFFSETS), std140.map(Number));
  const offsets = (declarations, names) =>
    evaluate(names.map((name) => `data[0].${name}`), {
      declarations,
      type: "Blur",
      floats: OFFSETS,
    });
  const padded = listing("blur.wgsl");
  const withX = fields.map((name) => name.replace(/^weights.*/, "$&.x"));
  deepEqual(await offsets(padded, withX), std140.map(Number));
  const unpadded = padded.replace("mat2x4f", "mat2x2f").replace("<vec4f", "<f32");
  deepEqual(await offsets(unpadded, fields), plain.map(Number));
});

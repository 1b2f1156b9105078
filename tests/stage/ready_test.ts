// What a stage builds, when, and on which devices.
import { deepStrictEqual, ok, rejects, strictEqual, throws } from "node:assert";
import { openDenoGpu } from "../../shared/course/machine/adapter.ts";
import {
  AS_GPU,
  COPY,
  device,
  disguised,
  makeStage,
  pointShader,
  range,
  storage,
  submit,
  values,
  words,
  WRITES,
} from "./harness.ts";

function layoutOf(count, visibility, type) {
  const entries = range(count).map((binding) => ({ binding, visibility, buffer: { type } }));
  return device.createBindGroupLayout({ entries });
}

Deno.test("ready rejects for an override with no value, and later runs throw", async () => {
  const stage = makeStage(pointShader("emit(VertexOut(k));", "override k: u32;"));
  const message = /a\.wgsl:6:10: .*override k needs a default, or a value in constants/;
  await rejects(stage.ready, message);
  const run = { input: words([1]), target: stage.createTarget(1) };
  throws(() => stage.run(device.createCommandEncoder(), run), message);
});

Deno.test("ready rejects for a layout that the shader cannot use", async () => {
  const code = pointShader("emit(VertexOut(k));", "@group(0) @binding(0) var<storage> k: u32;");
  const { COMPUTE, VERTEX } = GPUShaderStage;
  const tooMany = device.limits.maxStorageBuffersPerShaderStage - 3;
  for (
    const [layout, cause] of [
      [layoutOf(1, VERTEX, "read-only-storage"), /cannot run on this device: .*visib/i],
      [layoutOf(tooMany, COMPUTE, "read-only-storage"), /cannot run on this device: .*storage/i],
      [layoutOf(1, COMPUTE, "uniform"), /cannot run on this device: .*binding/i],
    ]
  ) await rejects(makeStage(code, { layout }).ready, cause);
  await makeStage(code, { layout: layoutOf(tooMany - 1, COMPUTE, "read-only-storage") }).ready;
});

Deno.test("a device that goes while a stage is built is not blamed on the shader", async () => {
  const { device } = await openDenoGpu();
  const stage = makeStage(COPY, { maxVertices: 1 }, device);
  device.destroy();
  strictEqual(await stage.ready, undefined);
});

Deno.test("every pipeline is made asynchronously, before ready", async () => {
  const { device, calls } = disguised();
  const stage = makeStage(COPY, { maxVertices: 1 }, device);
  await stage.ready;
  const pipelines = () => calls.filter(({ name }) => name.includes("ComputePipeline"));
  const built = pipelines();
  deepStrictEqual([...new Set(built.map(({ name }) => name))], ["createComputePipelineAsync"]);

  const [middle, target] = [stage.createTarget(2), stage.createTarget(2)];
  const indices = { buffer: storage(new Uint16Array([1, 0])), format: "uint16" };
  const input = { ...words([7, 0, 8, 0]), count: 2, stride: 8, indices };
  await submit(stage, { input, target: middle }, { input: middle, target });
  deepStrictEqual(await target.readVertices(), [[8], [7]]);
  strictEqual(pipelines().length, built.length);
});

Deno.test("a second stage compiles only the kernels that run its shader", async () => {
  const { device, calls } = disguised();
  const first = makeStage(COPY, { maxVertices: 1 }, device);
  await first.ready;
  first.destroy();
  calls.length = 0;

  const stage = makeStage(COPY, { maxVertices: 2 }, device);
  const target = stage.createTarget(20_000);
  const numbers = range(20_000);
  const indices = { buffer: storage(Uint32Array.from(numbers).reverse()), format: "uint32" };
  await submit(stage, { input: { ...words(numbers), indices }, target });
  deepStrictEqual(await values(target), numbers.toReversed());
  const compiled = calls.flatMap(({ compute }) => compute?.entryPoint ?? []);
  deepStrictEqual(compiled.sort(), ["gs_count", "gs_emit"]);
});

const { ignore } = WRITES.find(({ tiled }) => tiled);

Deno.test("on a GPU only a large target has the tile compiled", { ignore }, async () => {
  const { device, calls } = disguised(AS_GPU);
  const hasTile = () => calls.some(({ code }) => code?.includes("var<workgroup> gs_tile"));
  const stage = makeStage(COPY, { maxVertices: 1 }, device);
  for (const [count, tiled] of [[1000, false], [70_000, true]]) {
    const target = stage.createTarget(count);
    await submit(stage, { input: words(range(count)), target });
    deepStrictEqual(await values(target), range(count));
    strictEqual(hasTile(), tiled);
  }
});

for (const { name, tiled, ignore } of WRITES) {
  Deno.test(`${name}: 128 threads a workgroup are enough`, { ignore }, async () => {
    const limits = { maxComputeInvocationsPerWorkgroup: 128, maxComputeWorkgroupSizeX: 128 };
    for (const limit in device.limits) limits[limit] ??= device.limits[limit];
    const { device: narrow, calls } = disguised({ limits });
    const stage = makeStage(COPY, { maxVertices: 1, tiled }, narrow);
    const numbers = range(20_000);
    const indices = { buffer: storage(Uint32Array.from(numbers).reverse()), format: "uint32" };
    const [middle, target] = [stage.createTarget(20_000), stage.createTarget(20_000)];
    const input = { ...words(numbers), indices };
    await submit(stage, { input, target: middle }, { input: middle, target });
    deepStrictEqual(await values(target), numbers.toReversed());

    // Deno has no compatibility mode, so the sizes are read from the code.
    const sizes = calls.flatMap(({ code = "" }) =>
      [...code.matchAll(/@workgroup_size\((\w+)\)/g)].map(([, size]) =>
        Number(code.match(`const ${size} = (\\d+)`)?.[1] ?? size)
      )
    );
    ok(sizes.length > 0);
    strictEqual(Math.max(...sizes), 128);
  });
}

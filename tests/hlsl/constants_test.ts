// Constant buffers. The recorded cases prove the offsets; this proves that the WGSL reads them.
import { deepEqual, doesNotMatch, match, throws } from "node:assert/strict";
import { packConstants } from "../../shared/hlsl/mod.ts";
import { testDevice } from "../../shared/testing/gpu.ts";
import { LONG } from "../../shared/testing/long.ts";
import { groupOf, portOf, runPort } from "./use-port.ts";

function portReading(declarations, value) {
  return portOf(`${declarations}
    struct V { float4 x : X; };
    [maxvertexcount(1)] void GS(point V v[1], inout PointStream<V> s) { V o; o.x = ${value}; s.Append(o); }`);
}

Deno.test("packConstants keeps initialisers, and refuses a wrong value by name", () => {
  const [buffer] = portReading(
    "struct L { float2 p; uint n; }; float gain = 2; float2x2 m; L lamps[2]; bool on = true;",
    "gain",
  ).constantBuffers;
  const bytes = packConstants(buffer, { m: new Float32Array([1, 2, 3, 4]), on: undefined });
  deepEqual([...new Float32Array(bytes, 0, 10)], [2, 0, 0, 0, 1, 3, 0, 0, 2, 4]);
  deepEqual([...new Uint32Array(bytes, 76)], [1]);
  for (
    const [values, message] of [
      [{ gian: 1 }, /no constant gian\. It has gain, m/],
      [{ m: [1, 2, 3] }, /m \(float2x2\) needs 4 numbers, but has 3/],
      [{ lamps: [{}] }, /lamps \(L\[2\]\) needs 2 objects/],
      [{ lamps: [{}, { q: 1 }] }, /lamps\[1\] has no constant q/],
      [{ lamps: [{ n: -1 }, {}] }, /lamps\[0\]\.n has -1, which is no uint/],
      [{ gain: "1" }, /gain has "1"/],
    ]
  ) throws(() => packConstants(buffer, values), { message });
});

Deno.test("a buffer that WGSL can lay out keeps the author's types", () => {
  const { code } = portReading(
    `struct Light { float3 colour; float range; };
    cbuffer Frame { float4x4 world; float time; float4 tint; Light lights[2]; }`,
    "mul(float4(lights[1].colour, time), world)",
  );
  match(code, /lights: array<Light, 2>,/);
  match(code, /\) \* Frame\.world/);
  doesNotMatch(code, /array<vec4|fn read/);
});

Deno.test("an index past the end of the buffer reads zeros", async () => {
  const port = portReading(
    "struct L { float4 tint; }; cbuffer C { float4x4 bones[2]; L lamps[2]; float gains[2]; }",
    "float4(mul(float4(1, 0, 0, 0), bones[v[0].x.x]).x, lamps[v[0].x.x].tint.x, gains[v[0].x.x], 1)",
  );
  match(port.code, /lamps: array<L, 2>,/);
  const C = {
    bones: Array(32).fill(2),
    lamps: Array(2).fill({ tint: [3, 3, 3, 3] }),
    gains: [4, 5],
  };
  const points = [1, 4, -100].map((index) => [index, 0, 0, 0]);
  const target = await runPort(port, points, groupOf(await testDevice(), port, { C }));
  deepEqual(await target.readVertices(), [[2, 3, 5, 1], [0, 0, 0, 1], [0, 0, 0, 1]]);
});

Deno.test("a struct of small members starts a register, in both compilers", async () => {
  const port = portReading(
    "struct S { float a; }; cbuffer C { float lead; S one; S two[2]; }",
    "float4(lead, one.a, two[0].a, two[1].a)",
  );
  const C = { lead: 1, one: { a: 2 }, two: [{ a: 3 }, { a: 4 }] };
  const target = await runPort(port, [[0, 0, 0, 0]], groupOf(await testDevice(), port, { C }));
  deepEqual(await target.readVertices(), [[1, 2, 3, 4]]);
});

Deno.test("a buffer that Direct3D cannot lay out is refused", () => {
  for (
    const [members, reason] of [
      ["float4 a : packoffset(c0); float b : packoffset(c0.y);", /b makes it overlap a/],
      ["float a : packoffset(c0); float b;", /b needs a packoffset/],
      ["float3 a : packoffset(c0.z);", /a does not fit/],
      ["float a; float4 b[4096];", /64 KiB/],
    ]
  ) throws(() => portReading(`cbuffer C { ${members} }`, "a.x"), { reason });
});

Deno.test("a global that cannot be placed is refused", () => {
  for (
    const [globals, reason] of [
      ["float a : register(c1); float b : register(c1);", /b makes it overlap a/],
      ["float a : register(vs, c1);", /register\(vs, c1\) cannot be ported/],
      ["float a : register(C4);", /register\(C4\) cannot be ported/],
      ["float a : packoffset(c1);", /needs a cbuffer/],
    ]
  ) throws(() => portReading(globals, "a.x"), { reason });
});

/** A cbuffer of random types, its values, and expressions that read each number in some way. */
function randomBuffer(seed) {
  const below = (n) => (seed = seed * 48271 % 2147483647) % n;
  const structs = [];
  let count = 0;
  const randomMember = (depth) => {
    const member = { name: `m${count++}`, length: below(3) ? 0 : 1 + below(2) };
    if (depth && !below(4)) {
      const members = Array.from({ length: 1 + below(3) }, () => randomMember(depth - 1));
      const type = `S${count++}`;
      structs.push(`struct ${type} { ${members.map(declare).join(" ")} };`);
      return { ...member, type, members };
    }
    const scalar = ["float", "float", "float", "int", "uint", "bool"][below(6)];
    const [rows, columns] = [below(3) ? 0 : 1 + below(4), 1 + below(4)];
    const order = rows && below(2) ? "row_major " : "";
    const type = rows ? `${scalar}${rows}x${columns}` : scalar + (columns > 1 ? columns : "");
    return { ...member, type, order, scalar, rows, columns };
  };
  const declare = ({ order = "", type, name, length }) =>
    `${order}${type} ${name}${length ? `[${length}]` : ""};`;
  const index = (i) => below(2) ? `[${i}]` : `[zero + ${i}]`;

  const [statements, expected] = [[], []];
  const copied = (member, path) => {
    if (below(3)) return path;
    const name = `copy${count++}`;
    statements.push(declare({ ...member, name, order: "" }).replace(";", ` = ${path};`));
    return name;
  };
  const visit = (member, path) => {
    path = copied(member, path);
    const { length, members, scalar, rows, columns } = member;
    if (length) {
      return Array.from({ length }, (_, i) => visit({ ...member, length: 0 }, path + index(i)))
        .flat();
    }
    if (members) return valuesOf(members, `${path}.`);
    return Array.from({ length: (rows || 1) * columns }, (_, i) => {
      const row = rows ? index(Math.floor(i / columns)) : "";
      statements.push(`o.x = ${path}${row}${columns > 1 ? index(i % columns) : ""}; s.Append(o);`);
      const value = { bool: below(2), int: -count++, uint: count++, float: count++ + 0.5 }[scalar];
      expected.push([value]);
      return value;
    });
  };
  const valuesOf = (members, prefix) =>
    Object.fromEntries(members.map((member) => [member.name, visit(member, prefix + member.name)]));

  const members = Array.from({ length: 8 }, () => randomMember(2));
  const values = valuesOf(members, "");
  const code = `${structs.join("\n")}
    cbuffer C { ${members.map(declare).join("\n")} }
    struct V { float x : X; };
    [maxvertexcount(${expected.length})] void GS(point V v[1], inout PointStream<V> s) {
      int zero = v[0].x; V o;
      ${statements.join("\n")}
    }`;
  return { code, values, expected };
}

Deno.test("every number of a random buffer is read from where it was packed", async () => {
  const device = await testDevice();
  for (let seed = 1; seed <= (LONG ? 20 : 1); seed++) {
    const { code, values, expected } = randomBuffer(seed * 7919);
    const port = portOf(code);
    const target = await runPort(port, [[0]], groupOf(device, port, { C: values }));
    deepEqual(await target.readVertices(), expected, `seed ${seed}\n${code}\n${port.code}`);
  }
});

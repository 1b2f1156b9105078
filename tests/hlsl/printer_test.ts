// The WGSL that the printer writes: how it reads, and that what it lowers keeps its meaning.
import { deepEqual, equal, match, ok, throws } from "node:assert/strict";
import { translate } from "../../shared/hlsl/mod.ts";
import { runOnPoint } from "./run-shader.ts";

function shader(body, declarations = "") {
  return `struct In { int4 n : N; };
struct Out { int4 n : N; };
${declarations}
[maxvertexcount(64)]
void GS(point In v[1], inout PointStream<Out> s) {
  Out o;
${body}
}`;
}

function port(body, declarations) {
  return translate({ file: "test.hlsl", code: shader(body, declarations) });
}

/** The lines that `body` became, without the notes. */
function linesOf(body, declarations) {
  const { code } = port(body, declarations);
  return code.split("  var o: Out;\n")[1].split(/^}/m)[0].split("\n").map((line) => line.trim())
    .filter((line) => line && !/^\/\/ (Port:|See )/.test(line));
}

const SPELLINGS = {
  "float x = .5f + 2 * (1. + 3e2);": ["let x = 0.5 + 2.0 * (1.0 + 3e2);"],
  "int a = v[0].n.x; a = (a + (a * 2)) & 255 | a << 1; a = (uint)a & 0xFF;": [
    "var a = v[0].n.x;",
    "a = ((a + a * 2) & 255) | (a << 1u);",
    "a = i32(u32(a) & 0xFFu);",
  ],
  "float4 c = 0; c.rgb = c.bgr * 2; c.xz += 1;": [
    "var c = vec4f(0.0);",
    "c = vec4f(c.bgr * 2.0, c.a);",
    "c.x += 1.0;",
    "c.z += 1.0;",
  ],
  "int n = 0; o.n[n++] = !v[0].n.x;": ["var n = 0;", "o.n[n] = i32(v[0].n.x == 0);", "n++;"],
  "float2 p; sincos(v[0].n.x, p.y, p.x);": [
    "var p: vec2f;",
    "let angle = f32(v[0].n.x);",
    "p.y = sin(angle);",
    "p.x = cos(angle);",
  ],
  "float x = v[0].n.x; o.n.x = pow(x, 0.8) + pow(x, 2);": [
    "let x = f32(v[0].n.x);",
    "o.n.x = to_i32(pow_float(x, 0.8) + pow_whole_float(x, 2.0));",
  ],
  "int n = 0; int before = n++;": ["var n = 0;", "let before = n;", "n++;"],
  "for (int i = 0, j = 4; i < j; i++, j--) s.Append(o);": [
    "var i = 0;",
    "var j = 4;",
    "while (i < j) {",
    "emit(o);",
    "i++;",
    "j--;",
    "}",
  ],
  "if (v[0].n.x > 0) {\n  return;\n  // Last.\n}": [
    "if (v[0].n.x > 0) {",
    "return;",
    "// Last.",
    "}",
  ],
  "// Above.\nfloat step = 1, type = 2; // After.": [
    "// Above.",
    "let step = 1.0;",
    "let type_ = 2.0; // After.",
  ],
};

Deno.test("the port is spelt as a person would spell it", () => {
  for (const [hlsl, wgsl] of Object.entries(SPELLINGS)) deepEqual(linesOf(hlsl), wgsl);
});

Deno.test("a note is given once, and links the guide", () => {
  const { code } = port("o.n.xy = 1; o.n.yz = 2; int from = 3;");
  equal(code.match(/not a swizzle\.\n *\/\/ See \S+hlsl-to-wgsl\.md#/g).length, 1);
  match(code, /Renamed, .*: from\./);
});

Deno.test("long lines are broken, and each piece knows its line of HLSL", () => {
  const sum = Array(12).fill("v[0].n.x * v[0].n.y").join(" + ");
  const { code, origins } = port(
    `o.n = int4(${sum}, 1, 2, 3); // ${"word ".repeat(30)}\ns.Append(o);`,
  );
  const lines = code.split("\n");
  deepEqual(lines.filter((line) => line.length > 100), []);
  const pieces = origins.filter((_, i) => lines[i].includes("v[0].n.y"));
  ok(pieces.length > 2);
  ok(pieces.every(({ line }) => line === 7));
  equal(origins[lines.indexOf("  emit(o);")].line, 8);
});

Deno.test("what WGSL cannot say is refused at its line", () => {
  throws(() => port("for (;;) s.Append(o);"), /test\.hlsl:7:.*never ends/);
  throws(() => port("o.n /= 0;"), /test\.hlsl:7:.*by zero/);
});

Deno.test("what FXC works out in a way of its own is refused at its line", () => {
  for (
    const value of ["65536 * 65536", "2147483647 + 1", "-2 - 2147483647", "(1 << 16) * -40000"]
  ) {
    throws(() => port(`o.n = ${value};`), { line: 7, reason: /of literals overflows an int/ });
  }
  deepEqual(linesOf("o.n.x = 65536 * int(65536); o.n.y = 65536u * 65536;"), [
    "o.n.x = 0;",
    "o.n.y = i32(0u);",
  ]);
  const before = "static float1 one; static vector<int, 1> two; static float4x1 column;";
  for (const one of ["one", "two", "float1(2)", "(float1)o.n", "2 * abs(one)", "column[1]"]) {
    for (const product of [`mul(${one}, o.n)`, `mul((float4x4)1, ${one})`]) {
      throws(() => port(`o.n = ${product};`, before), { line: 7, reason: /mul of a float1/ });
    }
  }
});

Deno.test("a power that a technique gives is a constant, and one from a buffer is not", () => {
  const code = shader("o.n.x = pow(v[0].n.x, n);").replace("> s)", "> s, uniform float n)");
  const technique = "technique11 T { pass { SetGeometryShader(CompileShader(gs_5_0, GS(2))); } }";
  match(translate({ file: "test.fx", code: code + technique }).code, /to_i32\(pow_whole_float\(/);
  match(translate({ file: "test.fx", code }).code, /to_i32\(pow_float\(/);
});

const FUNCTIONS = `
static int calls;
static const int2x2 TABLE = { 1, 2, 3, 4 };
static const float2x2 CORNER = (float2x2)float3x3(1, 2, 3, 4, 5, 6, 7, 8, 9);
static const float2x2 NEGATED = -CORNER;
static const float HUGE = 1.0 / 0.0;
static const float2 UNIT = normalize(float2(3, 4));
static const bool2 FLAGS = bool2(1, 0) && true;
static const int PICKED = FLAGS.x ? abs(-7) : 8;
int count() { return ++calls; }
int both(inout int a, inout int b) { a += 1; b += 10; return a + b; }
void bump(inout int a) { a++; both(a, calls); }
float raise(float x, float n) { return pow(x, n); }
int first(int n) { while (true) { if (n++ > 2) return n; } }`;

/** Each starts with `a`, `b`, `c` and `d` at 1 to 4, known only at run time, and sets `r`. */
const MEANINGS = [
  ["r = int4(a, a++, a, ++a);", [1, 1, 2, 3]],
  ["bool t = a > 5 && count() > 0; t = a > 0 || count() > 0; r.x = calls;", [2, 0, 0, 0]],
  ["r.x = a > 0 ? count() : count(); r.y = calls;", [1, 2, 0, 0]],
  ["r = int4(calls, count(), calls, (count(), calls));", [0, 1, 1, 2]],
  ["r[a++] = b++; r.x = a + b;", [5, 2, 0, 0]],
  ["float x = a - 1, y; sincos(x, y, x); r.xy = float2(x, y) + 0.5;", [1, 0, 0, 0]],
  ["r.x = both(a, a); r.y = a;", [13, 11, 0, 0]],
  ["r[a] = 5; both(r[a], a); r.w = a;", [0, 6, 0, 11]],
  ["bump(a); r.xy = int2(a, calls);", [3, 10, 0, 0]],
  ["r = v[0].n; r.wx = r.xw; r.zyx[a] = 9; r.yz <<= 33;", [4, 18, 6, 1]],
  ["r.xz = int2(a, b); r.zx = int2(r.x, r.z); r.wy = c;", [2, 3, 1, 3]],
  ["while (a++ < 3) r.x += a; for (; b < 9; b += c++) { if (b == 5) continue; r.y++; }", [
    5,
    1,
    0,
    0,
  ]],
  ["do { int a = 9; r.x += a; if (b) continue; } while (++a < 3);", [18, 0, 0, 0]],
  ["[unroll(2)] do { r.x++; continue; } while (a++ < 9); r.y = a;", [3, 3, 0, 0]],
  ["[unroll(8)] do r.x++; while (count() < b); r.y = calls;", [2, 2, 0, 0]],
  ["r = float4(3e9, -3e9, 2147483520, -1.9) * a;", [2 ** 31 - 1, -(2 ** 31), 2147483520, -1]],
  ["r = (uint4)(float4(5e9, -3, 4294967040.0, 1.9) * a);", [-1, 0, -256, 1]],
  ["float nan = asfloat(0x7fc00000 + a); r = int4(nan, (uint)nan, 1.#INF, -1.#INF);", [
    0,
    0,
    2 ** 31 - 1,
    -(2 ** 31),
  ]],
  ["r = 2; r.x *= 2e9 * a; r.yz = (int1x2)float1x2(a * 3e9, b); r.w = 3e9;", [
    2 ** 31 - 1,
    2 ** 31 - 1,
    2,
    2 ** 31 - 1,
  ]],
  [
    "float x = a - 1; r = int4(pow(x, 0.5) == 0, pow(x, b) == 0, isinf(pow(x, -0.5)), isinf(pow(x, -1)));",
    [1, 1, 1, 1],
  ],
  ["r = isnan(float4(pow(-b, 0.5), pow(-b, b), pow(-b, 7), pow(-b, -5)));", [1, 1, 1, 1]],
  ["float n = 3; r = float4(pow(-c, 2), pow(-c, n), raise(-c, 5), pow(-c, 8));", [
    9,
    -27,
    -243,
    6561,
  ]],
  ["r = pow(-v[0].n, 7);", [-1, -128, -2187, -16384]],
  ["r = (float4)pow(float2x2(-a, -b, 0, d), 3);", [-1, -8, 0, 64]],
  ["float1 one = b; r.xy = mul((float)one, int2(c, d)); r.z = mul(one, one);", [6, 8, 4, 0]],
  ["if (a > 1) r.x = 1; else if (count() == b++) r.x = 2; else r.x = b;", [3, 0, 0, 0]],
  ["switch (b) { case 1: int t; t = 1; r.x = t; break; case 2: t = 7; r.x = t; break; }", [
    7,
    0,
    0,
    0,
  ]],
  ["r.x = first(a); In p = v[0], q = (In)9; r.y = (a > 1 ? p : q).n.x;", [4, 9, 0, 0]],
  ["int2x2 m = TABLE * a + 1; m._12_21 = m._21_12; m[1]++; r = (int4)m;", [2, 4, 4, 6]],
  ["float2x2 m = CORNER; m *= m; m /= b; r = (float4)(m > 2 ? m : NEGATED);", [-1, -2, 8, 12]],
  ["float1x3 m = float3(a, b, c); float3x1 t = transpose(m); r.x = mul(m, t); r.y = t[1];", [
    14,
    2,
    0,
    0,
  ]],
  ["bool2 t = bool2(a < b, c > d); r.xy = t; r.z = a < b >> 1; r.w = -(-a);", [1, 0, 0, 1]],
  ["r = int4(2147483647 + int(1), 1 << 31, 0u - 1, -1u >> 28);", [-(2 ** 31), -(2 ** 31), -1, 15]],
  ["r = int4(isinf(HUGE) && isinf(-1.#INF), isnan(sqrt(-1)), UNIT.y * 10 + 0.5, PICKED);", [
    1,
    1,
    8,
    7,
  ]],
  ["uint u = 7, none = a - 1; r = int4(u / none, u % none, -b / (a - 1), d / b);", [-1, -1, 1, 2]],
  ["r = 7; r.xy /= int2(a - 1, b); r.z %= a - 1; r.w %= d;", [-1, 3, -1, 3]],
  ["int2x2 m = TABLE / (TABLE - a); r = (int4)m;", [-1, 2, 1, 1]],
  ["uint u = a; r = int4(-u, 1 << a, a << 34, (uint)-2.5);", [-1, 2, 4, 0]],
  [
    "float length = 2; r.x = length * distance(a, d); int min = max(a, b); r.y = clamp(d, a, min);",
    [6, 2, 0, 0],
  ],
];

Deno.test("what is lowered keeps its meaning, in both compilers", async () => {
  const start =
    "int a = v[0].n.x, b = v[0].n.y, c = v[0].n.z, d = v[0].n.w; int4 r = 0; calls = 0;";
  const body = MEANINGS.map(([hlsl]) => `{ ${start}\n${hlsl}\no.n = r; s.Append(o); }`).join("\n");
  const bytes = await runOnPoint(shader(body, FUNCTIONS), new Uint32Array([1, 2, 3, 4]));
  const rows = MEANINGS.map(([hlsl], i) => [hlsl, [...new Int32Array(bytes, 16 * i, 4)]]);
  deepEqual(rows, MEANINGS);
});

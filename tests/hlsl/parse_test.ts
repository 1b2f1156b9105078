// The preprocessor and the parser, with no GPU.
import { deepEqual, equal, match, throws } from "node:assert/strict";
import { translate } from "../../shared/hlsl/mod.ts";
import { LIMITS } from "../../shared/hlsl/parse/limits.ts";
import { parse } from "../../shared/hlsl/parse/mod.ts";
import { preprocess } from "../../shared/hlsl/parse/preprocessor.ts";

const sourceOf = (code) => ({ file: "a.hlsl", code });
const read = (code, options = {}) => parse(sourceOf(code), options);
const expand = (code, options = {}) =>
  preprocess(sourceOf(code), options).map(({ text }) => text).join(" ");
const filesOf = (files) => ({ include: (file) => ({ file, code: files[file] }) });
const port = (before, value = "1") =>
  translate(sourceOf(`${before}
    struct V { float4 p : SV_Position; };
    [maxvertexcount(1)] void GS(point V v[1], inout PointStream<V> s) {
      V o; o.p = ${value}; s.Append(o);
    }`)).code;

Deno.test("macros expand as FXC expands them", () => {
  const cases = [
    ["#define A A\nA", "A"],
    ["#define F(x) x + 1\nF(F(1))", "1 + 1 + 1"],
    ["#define F(x) [x]\n#define G F\nG\n(1) F", "[ 1 ] F"],
    ["#define F (x)\nF", "( x )"],
    ["#define F() 1\nF()", "1"],
    ["#define F(a, b) b a\nF((1, 2), )", "( 1 , 2 )"],
    ["#define N 2\n#define J(a, b) a##b\n#define K(a, b) J(a, b)\nJ(x, N) K(x, N)", "x2 x2"],
    ["#define J(a, b, c) y a##b##c\nJ(, , z) J(x, , z)", "y z y xz"],
    ["#define M(m) v.##m\nM(x)", "v . x"],
    ["#define S(x) #x\nS(a +  b)", '"a + b"'],
    ["\uFEFF#define L \\\r\n __LINE__\r\nfl\\\r\noat L // \\\r\n hidden", "float 4"],
    ["#line 40\n__LINE__", "40"],
    [
      "#if 0\n#if 1 / 0\n#bogus don't\n#else\na\n#endif\n#elif 7 / 2 == 3\nb\n#else\nc\n#endif",
      "b",
    ],
    ["#define A\n#if defined A && !defined(B) && !(B && 1 / B) && ~0 < 0\na\n#endif", "a"],
    ["#if (0x7 & ~0x2) == 5u && (1u < 2) - 2 < 0 && 0xFFFFFFFF > 0\na\n#endif", "a"],
  ];
  for (const [code, expected] of cases) equal(expand(code), expected, code);
  equal(expand("N", { defines: { N: "1 + 2" } }), "1 + 2");
  for (const code of ["#define A A + B\nA", "#define F(x) G(x)\n#define G(x) F(x)\nF(1)"]) {
    throws(() => expand(code), /uses itself/);
  }
});

Deno.test("includes share macros, and obey #pragma once", () => {
  const files = filesOf({ "b.h": "#pragma once\n#define B 1\nb", "c.h": "c" });
  equal(expand('#include "b.h"\n#include <b.h>\n#define C "c.h"\n#include C\nB', files), "b c 1");
  throws(() => read('#include "b.h"', filesOf({ "b.h": "\nint 1;" })), { file: "b.h", line: 2 });
});

Deno.test("pack_matrix orders the matrices that name no order", () => {
  const declared = read(`float4x4 a; typedef float2x2 M;
    #pragma pack_matrix(row_major)
    matrix b; column_major float3x3 c; M d; float4 e;`);
  deepEqual(
    declared.map(({ modifiers }) => modifiers.join()),
    ["", "typedef", "row_major", "column_major", "row_major", ""],
  );
});

Deno.test("literals have their type and value", () => {
  const [{ initial }] = read(
    "int a[] = { 010, 0x1Fu, 4L, 0xFFFFFFFF, .5h, 2.f, 1e2, 2.5L, true, };",
  );
  equal(
    initial.items.map(({ scalar, value }) => `${scalar} ${value}`).join(),
    "uint 8,uint 31,int 4,uint 4294967295,float 0.5,float 2,float 100,float 2.5,bool 1",
  );
  equal(read("float3 a = 1.xxx;")[0].initial.name, "xxx");
  equal(read("float a = -2147483648;")[0].initial.of.scalar, "int");
});

Deno.test("brackets make a cast only around a type", () => {
  const kindOf = (e) => read(`typedef int T; int a = ${e};`)[1].initial.kind;
  deepEqual(
    ["(T) - b", "(c) - b", "(float[2])b", "(vector<int, 2>)b", "(vector<int, 2>(b))"].map(kindOf),
    ["cast", "binary", "cast", "cast", "construct"],
  );
});

Deno.test("names that resemble keywords and templates are names", () => {
  match(port("struct sample { float a; }; static sample line;", "line.a"), /fn geometry/);
  equal(read("bool a = depthBuffer < float(1);")[0].initial.operator, "<");
});

Deno.test("ConstantBuffer<T> is a cbuffer of one struct", () => {
  const declared = "struct Light { float a; }; ConstantBuffer<Light> sun : register(b2);";
  const [, { kind, register, members: [{ name, type }] }] = read(declared);
  deepEqual([kind, register, name, type.name], ["cbuffer", "b2", "sun", "Light"]);
  match(port(declared, "sun.a"), /var<uniform> sun/);
});

Deno.test("comments stay with their code, less a banner's rules", () => {
  const [{ above, body: [first, branch] }] = read(`//------
    /* Two
     * lines */
    //------
    void f(int b /* heading */) { // opening
      int a; // beside

      if (a) // why
      { a++; }
    }`);
  deepEqual(above, ["Two", "lines", "heading"]);
  deepEqual([first.above, first.after], [["opening"], "beside"]);
  deepEqual([branch.followsBlankLine, branch.then.body[0].above], [true, ["why"]]);
});

Deno.test("an effect's passes name their shaders, and its states are skipped", () => {
  const [tint, sampler, ...passes] = read(`
    float tint : TINT < string name = "a > b"; float most = 2; >= 1;
    SamplerState smooth { Filter = MIN_MAG_MIP_LINEAR; };
    BlendState Add { BlendEnable[0] = TRUE; };
    VertexShader shaders[2] = { NULL, CompileShader(vs_4_0, VS()) };
    GeometryShader grow = ConstructGSWithSO(CompileShader(gs_4_0, GS(true)), "P.xyz");
    fxgroup G { technique11 T < int order = 1; > {
      pass A { SetVertexShader(shaders[1]); SetGeometryShader(grow); SetBlendState(Add, 0, 1); }
      pass B { SetGeometryShader(ConstructGSWithSO(shaders[1], "P")); PixelShader = compile ps_4_0 PS(); }
    } }`);
  deepEqual([tint.initial.value, sampler.name], [1, "smooth"]);
  deepEqual(
    passes.map((p) => [p.name, p.vertex?.name, p.geometry?.args[0].value, p.pixel?.name]),
    [["A", "VS", 1, undefined], ["B", "VS", undefined, "PS"]],
  );
});

Deno.test("what cannot be ported is refused by name, but only where it is used", () => {
  const cases = [
    ["interface I { float f(); }; static I i;", "i.f()", /interface I/],
    ["class C { float f(); }; float C::f() { return 1; }", "((C)0).f()", /class C/],
    ["struct S { float a; float f() { return a; } };", "((S)0).a", /method/],
    ["struct A { float a; }; struct B : A { float b; };", "((B)0).b", /inherits/],
    ["float f() { return 0x100000000; }", "f()", /32 bits/],
  ];
  for (const [before, use, reason] of cases) {
    match(port(before), /fn geometry/);
    throws(() => port(before, use), { reason, line: 1 });
  }
});

Deno.test("mistakes are located", () => {
  const cases = [
    ["int a\nint b;", 1, 5, /";" is missing/],
    ["void f() {\n int a;", 1, 10, /never closed/],
    ["#define F(x) x +\nint a = \\\n  F(1);", 3, 7, /Expected a value/],
    ["#define F(x) x\n F(1, 2)", 2, 2, /takes 1 argument, not 2/],
    ["\n#ifdef A", 2, 2, /no #endif/],
    ["\n#if -1 < 0u\n#endif", 2, 8, /unsigned number/],
    ["#if 0xFFFFFFFF + 1\n#endif", 1, 16, /unsigned number/],
    ["#if (1 ? -2 : 0u) / 2\n#endif", 1, 19, /unsigned number/],
    ["#error Too old", 1, 2, /Too old/],
    ["int a = 09;", 1, 9, /not a number/],
    ["#version 330", 1, 2, /This is GLSL/],
    ["layout(points) in;", 1, 1, /This is GLSL/],
    ["struct A { a: f32 }\nfn geometry() {}", 2, 1, /This is WGSL/],
  ];
  for (const [code, line, column, reason] of cases) {
    throws(() => read(code), { line, column, reason }, code);
  }
});

Deno.test("each limit refuses what is past it", () => {
  const many = (text) => text.repeat(20_000);
  const doubling = Array.from({ length: 40 }, (_, i) => `#define M${i + 1} M${i} M${i}\n`).join("");
  const cases = [
    [" ".repeat(LIMITS.characters + 1), /characters/],
    ['#include "self"', /Includes nest/],
    [many('#include "empty"\n'), /includes in all/],
    [`#define M0\n${doubling}M40`, /Macros expand/],
    [`#define J(a) a##a\n#define K(a) J(a)\n${"K(".repeat(40)}a${")".repeat(40)}`, /Macros expand/],
    [`#define F(a) a\n${"F(".repeat(99)}${")".repeat(99)}`, /calls nest/],
    ...["(", "-", "(int)", "{", "a = ", "a ? a : "].map((
      each,
    ) => [`int a = ${many(each)}`, /nests/]),
    ...["{", "if (a) {} else ", "struct {", "[["].map((
      each,
    ) => [`void f() {${many(each)}`, /nests/]),
    ...["+ a", ".x", "[0]"].map((each) => [`int a = a${many(each)};`, /chains/]),
  ];
  const files = filesOf({ self: '#include "self"', empty: "" });
  for (const [code, reason] of cases) {
    throws(() => read(code, files), { reason }, code.slice(0, 40));
  }
  match(port("", `v[0].p${" + v[0].p".repeat(LIMITS.chain - 3)}`), /fn geometry/);
});

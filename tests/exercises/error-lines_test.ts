// A mistake in a student's code is named, at its own line and column.
import { deepEqual, equal, match, rejects } from "node:assert/strict";
import { vec2 } from "gl-matrix";
import { explainFailure } from "../../shared/script/failure.ts";
import { Script } from "../../shared/script/script.ts";
import { findStray } from "../../shared/wgsl/stray-characters.ts";

// Each is line 3 of a file, and ‸ marks the column. Types are there to move it when they go.
const IN_A_FUNCTION = [
  ["const b: number = ‸−a;", /− \(U\+2212\) is a typeset minus sign\. Type - in/],
  ["return a ‸− 1;", /minus sign/],
  ["return `${2‸−1}`;", /minus sign/],
  ["return a ‸– 1;", /a dash\. Type - /],
  ["return a ‸× 2;", /multiplication sign\. Type \* /],
  ["return ‸a·2;", /multiplication dot\. Type \* /],
  ["return a ‸≤ 2;", /Type <= /],
  ["return a‸²;", /² \(U\+00B2\) has no meaning/],
  ["return a‸；", /Type ; /],
  ["return ‸“a”;", /curly quote\. Type " /],
  ["return ‸‘a b’;", /curly quote\. Type ' /],
  ["return a‸\u200b;", /zero-width space \(U\+200B\)/],
  ["return ‸a\u200d;", /invisible character \(U\+200D\)/],
  ['const b = "−" /* × */ ‸2;', /Unexpected token/],
  ['return ‸"abc;', /Unterminated string/],
  ["return `‸abc;", /Unterminated template/],
  ["‸/* abc", /Unterminated comment/],
  ["return (a‸;", /expected ","/],
  ["return 1.0‸f;", /Unexpected token/],
  ["float ‸b = 1;", /Unexpected token/],
  ["const b: number = 1; const ‸b = 2;", /'b' has already been declared/],
  ["const ‸a = 2;", /'a' has already been declared/],
  ["const b: number‸;", /Missing initializer/],
  ["‸break;", /break/],
  ["‸1 = 2;", /Assigning/],
  ["return ‸010;", /Invalid number/],
  ["return /‸(/;", /Invalid regular expression/],
  ["return a ?? 1 ‸|| 2;", /cannot be mixed/],
  ["const b: number = await ‸a;", /marked async/],
  ["const b: number = ‸c;", /c is not defined/],
  ["‸return a.b.c;", /reading 'c'/],
  ["‸const b = 1; b = 2;", /constant/],
  ["‸return b; let b;", /before initialization/],
  ["‸return vec2.scal(a);", /^TypeError: vec2\.scal is not a function/],
  ["‸return vec2.scale();", /TypeError/],
  ["‸return vec9(a);", /"gl-matrix" has no export named vec9/],
  ["‸return new Array(-1);", /RangeError/],
  ['‸for (;;) throw "it"', /threw it/],
];
const AT_THE_TOP = [
  ["const ‸exports = 1;", /already been declared/],
  ["let ‸await = 1;", /await/],
  ["‸return 1;", /outside of function/],
  ["function g() { if (1) {}‸", /closing bracket/],
  ["‸await Promise.reject(new Error('late'));", /late/],
];

async function run(body) {
  const code = `import { vec2, vec9 } from "gl-matrix";\n${body}\n`;
  try {
    const script = new Script(code, { "gl-matrix": { vec2 } });
    await script.watch(1000, async () => (await script.load(), script.exports.f(1)));
  } catch ({ failure }) {
    throw explainFailure({ file: "answer.ts", code }, failure);
  }
}

const inFunction = (line) => `export function f(a: number) {\n${line}\n}`;

for (const [rows, wrap] of [[IN_A_FUNCTION, inFunction], [AT_THE_TOP, (line) => `\n${line}`]]) {
  for (const [marked, reason] of rows) {
    Deno.test(`TypeScript: ${marked}`, () =>
      rejects(run(wrap(marked.replace("‸", ""))), {
        line: 3,
        column: marked.indexOf("‸") + 1,
        reason,
      }));
  }
}

Deno.test("TypeScript takes any character in a comment or a string, and any space", () =>
  run(inFunction('return\u00a0"−“×" + `\u200b`; // ‘a’ − b')));

Deno.test("WGSL: a pasted character is named", () => {
  for (
    const [marked, reason] of [
      ["let b = ‸−a;", /minus sign/],
      ["let b = a‸×2;", /multiplication sign/],
      ["let b = a ‸· 2;", /multiplication dot/],
      ["let‸\u00a0b = a;", /non-breaking space \(U\+00A0\) here\. Type an ordinary space/],
      ["let b‸\u200b = a;", /zero-width space/],
      ["fn f() ‸→ f32", /Type -> /],
    ]
  ) {
    const found = findStray({ file: "a.wgsl", code: `// “a” − b\n${marked.replace("‸", "")}` });
    deepEqual([found.line, found.column], [2, marked.indexOf("‸") + 1]);
    match(found.reason, reason);
  }
  const allowed = "/* × /* − */ \u00a0 */ let Δθ =\u200e größe\u2028; // \u200b";
  equal(findStray({ file: "a.wgsl", code: allowed }), undefined);
});

// The intrinsics on scalars and vectors: for each, its signature and its WGSL.
import { evaluate } from "../check/evaluate.ts";
import { spreadScalar } from "../print/build.ts";
import { printFloatToInteger } from "../print/float-to-integer.ts";
import { type NumericType, vectorType } from "../types.ts";
import { Call, declareFunction, times } from "./call.ts";
import { pow } from "./pow.ts";

/** A WGSL function of the same meaning, or what prints the call. */
type Translation = string | ((call: Call) => string);

function same(names: string): Record<string, Translation> {
  return Object.fromEntries(names.split(" ").map((name) => [name, name]));
}

/** WGSL has only the vector form. */
function orOfScalars(name: string, scalar: (call: Call) => string): Translation {
  return (call) => call.shape.kind === "scalar" ? scalar(call) : call.to(name);
}

/** WGSL gives an int for an int. */
function unsigned(name: string): Translation {
  return (call) =>
    call.shape.scalar === "uint"
      ? call.to(name)
      : call.helper(["x"], [`return ${call.returns}(${name}(x));`]);
}

function derivative(name: string): Translation {
  return (call) => {
    call.requirePixelStage();
    return call.to(name);
  };
}

/** Through the bits, since WGSL may assume that no float is infinite or NaN. */
function classify(comparison: string): Translation {
  return (call) => {
    const bits = call.printer.type(vectorType("uint", call.shape.columns));
    return call.helper(["x"], [
      `return (bitcast<${bits}>(x) & ${bits}(0x7fffffff)) ${comparison} ${bits}(0x7f800000);`,
    ]);
  };
}

/** In a function, because WGSL refuses a constant whose bits are those of infinity. */
function reinterpret(call: Call): string {
  const from = call.printer.type(call.shape);
  if (from === call.returns) return call.operand(0);
  return evaluate(call.e.args[0])
    ? call.helper(["x"], [`return bitcast<${call.returns}>(x);`])
    : call.to(`bitcast<${call.returns}>`);
}

/** Applies a function of one scalar to each component. */
function perComponent(body: string[]): Translation {
  return (call) => {
    const { e, printer, shape } = call;
    if (shape.kind === "scalar") return call.helper(["x"], body);
    const result = vectorType((e.type as NumericType).scalar, 1);
    const one = declareFunction(
      printer,
      `${e.name}_${shape.scalar}`,
      [`x: ${shape.scalar[0]}32`],
      result,
      body,
    );
    const parts = times(shape.columns, (i) => `${one}(v.${"xyzw"[i]})`);
    return call.helper(["v"], [`return ${call.returns}(${parts.join(", ")});`]);
  };
}

/** Whether two arguments are constants, the first below the second. */
function areInOrder({ e }: Call, low: number, high: number): boolean {
  const [lows, highs] = [evaluate(e.args[low]), evaluate(e.args[high])];
  return !!lows && !!highs && lows.every((x, i) => Math.fround(x) < Math.fround(highs[i]));
}

/** Deno's compiler cannot call these on three bare literals, so one is given its type. */
function typed(call: Call, name: string): string {
  if (call.shape.kind !== "scalar" || !call.e.args.every(evaluate)) return call.to(name);
  return `${name}(f32(${call.value(0)}), ${call.value(1)}, ${call.value(2)})`;
}

function clamp(call: Call): string {
  if (areInOrder(call, 1, 2)) return call.to("clamp");
  call.note("clamp is min of max: WGSL's own leaves crossed limits open.");
  return `min(max(${call.value(0)}, ${call.value(1)}), ${call.value(2)})`;
}

function smoothstep(call: Call): string {
  if (areInOrder(call, 0, 1)) return call.to("smoothstep");
  call.note("smoothstep is written out, since HLSL lets its edges come in either order.");
  return call.helper(["low", "high", "x"], [
    "let t = saturate((x - low) / (high - low));",
    "return t * t * (3.0 - 2.0 * t);",
  ]);
}

/** `mix` takes one amount for all the components. */
function lerp(call: Call): string {
  const [a, b, t] = call.e.args;
  const args = [a, b, spreadScalar(t) ?? t];
  return typed(new Call({ ...call.e, args }, call.printer, call.stage), "mix");
}

function sign(call: Call): string {
  if (call.shape.scalar === "int") return call.to("sign");
  const one = `${call.printer.type(call.shape)}(1)`;
  const signs = call.shape.scalar === "uint" ? `min(${call.value(0)}, ${one})` : call.to("sign");
  return `${call.returns}(${signs})`;
}

function dot(call: Call): string {
  const isScalar = call.shape.kind === "scalar";
  // In a function, integers wrap. In a constant expression, WGSL would refuse that.
  if (call.shape.scalar !== "float") {
    return call.helper(["a", "b"], [isScalar ? "return a * b;" : "return dot(a, b);"]);
  }
  return isScalar ? `${call.operand(0)} * ${call.operand(1)}` : call.to("dot");
}

/** The same arithmetic as the vector forms, for scalars. */
const REFLECT = ["return i - 2.0 * n * i * n;"];
const REFRACT = [
  "let k = 1.0 - eta * eta * (1.0 - n * i * n * i);",
  "return select(eta * i - (eta * n * i + sqrt(k)) * n, 0.0, k < 0.0);",
];

const BY_SIGNATURE: Record<string, Record<string, Translation>> = {
  "floatN -> floatN": {
    ...same("acos asin atan ceil cos cosh degrees exp exp2 floor log log2 radians round"),
    ...same("saturate sin sinh sqrt tan tanh trunc"),
    frac: "fract",
    rsqrt: "inverseSqrt",
    rcp: (call) => `1.0 / ${call.operand(0)}`,
    log10: (call) => call.helper(["x"], ["return log2(x) * 0.30103;"]),
    ddx: derivative("dpdx"),
    ddx_coarse: derivative("dpdxCoarse"),
    ddx_fine: derivative("dpdxFine"),
    ddy: derivative("dpdy"),
    ddy_coarse: derivative("dpdyCoarse"),
    ddy_fine: derivative("dpdyFine"),
    fwidth: derivative("fwidth"),
  },
  "floatN floatN -> floatN": {
    ...same("atan2 step"),
    pow,
    fmod: (call) => `${call.operand(0)} % ${call.operand(1)}`,
    ldexp: (call) => call.helper(["x", "power"], ["return x * exp2(power);"]),
  },
  "floatN floatN floatN -> floatN": { lerp, smoothstep },
  "floatN -> boolN": { isfinite: classify("<"), isinf: classify("=="), isnan: classify(">") },
  // The printer makes two assignments of it.
  "floatN &floatN &floatN -> void": same("sincos"),
  "floatN &floatN -> floatN": {
    modf: (call) => call.helper(["x", "whole"], ["*whole = trunc(x);", "return x - trunc(x);"]),
    frexp: (call) =>
      call.helper(["x", "exponent"], [
        "let parts = frexp(x);",
        `*exponent = ${call.returns}(parts.exp);`,
        "return abs(parts.fract); // HLSL drops the sign.",
      ]),
  },
  "floatN -> void": {
    clip: (call) => {
      call.requirePixelStage();
      const zero = `${call.printer.type(call.shape)}()`;
      const test = call.shape.kind === "scalar" ? "x < 0.0" : `any(x < ${zero})`;
      return call.helper(["x"], [`if (${test}) { discard; }`]);
    },
  },

  "numberN -> numberN": same("abs"),
  "numberN -> intN": { sign, asint: reinterpret },
  "numberN -> uintN": { asuint: reinterpret },
  "numberN -> floatN": { asfloat: reinterpret },
  "numberN numberN -> numberN": same("max min"),
  "numberN numberN numberN -> numberN": {
    clamp,
    mad: (call) =>
      call.shape.scalar === "float"
        ? call.to("fma")
        : call.helper(["a", "b", "c"], ["return a * b + c;"]),
  },
  "boolN -> bool": {
    all: orOfScalars("all", (call) => call.operand(0)),
    any: orOfScalars("any", (call) => call.operand(0)),
  },

  "integerN -> uintN": {
    firstbithigh: unsigned("firstLeadingBit"),
    firstbitlow: unsigned("firstTrailingBit"),
  },
  "uintN -> uintN": { countbits: "countOneBits", reversebits: "reverseBits" },
  "uintN -> floatN": { f16tof32: perComponent(["return unpack2x16float(x).x;"]) },
  "floatN -> uintN": {
    f32tof16: perComponent([
      "// Direct3D rounds towards zero, which pack2x16float does not promise.",
      "let bits = bitcast<u32>(abs(x));",
      "var size = min((bits >> 13) - (112 << 10), 0x7bff);",
      "if (bits < 0x38800000) { size = u32(abs(x) * 0x1p24); }",
      "if (bits >= 0x7f800000) { size = select(0x7c00u, 0x7fffu, bits > 0x7f800000); }",
      "return size | ((bitcast<u32>(x) >> 16) & 0x8000);",
    ]),
  },

  "floatV -> float": same("length"),
  "floatV -> floatV": { normalize: orOfScalars("normalize", (call) => call.to("sign")) },
  "floatV floatV -> float": same("distance"),
  "numberV numberV -> number": { dot },
  "float3 float3 -> float3": same("cross"),
  "floatV floatV -> floatV": {
    reflect: orOfScalars("reflect", (call) => call.helper(["i", "n"], REFLECT)),
  },
  "floatV floatV float -> floatV": {
    refract: orOfScalars("refract", (call) => call.helper(["i", "n", "eta"], REFRACT)),
  },
  "floatV floatV floatV -> floatV": {
    faceforward: orOfScalars(
      "faceForward",
      (call) => call.helper(["n", "i", "ng"], ["return select(-n, n, i * ng < 0.0);"]),
    ),
  },
  "float float float -> float4": {
    lit: (call) =>
      call.helper(["nDotL", "nDotH", "m"], [
        "let specular = select(pow(nDotH, m), 0.0, nDotL < 0.0 || nDotH < 0.0);",
        "return vec4f(1, max(nDotL, 0.0), specular, 1);",
      ]),
  },
  "float4 float4 -> float4": {
    dst: (call) => call.helper(["a", "b"], ["return vec4f(1, a.y * b.y, a.z, b.w);"]),
  },
  "float4 -> int4": {
    D3DCOLORtoUBYTE4: (call) =>
      printFloatToInteger(
        `${call.operand(0)}.zyxw * 255.001953`,
        vectorType("int", 4),
        call.printer,
      ),
  },
};

export const FUNCTIONS: ReadonlyMap<string, { signature: string; wgsl: Translation }> = new Map(
  Object.entries(BY_SIGNATURE).flatMap(([signature, functions]) =>
    Object.entries(functions).map(([name, wgsl]) => [name, { signature, wgsl }])
  ),
);

// What an entry point must be, and the values of its uniform parameters.
import { errorIn } from "../place.ts";
import type { Compiled } from "../syntax.ts";
import type { ConstantBuffer, Expression, FunctionDefinition, Variable } from "../tree.ts";
import { isSameType } from "../types.ts";
import { convert } from "./casts.ts";
import type { Stage } from "./choose.ts";
import { type Context, Needs } from "./context.ts";
import { evaluate } from "./evaluate.ts";
import { addUniform } from "./globals.ts";
import { isStream } from "./type-names.ts";

const VERTEX_COUNTS = new Map([
  ["point", 1],
  ["line", 2],
  ["triangle", 3],
  ["lineadj", 4],
  ["triangleadj", 6],
]);

function primitiveOf({ modifiers }: Variable): string | undefined {
  return modifiers.find((word) => VERTEX_COUNTS.has(word));
}

export function checkEntry(definition: FunctionDefinition, stage: Stage): void {
  const { name, attributes, parameters, returns, at } = definition;
  const streams = parameters.filter(({ type }) => isStream(type));
  const inputs = parameters.filter(primitiveOf);
  if (stage !== "geometry") {
    if (streams.length + inputs.length === 0) return;
    throw errorIn(at, `${name} is a geometry shader, not a ${stage} shader.`);
  }

  const { maxvertexcount, instance = 1 } = attributes;
  if (maxvertexcount === undefined) {
    throw errorIn(at, `${name} needs [maxvertexcount(n)] to be a geometry shader.`);
  }
  if (maxvertexcount < 1 || maxvertexcount > 1024) {
    throw errorIn(at, "[maxvertexcount] must be from 1 to 1024.");
  }
  if (instance < 1 || instance > 32) throw errorIn(at, "[instance] must be from 1 to 32.");
  if (returns.kind !== "void") throw errorIn(at, "A geometry shader must return void.");
  if (streams.length === 0) {
    throw errorIn(at, `${name} needs a stream, such as inout TriangleStream<Vertex>.`);
  }
  if (streams.length > 1) throw errorIn(streams[1].at, "Several streams cannot be ported.");
  if (inputs.length === 0) {
    throw errorIn(at, `${name} needs an input primitive, such as triangle Vertex input[3].`);
  }
  for (const input of inputs) {
    const primitive = primitiveOf(input)!;
    const count = VERTEX_COUNTS.get(primitive);
    if (primitive !== primitiveOf(inputs[0])) {
      throw errorIn(input.at, `${name} already takes a ${primitiveOf(inputs[0])}.`);
    }
    if (input.type.kind !== "array" || input.type.length !== count) {
      throw errorIn(input.at, `For a ${primitive}, ${input.name} must be an array of ${count}.`);
    }
  }
  const output = parameters.find(({ storage, type }) => storage !== "in" && !isStream(type));
  if (output) throw errorIn(output.at, "A geometry shader's only output is its stream.");
}

/** Where no technique gives the values, the application does, in a buffer of their own. */
export function uniformArguments(
  context: Context,
  { name, parameters, at }: FunctionDefinition,
  compiled: Compiled | undefined,
  buffer: ConstantBuffer,
): Expression[] {
  const uniforms = parameters.filter(({ modifiers }) => modifiers.includes("uniform"));
  const extra = compiled?.args[uniforms.length];
  if (extra) throw errorIn(extra.at, `${name} has no uniform parameter for this argument.`);
  const args = uniforms.map((parameter, i) => {
    const { type, initial } = parameter;
    if (compiled?.args[i]) return convert(context, context.expression(compiled.args[i]), type);
    if (compiled && initial) return initial;
    if (compiled) throw errorIn(at, `The technique gives ${name} no ${parameter.name}.`);

    const storage = type.kind === "object" ? "resource" : "uniform";
    const value = initial && evaluate(initial);
    // The stages share one buffer, and so a parameter that both have.
    const other = buffer.members.find(({ name }) => name === parameter.name);
    if (other && isSameType(other.type, type) && `${other.value}` === `${value}`) {
      return context.read(other, parameter.at);
    }
    if (other) {
      throw errorIn(
        parameter.at,
        `Another stage has a different uniform ${other.name}. Rename one.`,
      );
    }
    const variable: Variable = { ...parameter, storage, value, isWritten: false };
    if (storage === "resource") context.add(variable, new Needs());
    else addUniform(context, variable, buffer);
    return context.read(variable, parameter.at);
  });
  uniforms.forEach((parameter, i) => (parameter.given ??= []).push(args[i]));
  return args;
}

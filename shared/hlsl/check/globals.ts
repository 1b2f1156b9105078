// What stands outside functions: types, statics, resources, and uniforms in their buffers.
import { REGISTER } from "../bindings/layout.ts";
import { errorIn, type Place } from "../place.ts";
import type * as syntax from "../syntax.ts";
import type { ConstantBuffer, Variable } from "../tree.ts";
import { spellOut } from "./casts.ts";
import { type Context, Needs } from "./context.ts";
import { innermost } from "./shapes.ts";
import { declareStruct, isObjectName, isStream, remarksOf } from "./type-names.ts";
import { checkVariable, declareTypedef } from "./variables.ts";

export function emptyBuffer(name: string, at: Place): ConstantBuffer {
  return { kind: "cbuffer", name, members: [], at };
}

export function declareBuffer(context: Context, written: syntax.ConstantBuffer): void {
  const { name, register, at } = written;
  const buffer = { ...remarksOf(written), ...emptyBuffer(name, at), register };
  for (const member of written.members) declareGlobal(context, member, buffer);
}

/** If it is a uniform, it joins `buffer`. */
export function declareGlobal(
  context: Context,
  written: syntax.Variable | syntax.Struct,
  buffer: ConstantBuffer,
): void {
  const { name, at } = written;
  const needs = new Needs();
  let takesRoom = false;
  const fault = context.attempt(needs, () => {
    if (written.kind === "struct") return void declareStruct(context, written);
    if (written.modifiers.includes("typedef")) return declareTypedef(context, written);

    const isStatic = ["static", "groupshared"].some((word) => written.modifiers.includes(word));
    takesRoom = !isStatic;
    if (isObject(context, written.type)) takesRoom = false;
    const storage = isStatic ? "static" : takesRoom ? "uniform" : "resource";
    const variable = checkVariable(context, written, storage);
    if (isStream(variable.type)) throw errorIn(at, "A stream can only be a parameter.");
    context.declare(name, variable, at);
    if (takesRoom) addUniform(context, variable, buffer);
    else context.add(variable, needs);
    if (takesRoom && buffer.name === "$Globals") placeAtRegister(variable, buffer);
  });
  if (!fault) return;
  context.declare(name, fault, at);
  if (written.kind === "variable" && written.type.struct) {
    const { struct } = written.type;
    if (!context.structs.has(struct)) context.declare(struct.name, fault, at);
  }
  // Without its size, nothing else in the buffer can be placed.
  if (takesRoom) context.needsOf(buffer).error ??= fault;
}

/** In `$Globals` alone, `register(c3)` is an offset. The globals without one follow the others. */
function placeAtRegister(variable: Variable, { members }: ConstantBuffer): void {
  const { register = "", at } = variable;
  if (variable.packOffset !== undefined) throw errorIn(at, "A packoffset needs a cbuffer.");
  if (register.includes(",")) {
    throw errorIn(at, `register(${register}) cannot be ported: all stages share $Globals.`);
  }
  if (register[0] === "C") {
    throw errorIn(at, `register(${register}) cannot be ported. To place it, write a small c.`);
  }
  if (register[0] !== "c") return;
  variable.packOffset = REGISTER * Number(register.slice(1));
  members.pop();
  members.splice(members.filter((m) => m.packOffset !== undefined).length, 0, variable);
}

function isObject(context: Context, { name }: syntax.TypeName): boolean {
  if (isObjectName(name)) return true;
  const meaning = context.find(name);
  return meaning?.kind === "type" && meaning.type.kind === "object";
}

export function addUniform(context: Context, variable: Variable, buffer: ConstantBuffer): void {
  const { name, type, initial, value, at } = variable;
  const needs = context.needsOf(buffer);
  if (buffer.members.length === 0) context.add(buffer, needs);
  buffer.members.push(variable);
  const held = innermost(type);
  if (held.kind === "struct") needs.uses.add(held);

  const own = context.needsOf(variable);
  own.uses.add(buffer);
  variable.initial = value && spellOut(value, type, at);
  if (initial && !value) {
    own.error = errorIn(
      initial.at,
      `${name} is a uniform, so its initialiser must be a constant. Or make it static.`,
    );
  }
}

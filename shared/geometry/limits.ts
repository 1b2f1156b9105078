import { ExplainedError } from "../explained-error.ts";
import { bindingLimit } from "../gpu/binding-limit.ts";

/** The stage was asked for something that it cannot do. Thrown before any GPU work is recorded. */
export class GeometryError extends ExplainedError {}

/** Direct3D's limits on one invocation. */
export const MAX_SCALARS = 1024;
export const MAX_INSTANCES = 32;

/** Refuses a number that is not whole or not in range, as the stage does. */
export function checkInteger(name: string, value: number, min: number, max = 2 ** 32 - 1): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  throw new GeometryError(`${name} must be a whole number from ${min} to ${max}, not ${value}.`);
}

/** Refuses a value that is no key of `choices`. */
export function checkChoice(name: string, value: string, choices: object): void {
  if (Object.hasOwn(choices, value)) return;
  const valid = Object.keys(choices).join(", ");
  throw new GeometryError(`${name} must be one of ${valid}, not ${JSON.stringify(value)}.`);
}

/** A misspelt or unsupported field would otherwise do nothing, and say nothing. */
export function checkFields(name: string, value: unknown, known: readonly string[]): void {
  const valid = () => known.join(", ") || "none";
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new GeometryError(`${name} must be an object; its fields are ${valid()}.`);
  }
  for (const field of Object.keys(value)) {
    if (known.includes(field) || Reflect.get(value, field) === undefined) continue;
    throw new GeometryError(`${name} cannot have "${field}"; its fields are ${valid()}.`);
  }
}

/** Takes the name of a primitive type, or a class. */
export function checkType(
  name: string,
  value: unknown,
  type: "string" | "boolean" | "function" | { name: string; prototype: object },
): void {
  const isPrimitive = typeof type === "string";
  const actual: string = typeof value;
  if (isPrimitive ? actual === type : Object.prototype.isPrototypeOf.call(type.prototype, value!)) {
    return;
  }
  const given = actual === "object" && value ? "another kind of object" : JSON.stringify(value);
  throw new GeometryError(`${name} must be a ${isPrimitive ? type : type.name}, not ${given}.`);
}

/** Refuses a size that does not fit one storage binding. */
export function checkBinding(device: GPUDevice, what: string, bytes: number): void {
  if (bytes <= bindingLimit(device)) return;
  throw new GeometryError(
    `${what} needs ${bytes} bytes, but a storage binding on this device holds at most ` +
      `${bindingLimit(device)}.`,
  );
}

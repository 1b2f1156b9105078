// What the last stage before the rasteriser hands to the pixel shader.
import { type Register, type Signal, spellSemantic } from "./signature.ts";

export type Located = Register & { location: number };

/** The pixel shader decides how a value is interpolated, but WGSL needs both sides to say it. */
export class Interpolation {
  readonly #bySemantic: Map<string, string>;

  constructor(pixelInputs: Register[]) {
    this.#bySemantic = new Map(
      pixelInputs.map(({ semantic, modifiers }) => [spellSemantic(semantic), modeOf(modifiers)]),
    );
  }

  /** The attribute and a space, or nothing for the default. */
  of(register: Register): string {
    if (isPosition(register)) return "";
    const mode = register.type.scalar === "float"
      ? this.#bySemantic.get(spellSemantic(register.semantic))
      : "flat";
    return mode ? `@interpolate(${mode}) ` : "";
  }
}

function modeOf(modifiers: string[]): string {
  if (modifiers.includes("nointerpolation")) return "flat";
  const sampling = ["sample", "centroid"].find((word) => modifiers.includes(word));
  const kind = modifiers.includes("noperspective") ? "linear" : sampling && "perspective";
  return [kind, sampling].filter(Boolean).join(", ");
}

export function isPosition({ semantic, type }: Signal): boolean {
  return spellSemantic(semantic) === "SV_POSITION" && type.kind === "vector" &&
    type.scalar === "float" && type.columns === 4;
}

/** As `target.vertexStage()` numbers them. */
export function locate(registers: Register[]): Located[] {
  return registers.map((register, location) => ({ ...register, location }));
}

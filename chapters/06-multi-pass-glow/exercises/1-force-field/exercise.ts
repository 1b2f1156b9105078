import type { Picture } from "../../../../shared/gpu/readback.ts";
import { pictureExercise } from "../../../../shared/workbook/kit/mod.ts";
import { BODY, drawOrbs, HALO } from "../draw-orbs.ts";
import { type Glow, glowExample, glowsAlike, probeGlow } from "../glow-probe.ts";
import { ORB_CASES, type OrbCase } from "../orb-cases.ts";
import { diagnose } from "./diagnose.ts";

export default pictureExercise<OrbCase, Picture & { glows: Glow[] }>({
  title: "A force field",
  kind: "complete",
  task: `The lesson's halo fades towards its rim. A force field does the opposite, like a soap
bubble: it is clear where you look straight through it, and bright where your eye grazes it.

Nothing is culled here, so you see both walls of the shell. Finish \`glow\` so that each adds
\`orb.color\` with the intensity (1 − |n · a|) to the power \`orb.falloff\`, where \`n\` is the
unit normal and \`a\` is the glow axis, both worked out for the pixel.`,
  hints: [
    "You need two unit vectors. Which of them reach the fragment shader with a length of 1?",
    "The glow axis runs from `orb.eyeWorld` to `in.positionWorld`. The normal was interpolated " +
    "across a triangle, which shortens it.",
    "Normalise both, take `1 - abs(dot(normal, axis))`, and keep that just above 0 for `pow`. The " +
    "result goes in alpha only: the blend multiplies the colour by it.",
  ],
  explanation: `On the far wall the normal points away from the eye and n · a is positive. On the
near wall it is negative. Its absolute value treats both alike: 1 straight through the middle, and 0
at the rim. One minus that is the bubble.

A blend of unit normals is shorter than 1, most of all in the middle of a large triangle, so the
fragment shader normalises again. Rounding can still take the dot product just past 1, and \`pow\`
of a negative number is not defined; hence the \`max\`.`,
  passage: "intensity-from-the-glow-axis",
  cases: ORB_CASES,
  draw: async (answer, testCase) => {
    const state = { ...HALO.state, primitive: { cullMode: "none" } } as const;
    const field = { ...HALO, state, module: await answer.module() };
    const picture = await drawOrbs(answer, testCase, [BODY, field]);
    return { ...picture, glows: await probeGlow(answer, testCase) };
  },
  alike: glowsAlike,
  diagnose,
  example: glowExample,
  mistakes: [
    {
      id: "no-absolute-value",
      message: "The near wall is solid. There n · a is negative, and takes nothing from 1 " +
        "unless you take its absolute value first.",
      passage: "the-halo-is-missing",
      edits: { "1 - abs(dot(normal, axis))": "saturate(1 - dot(normal, axis))" },
    },
    {
      id: "far-wall-solid",
      message: "The far wall is solid. Its normals point away from the eye, so their dot product " +
        "with the direction to the eye is negative: take the absolute value.",
      passage: "intensity-from-the-glow-axis",
      edits: { "1 - abs(dot(normal, axis))": "saturate(1 + dot(normal, axis))" },
    },
    {
      id: "bright-middle",
      message: "Your field is brightest in the middle, like the halo. |n · a| is 0 at the rim, " +
        "so take it from 1.",
      passage: "intensity-from-the-glow-axis",
      edits: { "1 - abs": "abs" },
    },
    {
      id: "short-normal",
      message: "Your field is too bright inside large triangles. Interpolation shortens the " +
        "normal: normalise it again for each pixel.",
      passage: "intensity-from-the-glow-axis",
      edits: { "normalize(in.normalWorld)": "in.normalWorld" },
    },
    {
      id: "long-axis",
      message: "Your glow axis is as long as the distance to the eye, so n · a is no cosine. " +
        "Normalise it.",
      passage: "intensity-from-the-glow-axis",
      edits: { "normalize(in.positionWorld": "(in.positionWorld" },
    },
    {
      id: "axis-per-object",
      message: "You use one glow axis for the whole planet. The rays fan out: aim it at this " +
        "pixel's position, not at the centre.",
      passage: "intensity-from-the-glow-axis",
      edits: { "in.positionWorld": "orb.world[3].xyz" },
    },
    {
      id: "intensity-twice",
      message: "Your rim is too thin. You multiplied the colour by the intensity, and the blend " +
        "multiplies it by alpha again.",
      passage: "the-halo-is-too-thin",
      edits: { "orb.color": "orb.color * pow(grazing, orb.falloff)" },
    },
  ],
});

import type { Picture } from "../../../../shared/gpu/readback.ts";
import { pictureExercise } from "../../../../shared/workbook/kit/mod.ts";
import { drawGalaxy, type GalaxyCase } from "./draw-galaxy.ts";
import code from "./galaxy.wgsl" with { type: "text" };
import { compareTaps, diagnose, example, probeTaps, type Tap } from "./taps.ts";

const PASSAGE = "bloom-a-glow-from-the-picture";

export default pictureExercise<GalaxyCase, Picture & { taps: Tap[] }>({
  title: "Bloom in half the reads",
  kind: "challenge",
  task: `The lesson's blur reads every texel at its centre, and wastes the sampler. Read at a
fraction \`f\` of the way from texel \`A\` to texel \`B\`, and a **bilinear** sampler gives
\`(1 - f) * A + f * B\`, for the price of one read.

So one read, in the right place and with the right weight, can do the work of two. Write
\`merged_tap\`, which returns that place and weight for the texels at \`first\` and \`first + 1\`.
The blur must come out the same as the lesson's, for any \`sigma\`. You may take it that no
weight rounds to 0.`,
  hints: [
    "Let the two texels A and B have the Gaussian weights a and b. Write down what two reads add " +
    "to the sum, and what one read of weight w adds.",
    "w (1 − f) A + w f B must equal a A + b B whatever A and B are. That is two equations, for w " +
    "and f.",
    "Add the equations to get w = a + b. Then w f = b gives f, which is counted from `first`.",
  ],
  explanation: `One read of weight w, a fraction f past the inner texel, adds w (1 − f) A + w f B.
That equals a A + b B for every picture when w = a + b and f = b / (a + b). The read sits at the
pair's centre of mass, nearer the heavier texel.

A blur 33 texels wide now takes 17 reads. It is exact but for the sampler's rounding of f. It works
because both weights are positive, which keeps f between 0 and 1, and because the blur starts from
the centre of a texel: source and target must be the same size.`,
  cases: [
    { name: "a galaxy with sigma 1.7", width: 421, height: 281, sigma: 1.7, turn: 0.4 },
    { name: "a galaxy with sigma 0.9", width: 157, height: 111, sigma: 0.9, turn: 2.1 },
    { name: "a galaxy with sigma 4.3", width: 203, height: 251, sigma: 4.3, turn: 5 },
  ],
  passage: "a-blur-in-two-passes",
  async draw(answer, galaxy) {
    const picture = await drawGalaxy(answer, galaxy);
    return { ...picture, taps: await probeTaps(answer, await answer.module(code), galaxy.sigma) };
  },
  compare: (got, expected) => compareTaps(got.taps, expected.taps),
  diagnose,
  example,
  mistakes: [
    {
      id: "halfway",
      message: "You read halfway between the texels, which gives them equal shares. The inner " +
        "one weighs more, so the read belongs nearer to it.",
      passage: PASSAGE,
      edits: { "outer / weight": "0.5" },
    },
    {
      id: "halfway-weight",
      message: "You read halfway between the texels, with the bell curve's height there. One tap " +
        "must carry the weight of both texels, and share it out as they did.",
      passage: PASSAGE,
      edits: { "outer / weight, weight": "0.5, gaussian(first + 0.5, sigma)" },
    },
    {
      id: "shares-swapped",
      message: "Your read leans towards the texel that weighs less, which ripples the blur. The " +
        "fraction f is the share of the outer texel, not the inner.",
      passage: PASSAGE,
      edits: { "outer / weight": "inner / weight" },
    },
    {
      id: "fraction-only",
      message: "Your blur is far too narrow: every read is within a texel of the centre. The " +
        "fraction is right, but the offset must include first.",
      passage: PASSAGE,
      edits: { "first + outer": "outer" },
    },
    {
      id: "weights-averaged",
      message: "Your offsets are right, but the centre texel counts double. The read averages " +
        "the pair already, so its weight is their sum, not their mean.",
      passage: PASSAGE,
      edits: { ", weight)": ", weight / 2)" },
    },
    {
      id: "weight-at-offset",
      message: "Your offsets are right, but each tap has the bell curve's height at that place. " +
        "It stands for two texels, and must weigh as much as both.",
      passage: PASSAGE,
      edits: { ", weight)": ", gaussian(first + outer / weight, sigma))" },
    },
  ],
});

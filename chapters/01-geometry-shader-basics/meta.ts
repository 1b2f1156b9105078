import type { Meta } from "../../shared/chapter/chapter.ts";
import type { OwnFiles } from "../../shared/chapter/own-files.ts";
import type { Params, Values } from "../../shared/chapter/params.ts";
import { DEFAULT_BINDING_BYTES } from "../../shared/gpu/room.ts";
import { surveyOf } from "../../shared/scene/survey.ts";
import { MAX_SHELLS, shellsThatFit } from "./room.ts";
import { VIEWS } from "./scenery/meshes.ts";

const inFur = { effect: ["fur"] } as const;
const inSplit = { effect: ["split"] } as const;
const inLibrarySplit = { effect: ["split"], way: ["library"] } as const;

export const params = {
  effect: {
    kind: "choice",
    label: "Effect",
    help: "The geometry shader to run on the mesh.",
    default: "fur",
    options: ["fur", "split", "drop", "explode"],
  },
  shape: {
    kind: "choice",
    label: "Shape",
    help: "The mesh that goes in.",
    default: "knot",
    options: ["knot", "ball", "cube", "triangle"],
    replacedBy: "model",
  },

  shells: {
    kind: "slider",
    label: "Shells",
    help: "The copies of the surface that slice through the fur, the skin included.",
    default: 24,
    min: 1,
    max: MAX_SHELLS,
    step: 1,
    when: inFur,
  },
  fins: {
    kind: "choice",
    label: "Fins",
    help: "Cards of hair along the silhouette. Marked ones are plain teal.",
    default: "on",
    options: ["on", "off", "marked"],
    when: inFur,
  },
  furLength: {
    kind: "slider",
    label: "Fur length",
    help: "The length of the longest hairs.",
    default: 0.14,
    min: 0.02,
    max: 0.4,
    step: 0.01,
    when: inFur,
  },
  breeze: {
    kind: "slider",
    label: "Breeze",
    help: "How far the hairs sway.",
    default: 0.5,
    min: 0,
    max: 1,
    step: 0.05,
    when: inFur,
  },

  way: {
    kind: "choice",
    label: "Way",
    help: "Run the split with the library, or with a hand-built compute pass and a draw.",
    default: "library",
    options: ["library", "by-hand"],
    when: inSplit,
  },
  lift: {
    kind: "slider",
    label: "Lift",
    help: "Raises the three pieces like steps, to show what lies between them.",
    default: 0.06,
    min: 0,
    max: 0.4,
    step: 0.01,
    when: inSplit,
  },
  maxVertices: {
    kind: "slider",
    label: "Max vertex count",
    help: "The most vertices that an invocation may emit. The split needs 9.",
    default: 9,
    min: 1,
    max: 9,
    step: 1,
    when: inLibrarySplit,
  },
  cullBackFaces: {
    kind: "switch",
    label: "Cull back faces",
    help: "Hides triangles that face away. When shown, they are coral.",
    default: false,
    when: inSplit,
  },
  forgetRestart: {
    kind: "switch",
    label: "Forget the restart",
    help: "Leaves the three pieces in one strip, which makes seven triangles.",
    default: false,
    when: inLibrarySplit,
    bug: true,
  },
  wrongW: {
    kind: "switch",
    label: "Wrong w",
    help: "Gives the centroid w = 1, although it is in clip space.",
    default: false,
    when: inSplit,
    bug: true,
  },

  dropShare: {
    kind: "slider",
    label: "Share dropped",
    help: "The share of the surface that the moving band covers.",
    default: 0.4,
    min: 0,
    max: 1,
    step: 0.01,
    when: { effect: ["drop"] },
  },
  ghost: {
    kind: "switch",
    label: "Ghost",
    help: "Shows the mesh that went in as a dim shape, behind what is left of it.",
    default: false,
    when: { effect: ["drop"] },
  },

  blast: {
    kind: "slider",
    label: "Blast",
    help: "How far the pieces fly.",
    default: 0.7,
    min: 0,
    max: 2,
    step: 0.05,
    when: { effect: ["explode"] },
  },
  spin: {
    kind: "slider",
    label: "Spin",
    help: "How far the pieces tumble on the way, in radians.",
    default: 5,
    min: 0,
    max: 12,
    step: 0.1,
    when: { effect: ["explode"] },
  },

  wireframe: {
    kind: "switch",
    label: "Wireframe",
    help: "Outlines each triangle that came out.",
    default: true,
    when: { effect: ["split", "drop", "explode"] },
  },
} as const satisfies Params;

export type Settings = Values<typeof params>;

export const meta: Meta<typeof params> = {
  title: "Geometry shader basics",
  summary: "Split, drop and explode triangles, grow fur, and build the stage that WebGPU lacks.",
  description: "A trefoil knot covered in soft coral, gold and violet fur that sways in a breeze.",
  params,
  time: 1,
  animated: ({ effect }) => effect !== "split",
  tryNext: [
    { set: "shells=6 fins=marked", why: "see the shells and fins that the fur is made of" },
    { set: "effect=explode", why: "blow the shape into flying pieces" },
    { set: "effect=drop shape=ball", why: "peel a ball by emitting nothing" },
    {
      set: "effect=split shape=triangle forgetRestart=on",
      why: "get 7 triangles where 3 were meant",
    },
  ],
  benchmarks: [
    { name: "split, by hand", set: "effect=split way=by-hand" },
    { name: "split, library", set: "effect=split" },
    { name: "fur, 8 shells", set: "shells=8" },
    { name: "fur, 24 shells", set: "" },
    { name: "fur, 24 shells, no fins", set: "fins=off" },
  ],

  takes: { model: "the shape" },
  defaultsFor,

  orbit({ effect, shape, furLength, lift }, { model } = {}) {
    const { distance, yaw, pitch, edge } = model
      ? { distance: 3.6, ...surveyOf(model).view, edge: surveyOf(model).longestEdge }
      : VIEWS[shape];
    // Fur and flying pieces reach past the mesh, so the camera stands back for them.
    const room = { split: 1, drop: 1, explode: 1.36, fur: 1.14 }[effect];
    // Long fur and high steps need more still. A step grows with its triangle.
    const overhang = { split: 2 * edge * (lift - 0.1), drop: 0, explode: 0, fur: furLength - 0.18 };
    const further = 3 * Math.max(overhang[effect], 0);
    const drift = effect === "explode" ? 0.3 : 0;
    return { target: [drift, 0.04, 0], distance: room * distance + further, yaw, pitch };
  },
};

/** Fewer shells than this do not look like fur. */
const FEWEST_SHELLS = 6;
/** Past this many triangles, their outlines would hide them. */
const MOST_OUTLINED = 20_000;

/** Settings that suit a student's own model. */
function defaultsFor({ model }: OwnFiles): Partial<Settings> {
  if (!model) return {};
  const triangles = model.indices.length / 3;
  const shells = Math.min(params.shells.default, shellsThatFit(triangles, DEFAULT_BINDING_BYTES));
  const { area, longestEdge } = surveyOf(model);
  // A model with little surface has thin limbs, which long fur would swallow.
  const furLength = Math.round(4 * Math.sqrt(area)) / 100;
  return {
    effect: shells >= FEWEST_SHELLS ? "fur" : "explode",
    shells: Math.max(1, shells),
    furLength: Math.min(Math.max(furLength, 0.03), params.furLength.default),
    // The lift grows with a triangle, and would tear a coarse model apart.
    lift: longestEdge > 0.7 ? 0.02 : params.lift.default,
    // The band may drop the whole of a single quad.
    ghost: true,
    wireframe: triangles <= MOST_OUTLINED,
  };
}

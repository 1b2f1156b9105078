import type { Meta } from "../../shared/chapter/chapter.ts";
import type { Params, Values } from "../../shared/chapter/params.ts";
import { FIRST_TREE } from "./scenery/planting.ts";

export const params = {
  trees: {
    kind: "slider",
    label: "Trees",
    help: "The number of points. The forest grows outwards from the first.",
    default: 30_000,
    min: 1,
    max: 250_000,
    step: 1,
    logarithmic: true,
  },
  treeSize: {
    kind: "slider",
    label: "Tree size",
    help: "Scales the width and height that each point carries.",
    default: 1,
    min: 0.1,
    max: 1.6,
    step: 0.05,
  },
  viewpoint: {
    kind: "choice",
    label: "Viewpoint",
    help: "Over the hills, beside the first tree, straight above it, or looking up at the sky.",
    default: "hills",
    options: ["hills", "close", "overhead", "sky"],
  },
  facing: {
    kind: "choice",
    label: "Facing",
    help: "An upright billboard turns about y alone. A full one also tips back to face the eye.",
    default: "upright",
    options: ["upright", "full"],
  },
  method: {
    kind: "choice",
    label: "Method",
    help: "How a point becomes a quad. All three draw the same picture.",
    default: "geometry-shader",
    options: ["four-vertices", "geometry-shader", "instanced"],
  },
  surface: {
    kind: "choice",
    label: "Surface",
    help: "The trees, the bare quads in a colour for each layer, or a colour for each mip level.",
    default: "foliage",
    options: ["foliage", "quads", "mip-levels"],
  },
  edges: {
    kind: "choice",
    label: "Edges",
    help: "Alpha keeps or drops a whole pixel, or covers some of its four samples.",
    default: "alpha-to-coverage",
    options: ["alpha-test", "alpha-to-coverage"],
    when: { surface: ["foliage"], blendUnsorted: [false] },
  },
  mipmaps: {
    kind: "switch",
    label: "Mipmaps",
    help: "Off, every tree is sampled from the full-size picture, however small it is on screen.",
    default: true,
    when: { surface: ["foliage", "mip-levels"] },
  },
  scenery: {
    kind: "choice",
    label: "Scenery",
    help: "Hills and sky, the same with the sky's cube faces tinted, or the trees alone.",
    default: "landscape",
    options: ["landscape", "cube-faces", "none"],
  },
  noFallbackAxis: {
    kind: "switch",
    label: "No fallback axis",
    help: "Normalises a zero vector when the eye is straight above a tree, which then vanishes.",
    default: false,
    bug: true,
    when: { viewpoint: ["overhead"], facing: ["full"] },
  },
  centerOnGround: {
    kind: "switch",
    label: "Centre on the ground",
    help: "Puts each point at ground level, which buries the lower half of its tree.",
    default: false,
    bug: true,
  },
  blendUnsorted: {
    kind: "switch",
    label: "Blend without sorting",
    help: "Blends by alpha and writes depth, so a quad's clear corners hide the trees behind.",
    default: false,
    bug: true,
    when: { surface: ["foliage"] },
  },
  darkFringes: {
    kind: "switch",
    label: "Dark fringes",
    help: "Does not divide by alpha, so the black of empty texels seeps into the leaves.",
    default: false,
    bug: true,
    when: { surface: ["foliage"] },
  },
} as const satisfies Params;

export type Settings = Values<typeof params>;

export const meta: Meta<typeof params> = {
  title: "Billboards",
  summary: "Grow a forest from points, each turned into a picture that faces the eye.",
  description: "An autumn forest of green, gold and red trees round a lake, on rolling hills " +
    "that fade into haze under a low sun.",
  params,
  time: 0,
  animated: () => false,
  tryNext: [
    { set: "surface=quads viewpoint=close", why: "the flat quads behind the trick" },
    { set: "trees=250000 method=instanced", why: "a quarter of a million, at 20 bytes each" },
    { set: "surface=mip-levels", why: "which mip level each tree is drawn from" },
    { set: "blendUnsorted=on", why: "a classic bug" },
  ],
  benchmarks: [
    { name: "Hills, sky and one tree", set: "trees=1 method=instanced" },
    { name: "Four vertices", set: "trees=250000 method=four-vertices" },
    { name: "Geometry shader", set: "trees=250000" },
    { name: "Instanced", set: "trees=250000 method=instanced" },
    { name: "Four vertices, tiny trees", set: "trees=250000 treeSize=0.1 method=four-vertices" },
    { name: "Geometry shader, tiny trees", set: "trees=250000 treeSize=0.1" },
    { name: "Instanced, tiny trees", set: "trees=250000 treeSize=0.1 method=instanced" },
  ],
  takes: { texture: "the trees' pictures" },
  // Few and near enough to make the picture out, even one with no clear parts to see past.
  defaultsFor: ({ texture }) => texture ? { trees: 3000, viewpoint: "close" } : {},
  textureHiddenBy: ({ surface }) => surface === "foliage" ? undefined : "surface",

  orbit({ viewpoint }) {
    const { x, y: ground, z } = FIRST_TREE;
    const lens = { fieldOfView: 38, near: 1, far: 9000 };
    switch (viewpoint) {
      case "hills":
        return { ...lens, target: [x, ground + 25, z], distance: 100, yaw: -4, pitch: 8 };
      case "close":
        return { ...lens, target: [x, ground + 8, z], distance: 30, yaw: 4, pitch: 2 };
      case "overhead":
        return { ...lens, target: [x, ground, z], distance: 110, yaw: 0, pitch: 90 };
      case "sky": {
        const wideLens = { ...lens, fieldOfView: 75 };
        return { ...wideLens, target: [x, ground + 30, z], distance: 20, yaw: -33, pitch: -16 };
      }
    }
  },
};

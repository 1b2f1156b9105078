import type { Meta } from "../../shared/chapter/chapter.ts";
import type { OwnFiles } from "../../shared/chapter/own-files.ts";
import type { Params, Values } from "../../shared/chapter/params.ts";
import { DEFAULT_BINDING_BYTES } from "../../shared/gpu/room.ts";
import { surveyOf } from "../../shared/scene/survey.ts";
import { deepestLevel, MAX_LEVEL } from "./level.ts";
import { sway } from "./matrices.ts";

const BUG = { kind: "switch", default: false, bug: true } as const;

export const params = {
  shape: {
    kind: "choice",
    label: "Shape",
    help: "The mesh that is subdivided.",
    default: "icosahedron",
    options: ["icosahedron", "triangle", "cube"],
    replacedBy: "model",
  },
  surface: {
    kind: "choice",
    label: "Surface",
    help: "Leaves the vertices in their triangle's plane, or pushes them out to the unit sphere.",
    default: "sphere",
    options: ["flat", "sphere"],
  },
  levelBy: {
    kind: "choice",
    label: "Level by",
    help: "Takes the level from its slider, or from the camera's distance.",
    default: "slider",
    options: ["slider", "distance"],
  },
  level: {
    kind: "slider",
    label: "Level",
    help: "How many times every triangle is split into four.",
    default: 4,
    min: 0,
    max: MAX_LEVEL,
    step: 1,
    when: { levelBy: ["slider"] },
  },
  distance: {
    kind: "slider",
    label: "Camera distance",
    help: "How far the camera stands from the centre of the mesh.",
    default: 3.8,
    min: 1.5,
    max: 60,
    step: 0.1,
    logarithmic: true,
  },
  edgePixels: {
    kind: "slider",
    label: "Edge in pixels",
    help: "Splitting stops when edges look about this long, or shorter.",
    default: 40,
    min: 8,
    max: 160,
    step: 1,
    when: { levelBy: ["distance"] },
  },
  wireframe: {
    kind: "switch",
    label: "Wireframe",
    help: "Draws the edges of the triangles over the surface.",
    default: true,
  },
  texture: {
    kind: "switch",
    label: "Texture",
    help: "Shows the texture, or plain glaze to judge the lighting by.",
    default: true,
  },
  mapping: {
    kind: "choice",
    label: "Mapping",
    help: "Averages the mesh's own texture coordinates, or takes longitude and latitude.",
    default: "globe",
    options: ["mesh", "globe"],
    when: { texture: [true] },
  },
  tiles: {
    kind: "slider",
    label: "Tiles",
    help: "The object's texture matrix: how often the texture repeats each way.",
    default: 1,
    min: 1,
    max: 4,
    step: 1,
    when: { texture: [true] },
  },
  slide: {
    kind: "slider",
    label: "Slide",
    help: "The material's texture matrix: how much is added to u.",
    default: 0.22,
    min: 0,
    max: 0.9,
    step: 0.01,
    when: { texture: [true] },
  },
  forgetRestart: {
    ...BUG,
    label: "Forget the restart",
    help: "Runs the two strips together, which makes six triangles where four were meant.",
  },
  flipTip: {
    ...BUG,
    label: "Flip the tip",
    help: "Emits the strip of three the wrong way round, so that it is culled.",
  },
  normalFromPosition: {
    ...BUG,
    label: "Normal from position",
    help: "Uses a midpoint's position as its normal, which is right only on a sphere.",
    when: { surface: ["flat"] },
  },
  splitHalf: {
    ...BUG,
    label: "Split only half",
    help: "Leaves the triangles on the left whole, so that cracks open beside them.",
  },
  ignoreSeam: {
    ...BUG,
    label: "Ignore the seam",
    help: "Lets a triangle that straddles the seam run backwards through the whole texture.",
    when: { texture: [true], mapping: ["globe"] },
  },
  ignorePoles: {
    ...BUG,
    label: "Ignore the poles",
    help: "Gives a pole the same u in all its triangles, which twists the texture round it.",
    when: { texture: [true], mapping: ["globe"] },
  },
  matrixEveryLevel: {
    ...BUG,
    label: "Matrix at every level",
    help: "Also applies the texture matrix in the shader whose output is fed back.",
    when: { texture: [true], mapping: ["mesh"] },
  },
  transposeMatrix: {
    ...BUG,
    label: "Transpose the matrix",
    help: "Uploads the texture matrix with rows for columns, which loses the slide.",
    when: { texture: [true] },
  },
} as const satisfies Params;

export type Settings = Values<typeof params>;

export const meta: Meta<typeof params> = {
  title: "Subdivision",
  summary: "Split each triangle into four, feed the result back, and turn 20 faces into a globe.",
  description: "A globe of gold continents and blue seas, under a fine net of triangles.",
  params,
  time: 0,
  tryNext: [
    { set: "level=1", why: "see the first split of each face" },
    { set: "shape=icosahedron level=6 wireframe=off", why: "make a globe of 81,920 triangles" },
    { set: "levelBy=distance distance=12", why: "let the camera choose the level" },
    { set: "ignoreSeam=on ignorePoles=on", why: "break the texture at the seam and the pole" },
  ],
  benchmarks: [
    { name: "level 0", set: "level=0 mapping=mesh" },
    { name: "level 3", set: "level=3 mapping=mesh" },
    { name: "level 5", set: "level=5 mapping=mesh" },
    { name: "level 6", set: "level=6 mapping=mesh" },
    { name: "level 6, globe mapping", set: "level=6" },
  ],
  takes: { model: "the shape", texture: "the map" },
  defaultsFor,
  textureHiddenBy: ({ texture }) => texture ? undefined : "texture",
  orbit({ shape, distance }, { model, texture } = {}) {
    if (model) return { target: [0, 0, 0], distance, ...surveyOf(model).view };
    if (texture && shape === "icosahedron") {
      return { target: [0, 0, 0], distance, yaw: 0, pitch: 0 };
    }
    return shape === "triangle"
      ? { target: [0, 0.44, 0.45], distance, yaw: 0, pitch: 30, fieldOfView: 24 }
      : { target: [0, 0, 0], distance, yaw: -16, pitch: 30 };
  },
  outputToWorld: sway,
};

/** About as many triangles as the eye can tell apart. */
const LEGIBLE = 3000;
/** Past this many, the wires would hide the surface. */
const MOST_OUTLINED = 100_000;

/** Settings that suit a student's own model and picture. */
function defaultsFor({ model, texture }: OwnFiles): Partial<Settings> {
  // The side that faces the camera has u = 0, and the middle of a picture is at 0.5.
  if (!model) return texture ? { slide: 0.5 } : {};
  const triangles = model.indices.length / 3;
  const legible = [3, 2].find((level) => triangles * 4 ** level <= LEGIBLE) ?? 1;
  const level = Math.min(legible, deepestLevel(triangles, DEFAULT_BINDING_BYTES));
  return {
    surface: "flat",
    level,
    wireframe: triangles * 4 ** level <= MOST_OUTLINED,
    mapping: "mesh",
    slide: 0,
  };
}

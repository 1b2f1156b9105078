import type { Meta } from "../../shared/chapter/chapter.ts";
import type { Params, Values } from "../../shared/chapter/params.ts";
import type { Vec3 } from "../../shared/scene/camera.ts";

/** What the camera looks at. */
export const TARGET: Vec3 = [0, 0, 0];

const WITH_SHELL = { effect: ["shell", "both"], show: ["all", "glow"] } as const;
const WITH_BLOOM = { effect: ["bloom", "both"] } as const;
const WITH_SURFACE = { show: ["all", "surface"] } as const;
const SHELL_BUG = { kind: "switch", default: false, bug: true, when: WITH_SHELL } as const;

export const params = {
  effect: {
    kind: "choice",
    label: "Effect",
    help: "A glow from a second draw of the mesh, or from blurring the picture.",
    default: "shell",
    options: ["shell", "bloom", "both"],
  },
  show: {
    kind: "choice",
    label: "Show",
    help: "The whole technique, or one pass alone.",
    default: "all",
    options: ["all", "surface", "glow"],
    when: { effect: ["shell", "both"] },
  },
  shape: {
    kind: "choice",
    label: "Shape",
    help: "The mesh that both passes draw.",
    default: "sphere",
    options: ["sphere", "cube", "knot"],
    replacedBy: "model",
  },
  offset: {
    kind: "slider",
    label: "Move",
    help: "The object's place along x.",
    default: 0.3,
    min: -1.5,
    max: 1.5,
    step: 0.05,
  },
  scale: {
    kind: "slider",
    label: "Scale",
    help: "The object's size.",
    default: 1.1,
    min: 0.3,
    max: 1.5,
    step: 0.05,
  },
  tilt: {
    kind: "slider",
    label: "Tilt",
    help: "How far its axis leans, in degrees.",
    default: 23.4,
    min: 0,
    max: 90,
    step: 0.1,
  },
  stars: { kind: "switch", label: "Stars", help: "The sky behind it.", default: true },
  lighting: {
    kind: "choice",
    label: "Lighting",
    help: "Lambert stops at the edge of night; half-Lambert wraps round.",
    default: "half-lambert",
    options: ["half-lambert", "lambert"],
    when: WITH_SURFACE,
  },
  lightPower: {
    kind: "slider",
    label: "Light power",
    help: "The exponent of half-Lambert. More gives a darker night.",
    default: 4.5,
    min: 1,
    max: 8,
    step: 0.1,
    when: { ...WITH_SURFACE, lighting: ["half-lambert"] },
  },
  color: {
    kind: "color",
    label: "Colour",
    help: "The colour of the halo.",
    default: "#5aa2f0",
    when: WITH_SHELL,
  },
  thickness: {
    kind: "slider",
    label: "Thickness",
    help: "How far the shell stands off the surface, in world units.",
    default: 0.22,
    min: 0.01,
    max: 0.6,
    step: 0.01,
    when: WITH_SHELL,
  },
  falloff: {
    kind: "slider",
    label: "Falloff",
    help: "The exponent of the intensity. More holds the glow closer.",
    default: 8,
    min: 0.5,
    max: 16,
    step: 0.1,
    when: WITH_SHELL,
  },
  profile: {
    kind: "choice",
    label: "Profile",
    help: "Fitted fades to nothing at the rim. Wrapped leaves an edge, but suits any mesh.",
    default: "fitted",
    options: ["fitted", "wrapped"],
    when: WITH_SHELL,
  },
  axis: {
    kind: "choice",
    label: "Glow axis",
    help: "From the eye to each pixel, or to the object's centre.",
    default: "per-pixel",
    options: ["per-pixel", "per-object"],
    when: WITH_SHELL,
  },
  sunlit: {
    kind: "slider",
    label: "Sunlit",
    help: "How much the halo dims on the night side.",
    default: 0.9,
    min: 0,
    max: 1,
    step: 0.05,
    when: WITH_SHELL,
  },
  srcFactor: {
    kind: "choice",
    label: "Source factor",
    help: "What the shell's colour is multiplied by.",
    default: "src-alpha",
    options: ["src-alpha", "one", "one-minus-src-alpha", "zero"],
    when: WITH_SHELL,
  },
  dstFactor: {
    kind: "choice",
    label: "Destination factor",
    help: "What the colour already there is multiplied by.",
    default: "one",
    options: ["one", "one-minus-src-alpha", "zero"],
    when: WITH_SHELL,
  },
  bloomStage: {
    kind: "choice",
    label: "Bloom stage",
    help: "The result, or one of the textures on the way to it.",
    default: "result",
    options: ["result", "scene", "bright", "across", "down"],
    when: WITH_BLOOM,
  },
  threshold: {
    kind: "slider",
    label: "Threshold",
    help: "Only light above this level blooms.",
    default: 0.2,
    min: 0,
    max: 1.5,
    step: 0.05,
    when: WITH_BLOOM,
  },
  bloomRadius: {
    kind: "slider",
    label: "Bloom radius",
    help: "The blur's standard deviation, as a share of the picture's height.",
    default: 0.035,
    min: 0.005,
    max: 0.06,
    step: 0.005,
    when: WITH_BLOOM,
  },
  bloomStrength: {
    kind: "slider",
    label: "Bloom strength",
    help: "How much of the blur is added back.",
    default: 1.6,
    min: 0,
    max: 4,
    step: 0.1,
    when: WITH_BLOOM,
  },
  skipWorldMatrix: {
    ...SHELL_BUG,
    label: "No world matrix",
    help: "The shell stays where the mesh was modelled.",
  },
  splitNormals: {
    ...SHELL_BUG,
    label: "Split normals",
    help: "Each face moves along its own normal, and the shell tears.",
    when: { ...WITH_SHELL, shape: ["cube"] },
  },
  frontFaces: { ...SHELL_BUG, label: "Front faces", help: "Culls the wrong side of the shell." },
  depthWrite: {
    ...SHELL_BUG,
    label: "Write depth",
    help: "Parts of the shell hide each other.",
    when: { ...WITH_SHELL, shape: ["knot"] },
  },
  destAlpha: {
    ...SHELL_BUG,
    label: "Destination alpha",
    help: "Multiplies the sky by its alpha, which is 0.",
  },
  intensityTwice: {
    ...SHELL_BUG,
    label: "Intensity twice",
    help: "Scales the colour as well as alpha.",
  },
  normalizeFour: {
    ...SHELL_BUG,
    label: "Normalise with w",
    help: "Counts w = 1 in the normal's length.",
  },
  cameraAxis: {
    ...SHELL_BUG,
    label: "Camera's axis",
    help: "Takes the way the camera faces for the glow axis.",
  },
  swapCross: {
    kind: "switch",
    label: "Swap the cross product",
    help: "Builds the camera's y as x × z.",
    default: false,
    bug: true,
  },
} as const satisfies Params;

export type Settings = Values<typeof params>;

/** Upright and in the middle. A longer dusk shows more of it. */
const FOR_A_PICTURE: Partial<Settings> = { offset: 0, tilt: 0, lightPower: 2 };

/** With a halo that suits any mesh and keeps thin limbs apart. */
const FOR_A_MODEL: Partial<Settings> = {
  ...FOR_A_PICTURE,
  shape: "cube", // not drawn, but it offers "Split normals", as a model may have sharp edges too
  scale: 1.15,
  profile: "wrapped",
  thickness: 0.09,
  falloff: 4,
  sunlit: 0.3,
};

export const meta: Meta<typeof params> = {
  title: "Multi-pass glow",
  summary: "Draw a mesh twice to give it a halo, then compare that with screen-space bloom.",
  description: "The Earth turns among the stars inside a soft blue halo. Clouds swirl over its " +
    "day side, and towns shine on its night side.",
  params,
  time: 58,
  tryNext: [
    { set: "show=glow", why: "the second pass alone" },
    { set: "color=#f2705b thickness=0.4 sunlit=0", why: "a halo of fire" },
    { set: "effect=bloom", why: "a glow made from the picture" },
    { set: "shape=cube profile=wrapped falloff=2 splitNormals=on", why: "a shell that tears" },
    { set: "skipWorldMatrix=on offset=1 scale=0.6", why: "a halo left behind" },
  ],
  benchmarks: [
    { name: "No glow", set: "show=surface" },
    { name: "Shell", set: "effect=shell" },
    { name: "Bloom", set: "effect=bloom" },
    { name: "Shell and bloom", set: "effect=both" },
  ],
  takes: { model: "the globe", texture: "the Earth's map" },
  defaultsFor: ({ model, texture }) => model ? FOR_A_MODEL : texture ? FOR_A_PICTURE : {},
  textureHiddenBy: ({ effect, show }) => effect !== "bloom" && show === "glow" ? "show" : undefined,
  orbit(_, { model, texture } = {}) {
    // At the opening time the globe is 12° short of a full turn, and a picture's middle with it.
    const [yaw, pitch] = model ? [-40, 14] : texture ? [-12, 0] : [0, 14];
    return { target: TARGET, distance: 4.7, yaw, pitch };
  },
};

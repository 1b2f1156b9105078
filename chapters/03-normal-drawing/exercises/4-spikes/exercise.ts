import { mat4, vec3 } from "gl-matrix";
import { cameraFrom, type Orbit } from "../../../../shared/scene/camera.ts";
import { sphere, torus } from "../../../../shared/scene/shapes.ts";
import { geometryExercise, type GeometryInput } from "../../../../shared/workbook/kit/mod.ts";
import { placedPoints } from "../models.ts";
import { diagnose } from "./diagnose.ts";

function seenFrom(input: GeometryInput, yaw: number, pitch: number, width: number): GeometryInput {
  const orbit: Orbit = { target: input.orbit!.target!, distance: 4.6, yaw, pitch };
  const { eyeWorld } = cameraFrom(orbit, 1);
  return { ...input, orbit, uniforms: { ...input.uniforms, eyeWorld, width } };
}

/**
 * Adds vertices on the near and the far side whose normals just miss the line of sight, by less than
 * the limit and by more. The model must be scaled evenly.
 */
function withSomeEndOn(input: GeometryInput): GeometryInput {
  const { world, eyeWorld } = input.uniforms as { world: mat4; eyeWorld: vec3 };
  const toEye = vec3.normalize([], vec3.transformMat4([], eyeWorld, mat4.invert([], world)!));
  const aside = vec3.normalize([], vec3.cross([], toEye, [0, 1, 0]));
  const endOn = [[1, 0.0006], [-1, 0.0006], [1.1, 0.0015], [-1.1, 0.0015]].map((
    [reach, angle],
  ) => ({
    position: vec3.scale([], toEye, reach),
    normal: vec3.scaleAndAdd([], vec3.scale([], toEye, Math.sign(reach)), aside, angle),
  }));
  return { ...input, vertices: [...endOn, ...input.vertices] };
}

export default geometryExercise({
  title: "Turn spikes to face the eye",
  kind: "challenge",
  task: "The lesson's ribbons have a width in pixels. Give the normals a width in the world " +
    "instead: draw each as a thin triangle, turned about the normal to face the eye. In the " +
    "starter, every triangle's base lies along the x axis, so some are slivers and some show " +
    "their violet backs.",
  hints: [
    "The yellow edge must be square to the normal. To look its widest, what else must it be " +
    "square to?",
    "The line of sight runs from `baseWorld` to the eye, so it differs for every spike. One " +
    "product is perpendicular to two vectors; for unit vectors its length is the sine of the " +
    "angle between them.",
    "Take `cross(normalWorld, normalize(params.eyeWorld - baseWorld))`, and return if it is " +
    "shorter than `1e-3`. Scale it to half the width, then emit the base minus it, the base plus " +
    "it, and the tip.",
  ],
  explanation: "The edge is perpendicular to both the normal and the line of sight, so it lies " +
    "along their cross product. Seen from the eye with the normal pointing up, that product " +
    "points right, so left, right, tip is anticlockwise. Its length is the sine of the angle " +
    "between the two, which gives the test for a normal seen end on. Chapter 4 turns trees to " +
    "the eye in the same way.",
  inputTopology: "point-list",
  outputTopology: "triangle-strip",
  maxVertices: 6,
  cases: [
    seenFrom(placedPoints("a stretched ball", sphere(19, 11), 8, [1.3, 0.9, 1]), 31, 17, 0.09),
    seenFrom(placedPoints("a ring", torus(13, 5), 9, [1, 1.1, 1.4]), -52, 33, 0.13),
    withSomeEndOn(seenFrom(
      placedPoints("a ball with normals along the line of sight", sphere(7, 5), 10, [1, 1, 1]),
      12,
      -21,
      0.11,
    )),
  ],
  passage: "lines-wider-than-a-pixel",
  diagnose,
  mistakes: [{
    id: "backwards",
    message: "Your spikes turn their backs to the eye. Swap the two yellow corners, or the two " +
      "sides of the cross product.",
    passage: "face-normals",
    edits: { "params.width": "-params.width" },
  }, {
    id: "not-normalised",
    message: "Your spikes grow thin as they turn towards the eye. The cross product of two unit " +
      "vectors is shorter than 1 unless they are perpendicular: normalise it.",
    passage: "face-normals",
    edits: { "normalize(across)": "across" },
  }, {
    id: "twice-as-wide",
    message: "Your spikes are twice as wide as they should be. Each side gets half of the width.",
    passage: "lines-wider-than-a-pixel",
    edits: { "params.width / 2": "params.width" },
  }, {
    id: "eye-as-direction",
    message: "You took the eye's position for the direction to it, which is true only at the " +
      "origin. Subtract the spike's base.",
    passage: "lines-wider-than-a-pixel",
    edits: { "params.eyeWorld - baseWorld": "params.eyeWorld" },
  }, {
    id: "no-guard",
    message: "A normal within 0.001 radians of the line of sight still gets a spike. Test the " +
      "cross product of two unit vectors, and return before you normalise it.",
    passage: "face-normals",
    edits: { "if (length(across) < 1e-3) { return; }": "" },
  }],
});

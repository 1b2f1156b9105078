import { type Mesh, meshFrom } from "../../../shared/scene/mesh.ts";
import { cube, knot, sphere } from "../../../shared/scene/shapes.ts";

/** Lopsided, so that a mix-up of its corners shows. */
function triangle(): Mesh {
  const corners = [[-1.1, -0.75], [1.15, -0.55], [-0.15, 0.85]];
  return meshFrom(
    corners.map(([x, y]) => ({ position: [x, y, 0], normal: [0, 0, 1], uv: [x, y] })),
    [0, 1, 2],
  );
}

export const MESHES = {
  knot: (): Mesh => knot(96, 10, 0.1),
  ball: (): Mesh => sphere(30, 18),
  cube,
  triangle,
};

/** Where each looks its best from, and about how long its longest edge is. */
export const VIEWS = {
  knot: { distance: 3.3, yaw: 12, pitch: 8, edge: 0.2 },
  ball: { distance: 3.9, yaw: 28, pitch: 20, edge: 0.3 },
  cube: { distance: 3.9, yaw: 28, pitch: 20, edge: 1.6 },
  triangle: { distance: 3.7, yaw: 16, pitch: -22, edge: 2.3 },
};

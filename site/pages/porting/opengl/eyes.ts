// The calls that take the place of one layered draw.
import type { BufferInput, GeometryStage } from "../../../../shared/geometry/mod.ts";

/** `stage` runs eyes.wgsl, `fragment` paints its triangles, and `texture` has two layers. */
export function drawEyes(
  stage: GeometryStage,
  input: BufferInput,
  fragment: GPUFragmentState,
  texture: GPUTexture,
): void {
  const { device } = stage;
  const encoder = device.createCommandEncoder({ label: "eyes" });
  // #region layers
  const layers = { field: "layer", count: 2 };
  const target = stage.createTarget(stage.capacityFor(input.count / 3), { layers });
  const vertex = target.vertexStage("clip");
  const pipeline = device.createRenderPipeline({ layout: "auto", vertex, fragment });

  stage.run(encoder, { input, target });
  for (let layer = 0; layer < layers.count; layer++) {
    const view = texture.createView({ dimension: "2d", baseArrayLayer: layer });
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }],
    });
    pass.setPipeline(pipeline);
    target.draw(pass, layer);
    pass.end();
  }
  // #endregion
  device.queue.submit([encoder.finish()]);
  target.destroy();
}

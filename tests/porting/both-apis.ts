// The same small draw on Mesa's OpenGL and on WebGPU. Pictures come back in each API's row order.
import type { Counters } from "../../shared/geometry/mod.ts";
import { readTexture } from "../../shared/gpu/readback.ts";
import { testDevice } from "../../shared/testing/gpu.ts";
import {
  capture,
  checkErrors,
  countPrimitives,
  createGlBuffer,
  createOne,
  GL,
  type Gl,
  type ProgramSource,
  takeGlBuffer,
  useProgram,
} from "../opengl/mod.ts";
import { submit } from "../passes.ts";

export const SIDE = 8;

export interface Scene {
  /** One attribute for each vertex, at location 0. They make a list of triangles. */
  vertices: number[][];
  /** The buffer at binding 0. */
  uniform?: Float32Array<ArrayBuffer>;
  /** RGBA8 rows, at binding 0: a `sampler2DArray`, or a `texture_2d` with its sampler at 1. */
  image?: Uint8Array<ArrayBuffer>;
  cull?: boolean;
}

export interface Drawn {
  color: Uint8Array<ArrayBuffer>;
  depth: Float32Array;
}

/** The same picture, with its rows in the opposite order. */
export function turnOver(picture: ArrayLike<number>): number[] {
  const row = picture.length / SIDE;
  return Array.from(picture, (_, i) => picture[(SIDE - 1 - Math.floor(i / row)) * row + i % row]);
}

/** Reads packed floats from `buffer`. `sizes` has the number in each attribute. */
export function useVertices(gl: Gl, buffer: number, sizes: number[]): void {
  gl.bindVertexArray(createOne(gl.createVertexArrays));
  gl.bindBuffer(GL.ARRAY_BUFFER, buffer);
  const bytesBefore = (end: number): number => sizes.slice(0, end).reduce((a, b) => a + 4 * b, 0);
  sizes.forEach((size, i) => {
    gl.enableVertexAttribArray(i);
    gl.vertexAttribPointer(i, size, GL.FLOAT, 0, bytesBefore(sizes.length), BigInt(bytesBefore(i)));
  });
}

/** What `draw` stores by transform feedback, in a buffer with room for `floats`. */
export function captureFloats(
  gl: Gl,
  mode: number,
  floats: number,
  draw: () => void,
): Counters & { stored: number[] } {
  const buffer = createGlBuffer(gl, new Float32Array(floats));
  const counters = countPrimitives(gl, () => capture(gl, mode, buffer, draw));
  return { ...counters, stored: [...new Float32Array(takeGlBuffer(gl, buffer, 4 * floats))] };
}

function createGlTexture(gl: Gl, format: number, layers: number): number {
  const texture = createOne((count, ids) => gl.createTextures(GL.TEXTURE_2D_ARRAY, count, ids));
  gl.textureStorage3D(texture, 1, format, SIDE, SIDE, layers);
  return texture;
}

/** The layers' pictures follow each other. */
export function drawOnMesa(gl: Gl, program: ProgramSource, scene: Scene, layers = 1): Drawn {
  const { vertices, uniform, image, cull } = scene;
  useProgram(gl, program, SIDE);
  useVertices(gl, createGlBuffer(gl, new Float32Array(vertices.flat())), [vertices[0].length]);
  if (uniform) gl.bindBufferBase(GL.UNIFORM_BUFFER, 0, createGlBuffer(gl, uniform));
  if (image) {
    const texture = createGlTexture(gl, GL.RGBA8, 1);
    gl.textureSubImage3D(texture, 0, 0, 0, 0, SIDE, SIDE, 1, GL.RGBA, GL.UNSIGNED_BYTE, image);
    gl.bindTextureUnit(0, texture);
  }
  const colorTexture = createGlTexture(gl, GL.RGBA8, layers);
  const depthTexture = createGlTexture(gl, GL.DEPTH_COMPONENT32F, layers);
  const framebuffer = createOne(gl.createFramebuffers);
  gl.namedFramebufferTexture(framebuffer, GL.COLOR_ATTACHMENT0, colorTexture, 0);
  gl.namedFramebufferTexture(framebuffer, GL.DEPTH_ATTACHMENT, depthTexture, 0);
  gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
  gl.enable(GL.DEPTH_TEST);
  (cull ? gl.enable : gl.disable)(GL.CULL_FACE);
  gl.clear(GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT);
  gl.drawArrays(GL.TRIANGLES, 0, vertices.length);

  const color = new Uint8Array(4 * SIDE * SIDE * layers);
  const depth = new Float32Array(SIDE * SIDE * layers);
  gl.getTextureImage(colorTexture, 0, GL.RGBA, GL.UNSIGNED_BYTE, color.byteLength, color);
  gl.getTextureImage(depthTexture, 0, GL.DEPTH_COMPONENT, GL.FLOAT, depth.byteLength, depth);
  checkErrors(gl, "drawing a picture");
  return { color, depth };
}

export function createTexture(device: GPUDevice, format: GPUTextureFormat, layers = 1): GPUTexture {
  const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
  const usage = RENDER_ATTACHMENT | TEXTURE_BINDING | COPY_SRC | COPY_DST;
  return device.createTexture({ size: [SIDE, SIDE, layers], format, usage });
}

export function upload(device: GPUDevice, floats: ArrayLike<number>): GPUBuffer {
  const { VERTEX, UNIFORM, STORAGE, COPY_DST } = GPUBufferUsage;
  const usage = VERTEX | UNIFORM | STORAGE | COPY_DST;
  const buffer = device.createBuffer({ size: 4 * floats.length, usage });
  device.queue.writeBuffer(buffer, 0, new Float32Array(floats));
  return buffer;
}

export async function drawOnWebGpu(
  code: string,
  { vertices, uniform, image, cull }: Scene,
  frontFace: GPUFrontFace = "ccw",
): Promise<Drawn> {
  const device = await testDevice();
  const module = device.createShaderModule({ code });
  const { length } = vertices[0];
  const attribute = {
    shaderLocation: 0,
    offset: 0,
    format: `float32x${length}` as GPUVertexFormat,
  };
  const color = createTexture(device, "rgba8unorm");
  const depth = createTexture(device, "depth32float");
  const pipeline = device.createRenderPipeline({
    layout: "auto",
    vertex: { module, buffers: [{ arrayStride: 4 * length, attributes: [attribute] }] },
    fragment: { module, targets: [{ format: color.format }] },
    primitive: { frontFace, cullMode: cull ? "back" : "none" },
    depthStencil: { format: depth.format, depthWriteEnabled: true, depthCompare: "less" },
  });
  const resources: GPUBindingResource[] = uniform ? [{ buffer: upload(device, uniform) }] : [];
  if (image) {
    const texture = createTexture(device, "rgba8unorm");
    device.queue.writeTexture({ texture }, image, { bytesPerRow: 4 * SIDE }, [SIDE, SIDE]);
    resources.push(texture.createView(), device.createSampler());
  }
  submit(device, (encoder) => {
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: color.createView(), loadOp: "clear", storeOp: "store" }],
      depthStencilAttachment: {
        view: depth.createView(),
        depthClearValue: 1,
        depthLoadOp: "clear",
        depthStoreOp: "store",
      },
    });
    pass.setPipeline(pipeline);
    if (resources.length > 0) {
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
      pass.setBindGroup(0, group);
    }
    pass.setVertexBuffer(0, upload(device, vertices.flat()));
    pass.draw(vertices.length);
    pass.end();
  });
  const [colors, depths] = await Promise.all([color, depth].map((t) => readTexture(device, t)));
  return { color: colors.data, depth: new Float32Array(depths.data.buffer) };
}

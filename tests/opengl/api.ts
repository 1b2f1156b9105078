/** The part of OpenGL 4.5 in use, named as in the specification without the `gl` and `GL_`. */

import type { Functions } from "./foreign.ts";

export const GL = {
  POINTS: 0x0,
  LINES: 0x1,
  LINE_STRIP: 0x3,
  TRIANGLES: 0x4,
  TRIANGLE_STRIP: 0x5,
  LINES_ADJACENCY: 0xa,
  LINE_STRIP_ADJACENCY: 0xb,
  TRIANGLES_ADJACENCY: 0xc,
  TRIANGLE_STRIP_ADJACENCY: 0xd,

  BYTE: 0x1400,
  UNSIGNED_BYTE: 0x1401,
  SHORT: 0x1402,
  UNSIGNED_SHORT: 0x1403,
  INT: 0x1404,
  UNSIGNED_INT: 0x1405,
  FLOAT: 0x1406,
  HALF_FLOAT: 0x140b,
  UNSIGNED_INT_2_10_10_10_REV: 0x8368,
  BGRA: 0x80e1,

  RENDERER: 0x1f01,
  VERSION: 0x1f02,

  VERTEX_SHADER: 0x8b31,
  GEOMETRY_SHADER: 0x8dd9,
  FRAGMENT_SHADER: 0x8b30,
  COMPILE_STATUS: 0x8b81,
  LINK_STATUS: 0x8b82,

  ARRAY_BUFFER: 0x8892,
  ELEMENT_ARRAY_BUFFER: 0x8893,
  TRANSFORM_FEEDBACK_BUFFER: 0x8c8e,
  UNIFORM_BUFFER: 0x8a11,
  DYNAMIC_STORAGE_BIT: 0x100,

  TRANSFORM_FEEDBACK: 0x8e22,
  INTERLEAVED_ATTRIBS: 0x8c8c,
  PRIMITIVES_GENERATED: 0x8c87,
  TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN: 0x8c88,
  QUERY_RESULT: 0x8866,

  CULL_FACE: 0xb44,
  DEPTH_TEST: 0xb71,
  RASTERIZER_DISCARD: 0x8c89,
  PRIMITIVE_RESTART_FIXED_INDEX: 0x8d69,
  FIRST_VERTEX_CONVENTION: 0x8e4d,

  FRAMEBUFFER: 0x8d40,
  RENDERBUFFER: 0x8d41,
  COLOR_ATTACHMENT0: 0x8ce0,
  DEPTH_ATTACHMENT: 0x8d00,
  DEPTH_BUFFER_BIT: 0x100,
  COLOR_BUFFER_BIT: 0x4000,
  RGBA: 0x1908,
  RGBA8: 0x8058,
  DEPTH_COMPONENT: 0x1902,
  DEPTH_COMPONENT32F: 0x8cac,
  TEXTURE_2D_ARRAY: 0x8c1a,
} as const;

export const SIGNATURES = {
  getString: ["pointer", "u32"],
  getError: ["u32"],
  enable: ["void", "u32"],
  disable: ["void", "u32"],
  provokingVertex: ["void", "u32"],
  finish: ["void"],

  createShader: ["u32", "u32"],
  shaderSource: ["void", "u32", "i32", "buffer", "buffer"],
  compileShader: ["void", "u32"],
  getShaderiv: ["void", "u32", "u32", "buffer"],
  getShaderInfoLog: ["void", "u32", "i32", "buffer", "buffer"],
  createProgram: ["u32"],
  attachShader: ["void", "u32", "u32"],
  transformFeedbackVaryings: ["void", "u32", "i32", "buffer", "u32"],
  linkProgram: ["void", "u32"],
  getProgramiv: ["void", "u32", "u32", "buffer"],
  getProgramInfoLog: ["void", "u32", "i32", "buffer", "buffer"],
  useProgram: ["void", "u32"],

  createBuffers: ["void", "i32", "buffer"],
  namedBufferStorage: ["void", "u32", "usize", "buffer", "u32"],
  getNamedBufferSubData: ["void", "u32", "usize", "usize", "buffer"],
  copyNamedBufferSubData: ["void", "u32", "u32", "usize", "usize", "usize"],
  bindBuffer: ["void", "u32", "u32"],
  bindBufferBase: ["void", "u32", "u32", "u32"],
  deleteBuffers: ["void", "i32", "buffer"],

  createVertexArrays: ["void", "i32", "buffer"],
  bindVertexArray: ["void", "u32"],
  enableVertexAttribArray: ["void", "u32"],
  vertexAttribPointer: ["void", "u32", "i32", "u32", "u32", "i32", "usize"],
  vertexAttribIPointer: ["void", "u32", "i32", "u32", "i32", "usize"],
  vertexAttribFormat: ["void", "u32", "i32", "u32", "u32", "u32"],
  vertexAttribIFormat: ["void", "u32", "i32", "u32", "u32"],
  vertexAttribBinding: ["void", "u32", "u32"],
  vertexBindingDivisor: ["void", "u32", "u32"],
  bindVertexBuffer: ["void", "u32", "u32", "usize", "i32"],
  drawArrays: ["void", "u32", "i32", "i32"],
  drawElements: ["void", "u32", "i32", "u32", "usize"],
  drawArraysInstancedBaseInstance: ["void", "u32", "i32", "i32", "i32", "u32"],
  drawElementsInstancedBaseVertexBaseInstance: [
    "void",
    "u32",
    "i32",
    "u32",
    "usize",
    "i32",
    "i32",
    "u32",
  ],

  createTransformFeedbacks: ["void", "i32", "buffer"],
  bindTransformFeedback: ["void", "u32", "u32"],
  beginTransformFeedback: ["void", "u32"],
  pauseTransformFeedback: ["void"],
  resumeTransformFeedback: ["void"],
  endTransformFeedback: ["void"],
  drawTransformFeedback: ["void", "u32", "u32"],

  genQueries: ["void", "i32", "buffer"],
  beginQuery: ["void", "u32", "u32"],
  endQuery: ["void", "u32"],
  getQueryObjectui64v: ["void", "u32", "u32", "buffer"],

  createTextures: ["void", "u32", "i32", "buffer"],
  textureStorage3D: ["void", "u32", "i32", "u32", "i32", "i32", "i32"],
  textureSubImage3D: [
    "void",
    "u32",
    "i32",
    "i32",
    "i32",
    "i32",
    "i32",
    "i32",
    "i32",
    "u32",
    "u32",
    "buffer",
  ],
  getTextureImage: ["void", "u32", "i32", "u32", "u32", "i32", "buffer"],
  bindTextureUnit: ["void", "u32", "u32"],

  createFramebuffers: ["void", "i32", "buffer"],
  createRenderbuffers: ["void", "i32", "buffer"],
  namedRenderbufferStorage: ["void", "u32", "u32", "i32", "i32"],
  namedFramebufferRenderbuffer: ["void", "u32", "u32", "u32", "u32"],
  namedFramebufferTexture: ["void", "u32", "u32", "u32", "i32"],
  bindFramebuffer: ["void", "u32", "u32"],
  viewport: ["void", "i32", "i32", "i32", "i32"],
  clear: ["void", "u32"],
  readPixels: ["void", "i32", "i32", "i32", "i32", "u32", "u32", "buffer"],
} as const;

export type Gl = Functions<typeof SIGNATURES>;

/** One new object from a function such as `gl.createBuffers`. */
export function createOne(create: (count: number, ids: Uint32Array) => void): number {
  const ids = new Uint32Array(1);
  create(1, ids);
  return ids[0];
}

/** OpenGL reports a mistake only when asked. */
export function checkErrors(gl: Gl, doing: string): void {
  const code = gl.getError();
  if (code !== 0) throw new Error(`OpenGL gave error 0x${code.toString(16)} while ${doing}.`);
}

// What the page and a step's worker say to each other. Each request gets one reply.

/** `main.ts` and its shaders, by name. */
export type Files = Record<string, string>;

/** The number of a step that the worker holds, or for the editor's worker, the reader's files. */
export type Code = number | Files;

export type Request = { start: Code; width: number; height: number } | { draw: number };

export interface Frame {
  picture: ImageBitmap;
  /** What the program last gave to `report`. */
  report: string;
}

export interface Reply {
  frame?: Frame;
  error?: { reason: string; place?: { file: string; line: number; column: number } };
}

// Shows a picture in a terminal: by a graphics protocol where there is one, else in blocks.
import { Buffer } from "node:buffer";
import type { Picture } from "../gpu/readback.ts";

export type Protocol = "kitty" | "iterm" | "blocks" | "blocks-256";

export interface Terminal {
  protocol: Protocol;
  columns: number;
  rows: number;
}

const MAX_COLUMNS = 100;
const KITTY_CHUNK = 4096;

/** The terminal on standard output, if there is one and it can show pictures. */
export function findTerminal(): Terminal | undefined {
  if (!Deno.stdout.isTerminal()) return undefined;
  const protocol = chooseProtocol((name) => Deno.env.get(name) ?? "");
  if (!protocol || (Deno.noColor && protocol.startsWith("blocks"))) return undefined;
  return { protocol, ...terminalSize() };
}

export function terminalSize(): { columns: number; rows: number } {
  try {
    const size = Deno.consoleSize();
    if (size.columns && size.rows) return size;
  } catch {
    // Git Bash without ConPTY cannot tell.
  }
  return { columns: 80, rows: 24 };
}

export function chooseProtocol(env: (name: string) => string): Protocol | undefined {
  const [term, program] = [env("TERM"), env("TERM_PROGRAM")];
  if (term === "dumb") return undefined;
  // A multiplexer swallows graphics, whichever terminal it runs in.
  if (env("TMUX") || /^(screen|tmux)/.test(term)) return "blocks";
  if (/kitty|ghostty/.test(term)) return "kitty";
  if (/iTerm|WezTerm|mintty/.test(program) || env("LC_TERMINAL") === "iTerm2") return "iterm";
  return program === "Apple_Terminal" ? "blocks-256" : "blocks";
}

/** The text that draws the picture. `png` is the same picture, encoded. */
export function drawPicture(terminal: Terminal, picture: Picture, png: Uint8Array): string {
  // A character is about twice as tall as it is wide, so it covers two square cells.
  const scale = Math.min(
    Math.min(terminal.columns, MAX_COLUMNS) / picture.width,
    2 * Math.max(4, terminal.rows - 2) / picture.height,
    1,
  );
  const columns = Math.max(1, Math.round(scale * picture.width));
  const rows = Math.max(1, Math.round(scale * picture.height / 2));
  switch (terminal.protocol) {
    case "kitty":
      return kittyImage(png, columns);
    case "iterm":
      return `\x1b]1337;File=inline=1;size=${png.length};width=${columns}:${base64(png)}\x07\n`;
    case "blocks":
      return halfBlocks(picture, columns, rows, (rgb) => `2;${rgb.join(";")}`);
    case "blocks-256":
      return halfBlocks(picture, columns, rows, (rgb) => `5;${paletteIndex(rgb)}`);
  }
}

function base64(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString("base64");
}

function kittyImage(png: Uint8Array, columns: number): string {
  const data = base64(png);
  let text = "";
  for (let at = 0; at < data.length; at += KITTY_CHUNK) {
    // Transmit and show (a=T) a PNG (f=100) with no reply (q=2). m=1 says that more follows.
    const head = at === 0 ? `a=T,f=100,q=2,c=${columns},` : "";
    const more = Number(at + KITTY_CHUNK < data.length);
    text += `\x1b_G${head}m=${more};${data.slice(at, at + KITTY_CHUNK)}\x1b\\`;
  }
  return `${text}\n`;
}

/** An upper half block shows one cell in its foreground colour, and the one below behind it. */
function halfBlocks(
  picture: Picture,
  columns: number,
  rows: number,
  colorCode: (rgb: number[]) => string,
): string {
  let text = "";
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const across = span(column, columns, picture.width);
      const [upper, lower] = [2 * row, 2 * row + 1]
        .map((cell) => colorCode(meanColor(picture, across, span(cell, 2 * rows, picture.height))));
      text += `\x1b[38;${upper};48;${lower}m▀`;
    }
    text += "\x1b[0m\n";
  }
  return text;
}

/** The pixels, at least one, that a cell covers along one axis. */
function span(cell: number, cells: number, pixels: number): number[] {
  const start = Math.floor(cell * pixels / cells);
  return [start, Math.max(start + 1, Math.floor((cell + 1) * pixels / cells))];
}

function meanColor({ width, data }: Picture, [left, right]: number[], [top, bottom]: number[]) {
  const sum = [0, 0, 0];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      for (let channel = 0; channel < 3; channel++) {
        sum[channel] += data[4 * (y * width + x) + channel];
      }
    }
  }
  return sum.map((total) => Math.round(total / ((right - left) * (bottom - top))));
}

/** From index 16 on, the 256 colours are a cube with the levels 0, 95, 135, 175, 215 and 255. */
function paletteIndex(rgb: number[]): number {
  const [r, g, b] = rgb.map((byte) => byte < 48 ? 0 : Math.max(1, Math.round((byte - 55) / 40)));
  return 16 + 36 * r + 6 * g + b;
}

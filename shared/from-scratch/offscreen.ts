// Stands in for project/screen.ts, where the course runs a program itself.
import type * as Screen from "./project/screen.ts";

export interface ScreenOptions {
  width: number;
  height: number;
  /** Takes what the program gives to `report`. */
  onReport?(text: string): void;
}

export class Offscreen {
  /** What the program draws on. It holds sRGB bytes, ready to be copied or read. */
  readonly target: GPUTexture;
  /** What the program gave to `run`. */
  drawFrame: Parameters<typeof Screen.run>[0] | undefined;

  constructor(device: GPUDevice, private options: ScreenOptions) {
    this.target = device.createTexture({
      label: "screen",
      size: [options.width, options.height],
      format: "rgba8unorm-srgb",
      usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
    });
  }

  /** What the program imports. `device` is the real one, or one that stands in for it. */
  exports(device: GPUDevice): typeof Screen {
    const { width, height, onReport = () => {} } = this.options;
    return {
      device,
      format: this.target.format,
      width,
      height,
      screen: this.target.createView(),
      report: (text) => onReport(String(text)),
      run: (drawFrame) => Promise.resolve(void (this.drawFrame = drawFrame)),
    };
  }
}

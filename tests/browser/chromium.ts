import { type Browser, chromium } from "playwright-core";
import { findChromium } from "../../shared/course/machine/browser.ts";

// WebGPU in software, so that no graphics card is needed. With any of the last three missing there
// is still an adapter, but its device is lost as soon as it draws to a canvas.
const SOFTWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];
const STAY_OFFLINE = [
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
// Each of these would double the work of a tab: text drawn by the software adapter, and the address
// bar's own pages. The list of features replaces Playwright's, so it repeats those that go online.
const SAVE_TIME = [
  "--disable-gpu-rasterization",
  "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess," +
  "PaintHolding,AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints," +
  "PreconnectToSearch",
];

export { findChromium };
export const NO_CHROMIUM = "No Chromium was found: install it, or set CHROMIUM to its path.";

export async function launchChromium(flags: string[] = []): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(NO_CHROMIUM);
  return await chromium.launch({
    executablePath,
    args: [...SOFTWARE_WEBGPU, ...STAY_OFFLINE, ...SAVE_TIME, ...flags],
  });
}

// The playground as it reads before its script runs: the first example's settings, code and still.
import {
  INPUT_TOPOLOGIES,
  MAX_INSTANCES,
  MAX_SCALARS,
  OUTPUT_TOPOLOGIES,
} from "../../../shared/geometry/mod.ts";
import { MESHES } from "../../playground/meshes.ts";
import type { Sketch } from "../../playground/sketch.ts";
import { escapeHtml, menu } from "../html.ts";
import { listingHtml, plainListing } from "../listing-html.ts";
import { loadPlayground, readPresets } from "../playground.ts";
import { STILL_SIZE } from "../stills.ts";
import type { Block } from "./block.ts";

export function playground({ page, place }: Block): string {
  const presets = readPresets();
  const [[name, sketch]] = Object.entries(presets);
  const { amount, showMesh } = sketch;
  const loaded = loadPlayground(sketch);
  const still = page.stills.request(loaded, { params: { amount, showMesh } }, place);

  return `<div class="playground">
<fieldset class="playground-bar" aria-label="Shaders" disabled>
<label>Shader ${menu('name="draft"', Object.keys(presets), name)}</label>
<button type="button" name="discard">Restore</button>
<button type="button" class="primary" name="share">Share</button>
<input name="link" aria-label="Link to this shader" readonly hidden>
</fieldset>
<p class="playground-message" role="status"></p>
<figure class="demo" data-takes>
<div class="demo-view" tabindex="-1"><img class="demo-still" src="${
    escapeHtml(page.root + still)
  }" ` +
    `width="${STILL_SIZE.width}" height="${STILL_SIZE.height}" ` +
    `alt="${escapeHtml(loaded.chapter.description)}">
<div class="playground-gate" hidden>
<p>This shader <span>came from a link</span>. Read it first: it runs only when you say so.</p>
<button type="button" class="primary" name="run">Run this shader</button>
</div></div>
<div class="demo-panel"></div><p class="demo-notice" role="status"></p>
</figure>
<div class="playground-desk">
${settings(sketch)}
<div class="playground-code">${listingHtml(plainListing(sketch.code.trimEnd(), "wgsl"))}</div>
<div class="playground-status" role="status"><noscript>Editing needs JavaScript. The picture is a still of this shader.</noscript></div>
</div>
</div>
<script type="module" src="${escapeHtml(page.root)}assets/playground.js"></script>\n`;
}

function settings(sketch: Sketch): string {
  const choice = (name: keyof Sketch, choices: object): string =>
    menu(`name="${name}"`, Object.keys(choices), String(sketch[name]));
  const count = (name: keyof Sketch, max: number): string =>
    `<input name="${name}" type="number" min="1" max="${max}" value="${sketch[name]}" required>`;
  return `<fieldset class="playground-settings" aria-label="Settings" disabled>
<label class="wide">Input topology ${choice("inputTopology", INPUT_TOPOLOGIES)}</label>
<label class="wide">Output topology ${choice("outputTopology", OUTPUT_TOPOLOGIES)}</label>
<label>Mesh ${choice("mesh", MESHES)}</label>
<label>Show mesh <input name="showMesh" type="checkbox"${sketch.showMesh ? " checked" : ""}></label>
<label>Max vertices ${count("maxVertices", MAX_SCALARS)}</label>
<label>Instances ${count("instances", MAX_INSTANCES)}</label>
<label class="whole">Amount <input name="amount" type="range" min="0" max="1" step="0.01" value="${sketch.amount}"></label>
</fieldset>`;
}

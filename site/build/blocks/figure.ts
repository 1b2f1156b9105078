// An interactive figure. Its controls are in the HTML, so nothing shifts when its script arrives.
import {
  type Controls,
  type Figure,
  handleStyle,
  initialState,
  WIDTH,
} from "../../../shared/figure/figure.ts";
import { CourseError } from "../../../shared/errors.ts";
import { unbroken } from "../../client/unbroken.ts";
import { requireFile, resolvePath } from "../course-files.ts";
import { figureScript } from "../figures.ts";
import { escapeHtml, menu } from "../html.ts";
import { type Block, chapterOf } from "./block.ts";
import { readFields } from "./fields.ts";

export function figure(block: Block): string {
  chapterOf(block);
  const { source, root } = block.page;
  const { file: reference, caption } = readFields(block, "figure", ["file", "caption"]);
  if (!reference || !caption) throw new CourseError('A figure needs "file:" and "caption:".');
  const file = resolvePath(source.file, reference.text);
  requireFile(file);
  const found = source.figures?.get(file);
  if (typeof found?.draw !== "function") {
    throw new CourseError(
      `${file} is not a .ts file in this chapter's figures/ whose default export is a Figure.`,
    );
  }

  const script = escapeHtml(`${root}assets/${figureScript(file)}.js`);
  const controls = Object.entries(found.controls).map(([name, param]) => control(name, param));
  const hint = Object.keys(found.handles).length > 0
    ? `<p class="figure-hint">Drag a ring, or focus it and use the arrow keys.</p>`
    : "";
  return `<figure class="figure interactive" data-script="${script}"><div class="figure-body">
${picture(found)}
<div class="figure-side"><form class="figure-controls" autocomplete="off">${hint}
${controls.join("\n")}
<button type="reset">Reset</button></form>
<p class="figure-readout" role="status">${
    escapeHtml(unbroken(found.readout(initialState(found))))
  }</p>
</div></div><figcaption>${block.inline(caption)}</figcaption></figure>\n`;
}

function picture(figure: Figure): string {
  const handles = Object.entries(figure.handles).map(([name, { label, start, hue = "gold" }]) =>
    // The role makes a screen reader pass the arrow keys on.
    `<div class="figure-handle" tabindex="0" role="application" ` +
    `aria-roledescription="movable point" aria-label="${escapeHtml(label)}" ` +
    `data-handle="${escapeHtml(name)}" ` +
    `style="color: var(--fig-${hue}); ${handleStyle(figure, start)}"></div>`
  );
  return `<div class="figure-picture"><svg viewBox="0 0 ${WIDTH} ${figure.height}" role="img" ` +
    `aria-label="${escapeHtml(figure.description)}">${figure.draw(initialState(figure))}</svg>` +
    `${handles.join("")}</div>`;
}

function control(name: string, param: Controls[string]): string {
  const named = `name="${escapeHtml(name)}" aria-description="${escapeHtml(param.help)}"`;
  const bug = param.bug ? ' <span class="demo-bug">bug</span>' : "";
  return `<label title="${escapeHtml(param.help)}"><span>${escapeHtml(param.label)}${bug}</span>` +
    `${input(param, named)}</label>`;
}

function input(param: Controls[string], named: string): string {
  switch (param.kind) {
    case "slider":
      return `<span class="figure-value" aria-hidden="true">${param.default}</span>` +
        `<input type="range" ${named} min="${param.min}" max="${param.max}" ` +
        `step="${param.step}" value="${param.default}">`;
    case "switch":
      return `<input type="checkbox" ${named}${param.default ? " checked" : ""}>`;
    case "choice":
      return menu(named, param.options, param.default);
  }
}

import { DOMParser, type Element, onErrorStopParsing, XMLSerializer } from "@xmldom/xmldom";
import { CourseError } from "../../../shared/errors.ts";
import { readSource } from "../course-files.ts";
import { escapeHtml } from "../html.ts";

/** On a phone, `data-phone-NAME` takes the place of the attribute NAME. */
const PHONE = "data-phone-";

/** An SVG file as markup for the page, where it takes the theme's colours. */
export function inlineSvg(file: string, description: string): string {
  const svg = readSource(file).match(/<svg\b[^]*<\/svg>/)?.[0];
  if (!svg) throw new CourseError(`${file} has no complete <svg> element.`);
  if (!description) throw new CourseError("Say what the figure shows, between its brackets.");
  const layouts = [fitted(svg.replace(new RegExp(`\\s${PHONE}[\\w-]+="[^"]*"`, "g"), ""))];
  if (svg.includes(PHONE)) layouts.push(forPhone(file, svg));
  return `<span class="drawing" role="img" aria-label="${escapeHtml(description)}">` +
    `${layouts.join("")}</span>`;
}

/** Shows a drawing at a pixel a unit at most, so that its labels never outgrow the text. */
function fitted(svg: string): string {
  const width = Number(svg.match(/viewBox="(.*?)"/)?.[1].trim().split(/[\s,]+/)[2]);
  const limit = width ? ` width="${Math.round(width)}"` : "";
  return svg.replace("<svg", `<svg aria-hidden="true"${limit}`);
}

/** The same drawing as its `data-phone-` attributes lay it out. */
function forPhone(file: string, svg: string): string {
  // Both layouts are in the page, and a hidden one lends no marker or gradient to the other.
  const ids = [...svg.matchAll(/\sid="(.+?)"/g)].map(([, id]) => id);
  const root = parseSvg(
    file,
    svg.replace(/(?<=\sid="|url\(#|href="#)[^")]+/g, (id) => ids.includes(id) ? `${id}-phone` : id),
  );

  for (const element of [root, ...root.getElementsByTagName("*")]) {
    for (const { name, value } of [...element.attributes]) {
      if (!name.startsWith(PHONE)) continue;
      element.removeAttribute(name);
      element.setAttribute(name.slice(PHONE.length), value);
    }
  }
  root.setAttribute("class", "phone");
  return fitted(new XMLSerializer().serializeToString(root));
}

function parseSvg(file: string, svg: string): Element {
  try {
    const parser = new DOMParser({ onError: onErrorStopParsing });
    return parser.parseFromString(svg, "text/xml").documentElement!;
  } catch (error) {
    throw new CourseError(`${file} is not well-formed XML: ${(error as Error).message}`);
  }
}

export function figure(picture: string, caption: string): string {
  const below = caption && `<figcaption>${caption}</figcaption>`;
  return `<figure class="figure">${picture}${below}</figure>\n`;
}

// A table too wide for a phone is marked, so that the styles can set each row there as a list.
import type { Renderer, Tokens } from "marked";

/** About how many characters fit across a 360 px page, and how many a column's padding takes. */
const PHONE_WIDTH = 43;
const PADDING = 3;
/** A longer row, cut into columns, has only a few words on each line. */
const LONGEST_ROW = 90;

const withoutTags = (html: string): string => html.replace(/<[^>]*>/g, "");

export function table(renderer: Renderer, token: Tokens.Table): string {
  const [head, ...rows] = [token.header, ...token.rows].map((cells) =>
    cells.map((cell) => renderer.parser.parseInline(cell.tokens))
  );
  const row = (tag: "th" | "td", cells: string[]): string => {
    const html = cells.map((cell, column) => {
      const align = token.align[column] ? ` align="${token.align[column]}"` : "";
      // In a list of pairs, the one label would only be repeated.
      const isLabelled = tag === "td" && column > 0 && head.length > 2;
      const label = isLabelled ? ` data-label="${withoutTags(head[column])}"` : "";
      return `<${tag}${align}${label}>${cell}</${tag}>\n`;
    });
    return `<tr>\n${html.join("")}</tr>\n`;
  };
  const wide = isWide([head, ...rows]) ? " data-wide" : "";
  return `<div class="table" tabindex="0"${wide}><table>\n<thead>${row("th", head)}</thead>\n` +
    `<tbody>${rows.map((cells) => row("td", cells)).join("")}</tbody></table></div>\n`;
}

function isWide(rows: string[][]): boolean {
  const texts = rows.map((cells) => cells.map((cell) => withoutTags(cell).replace(/&.+?;/g, "&")));
  const longestWords = texts[0].map((_, column) =>
    Math.max(...texts.flatMap((cells) => cells[column].split(/[ \n]/).map((word) => word.length)))
  );
  const narrowest = longestWords.reduce((sum, length) => sum + PADDING + length);
  const columns = longestWords.length;
  const longestRow = Math.max(...texts.slice(1).map((cells) => cells.join("").length));
  return narrowest > PHONE_WIDTH || longestRow > LONGEST_ROW ||
    (columns >= 5 && longestRow > PHONE_WIDTH);
}

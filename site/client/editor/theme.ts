// The editor takes its colours from the page, so it follows the light and dark themes.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const tint = (color: string, percent: number): string =>
  `color-mix(in srgb, var(--${color}) ${percent}%, transparent)`;

const frame = EditorView.theme({
  "&": { maxHeight: "min(32rem, 65vh)", fontSize: "var(--editor-font-size, 0.8125rem)" },
  // The gutter would cover the editor's own outline.
  "&.cm-focused": { outline: "none" },
  "&.cm-focused::after": {
    content: "''",
    position: "absolute",
    inset: "0",
    border: "2px solid var(--accent)",
    pointerEvents: "none",
  },
  ".cm-scroller": { fontFamily: "var(--font-code)", lineHeight: "1.6", scrollbarWidth: "thin" },
  ".cm-content": { padding: "0.875rem 0", caretColor: "var(--ink)", fontVariantLigatures: "none" },
  ".cm-gutters": { border: "0", background: "var(--panel)", color: "var(--muted)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.5rem 0 0.75rem" },
  // The rest of a wrapped line is indented, so that it does not pass for a new one.
  ".cm-line": { paddingLeft: "calc(4ch + 6px)", textIndent: "-4ch" },
  ".cm-activeLine": { background: "none" },
  // Ruled, as a tint would cost the syntax its contrast.
  "&.cm-focused .cm-activeLine": {
    boxShadow: `inset 0 1px ${tint("accent", 30)}, inset 0 -1px ${tint("accent", 30)}`,
  },
  "&.cm-focused .cm-matchingBracket": { background: tint("accent", 25) },
  ".cm-specialChar": { color: "var(--danger)" },
  ".cm-lintRange-error": {
    background: tint("danger", 12),
    textDecoration: "underline wavy var(--danger)",
    textDecorationSkipInk: "none",
  },
  // The colours of the syntax have too little contrast with that tint.
  ".cm-lintRange-error *": { color: "var(--ink)" },
  ".cm-tooltip": { border: "1px solid var(--rule)", background: "var(--paper)" },
  ".cm-diagnostic-error": { borderLeftColor: "var(--danger)", fontFamily: "var(--font-ui)" },
});

const colors = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.keyword, color: "var(--fig-coral)" },
  { tag: tags.typeName, color: "var(--fig-teal)" },
  { tag: [tags.number, tags.bool], color: "var(--fig-sky)" },
  { tag: [tags.string, tags.attributeName], color: "var(--fig-gold)" },
  { tag: tags.function(tags.variableName), color: "var(--fig-violet)" },
]);

export const theme: Extension = [frame, syntaxHighlighting(colors)];

// Colours code. Each kind of token gets a one-letter class, which styles/listing.css paints.
import { posix } from "node:path";
import { createHighlighter, type LanguageRegistration, type ThemedToken } from "shiki";
import { CourseError } from "../../shared/errors.ts";
import { memoize } from "../../shared/gpu/resources.ts";

const LANGUAGES = ["wgsl", "hlsl", "glsl", "ts", "js", "json", "cpp", "sh", "md"];
const THEME = "github-dark-default";
/** The theme only tells the kinds apart, by these colours. */
const CLASSES: Record<string, string> = {
  "#8B949E": "c", // comment
  "#FF7B72": "k", // keyword
  "#79C0FF": "n", // number or constant
  "#D2A8FF": "f", // function
  "#FFA657": "t", // type or parameter
  "#A5D6FF": "s", // string
  "#7EE787": "p", // property of JSON, or tag
};

/** Shiki's WGSL grammar reads `1e-6` as a subtraction, and does not know `override`. */
const WGSL_FIXES: LanguageRegistration = {
  name: "wgsl-fixes",
  scopeName: "wgsl.fixes",
  injectTo: ["source.wgsl"],
  injectionSelector: "L:source.wgsl -comment",
  patterns: [
    { name: "keyword", match: String.raw`\boverride\b` },
    { name: "constant.numeric", match: String.raw`\b\d[\d.]*[eE][+-]?\d+[fh]?\b` },
  ],
  repository: {},
};

const highlighter = await createHighlighter({ themes: [THEME], langs: [...LANGUAGES, WGSL_FIXES] });

export function languageOf(path: string): string {
  const extension = posix.extname(path).slice(1);
  const language = extension === "fx" ? "hlsl" : extension;
  return highlighter.getLoadedLanguages().includes(language) ? language : "text";
}

/** The HTML of each line. Its indentation comes before any tag. */
export const highlightLines = memoize((code: string, language: string): string[] => {
  if (language !== "text" && !highlighter.getLoadedLanguages().includes(language)) {
    const choices = [...LANGUAGES, "text"].join(", ");
    throw new CourseError(`There is no language "${language}"; choose from ${choices}.`);
  }
  // With a time limit, a busy machine would leave lines plain and build another site.
  const options = { lang: language as "text", theme: THEME, tokenizeTimeLimit: 0 } as const;
  return highlighter.codeToTokensBase(code, options).map((line) => line.map(toHtml).join(""));
});

function toHtml({ content, color = "" }: ThemedToken): string {
  const text = content.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const kind = CLASSES[color.toUpperCase()];
  return kind ? text.replace(/\S.*/, `<span class="${kind}">$&</span>`) : text;
}

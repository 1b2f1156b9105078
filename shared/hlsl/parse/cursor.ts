// The parser's position in the tokens. It gathers the comments that it passes.
import type { ShaderError } from "../../wgsl/source.ts";
import { errorIn, type Place, type Remarks } from "../place.ts";
import type { Token } from "./lexer.ts";
import { LIMITS } from "./limits.ts";

const KEYWORDS = new Set(
  ("break case cbuffer const continue default discard do else false for if in inout out return " +
    "static struct switch true typedef uniform void while bool int uint float").split(" "),
);

const CLOSERS = new Map([["(", ")"], ["[", "]"], ["{", "}"]]);

export class Cursor {
  readonly #end: Token;
  #index = 0;
  #depth = 0;
  /** Comments that have been passed, and that nothing has claimed yet. */
  #comments: string[] = [];
  #isAboveClaimed = false;
  #after?: string;

  constructor(
    private readonly tokens: Token[],
    start: Place,
    private readonly endName = "the end of the file",
  ) {
    this.#end = { kind: "end", text: "", at: tokens.at(-1)?.at ?? start, line: 0 };
  }

  peek(ahead = 0): Token {
    return this.tokens[this.#index + ahead] ?? this.#end;
  }

  get isAtEnd(): boolean {
    return this.peek().kind === "end";
  }

  is(text: string, ahead = 0): boolean {
    return this.peek(ahead).text === text;
  }

  next(): Token {
    const token = this.peek();
    this.#gather();
    this.#index++;
    this.#isAboveClaimed = false;
    this.#after = token.after;
    return token;
  }

  accept(text: string): boolean {
    return this.is(text) && !!this.next();
  }

  expect(text: string): Token {
    if (this.is(text)) return this.next();
    // A missing semicolon belongs to the line before.
    const last = this.peek(-1);
    if (text === ";" && this.peek().startsLine) {
      throw errorIn(last.at, `A ";" is missing after "${last.text}".`);
    }
    throw this.expected(`"${text}"`);
  }

  /** Takes a `>`, even from the front of `>>` or `>=`. */
  expectClosingAngle(): void {
    const token = this.peek();
    if (/^>./.test(token.text)) this.tokens[this.#index] = { ...token, text: token.text.slice(1) };
    else this.expect(">");
  }

  name(what = "a name"): Token {
    if (this.peek().kind !== "name" || KEYWORDS.has(this.peek().text)) throw this.expected(what);
    return this.next();
  }

  expected(what: string): ShaderError {
    const { text, at } = this.peek();
    return errorIn(at, `Expected ${what}, but found ${this.isAtEnd ? this.endName : `"${text}"`}.`);
  }

  /** Reads items for as long as the braces last. */
  braced<T>(read: () => T[]): T[] {
    const { at } = this.expect("{");
    const items: T[][] = [];
    while (!this.is("}")) {
      if (this.isAtEnd) throw errorIn(at, 'This "{" is never closed.');
      items.push(this.nested(read));
    }
    this.next();
    this.dropComments();
    return items.flat();
  }

  /** Reads items with commas between them, and then `closer`. */
  list<T>(closer: string, read: () => T): T[] {
    const items: T[] = [];
    if (!this.is(closer)) {
      do items.push(read()); while (this.accept(",") && !(closer === "}" && this.is("}")));
    }
    if (!this.accept(closer)) throw this.expected(`"," or "${closer}"`);
    return items;
  }

  nested<T>(read: () => T): T {
    if (++this.#depth > LIMITS.nesting) {
      throw errorIn(this.peek().at, `The code nests more than ${LIMITS.nesting} deep here.`);
    }
    const result = read();
    this.#depth--;
    return result;
  }

  /** Passes over one token, or over a bracket and all that it holds. */
  skip(): void {
    const { text, at } = this.next();
    const closer = CLOSERS.get(text);
    if (!closer) return;
    while (!this.accept(closer)) {
      if (this.isAtEnd) throw errorIn(at, `This "${text}" is never closed.`);
      this.nested(() => this.skip());
    }
  }

  /** Stops in front of the first of `ends` that is outside brackets. */
  skipTo(...ends: string[]): void {
    while (!ends.includes(this.peek().text)) {
      if (this.isAtEnd || this.is("}")) throw this.expected(`"${ends[0]}"`);
      this.skip();
    }
  }

  /** Passes over the rest of a declaration, to its semicolon or the end of its body. */
  skipDeclaration(): void {
    this.skipTo(";", "{");
    this.skip();
    this.dropComments();
  }

  /** Claims the comments in front of what starts here. */
  remarksAbove(): Remarks {
    this.#gather();
    const remarks: Remarks = {};
    if (this.#comments.length) remarks.above = this.#comments.splice(0);
    if (this.peek().followsBlankLine) remarks.followsBlankLine = true;
    return remarks;
  }

  /** Claims the comment after what has just ended. Those inside it join the ones above. */
  addRemarksAfter(remarks: Remarks): void {
    if (this.#comments.length) {
      remarks.above = [...remarks.above ?? [], ...this.#comments.splice(0)];
    }
    if (this.#after) remarks.after = this.#after;
    this.#after = undefined;
  }

  /** Reads a declaration, and gives the comments around it to the first thing that it declares. */
  withRemarks<T extends Remarks & { at: Place }>(read: () => T[]): T[] {
    const remarks = this.remarksAbove();
    const items = read();
    this.addRemarksAfter(remarks);
    const above = [...remarks.above ?? [], ...items[0]?.above ?? []];
    if (items.length) Object.assign(items[0], remarks, above.length ? { above } : {});
    return items;
  }

  dropComments(): void {
    this.#comments.length = 0;
    this.#after = undefined;
  }

  #gather(): void {
    if (this.#after) this.#comments.push(this.#after);
    if (!this.#isAboveClaimed) {
      for (const line of this.peek().above ?? []) this.#comments.push(line);
    }
    this.#after = undefined;
    this.#isAboveClaimed = true;
  }
}

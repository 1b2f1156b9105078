// Variables, parameters and structs, with all that may stand before and after their names.
import { errorIn } from "../place.ts";
import type { Struct, TypeName, Variable } from "../syntax.ts";
import type { Cursor } from "./cursor.ts";
import { skipAnnotations } from "./effects.ts";
import type { ExpressionParser } from "./expressions.ts";

const MODIFIERS = new Set(
  ("static const uniform extern shared groupshared volatile precise inline export typedef " +
    "in out inout row_major column_major snorm unorm globallycoherent " +
    "point line triangle lineadj triangleadj " +
    "linear centroid nointerpolation noperspective sample").split(" "),
);

/** What the names in one declaration share. */
export interface Head {
  modifiers: string[];
  type: TypeName;
}

type Bindings = Pick<Variable, "semantic" | "register" | "packOffset">;

export class VariableParser {
  /** Typedefs of matrices that leave their order open. */
  readonly #matrixNames = new Set<string>();
  #unnamedStructs = 0;

  constructor(private readonly cursor: Cursor, private readonly expressions: ExpressionParser) {}

  startsDeclaration(): boolean {
    const { cursor } = this;
    return cursor.is("struct") || this.expressions.startsTemplate() ||
      (cursor.peek().kind === "name" && cursor.peek(1).kind === "name");
  }

  head(): Head {
    const { cursor } = this;
    const { matrixOrder } = cursor.peek();
    const modifiers: string[] = [];
    const readModifiers = () => {
      // Words such as `sample` and `line` may be names too.
      while (MODIFIERS.has(cursor.peek().text) && cursor.peek(1).kind === "name") {
        if (this.expressions.typeNames.has(cursor.peek().text) && cursor.peek(2).kind !== "name") {
          break;
        }
        const { text } = cursor.next();
        if (!modifiers.includes(text)) modifiers.push(text);
      }
    };
    readModifiers();
    if (cursor.is("enum") || cursor.is("template") || cursor.is("namespace")) {
      throw errorIn(cursor.peek().at, `The keyword ${cursor.peek().text} cannot be ported.`);
    }
    const type = cursor.is("struct") ? this.#struct(modifiers) : this.expressions.typeName();
    readModifiers();
    if (matrixOrder && this.#isOrderOpen({ modifiers, type })) modifiers.push(matrixOrder);
    return { modifiers, type };
  }

  /** A whole declaration, to its semicolon. A struct that it declares comes first. */
  declaration(head = this.head()): (Variable | Struct)[] {
    const { struct } = head.type;
    const variables = this.#declarators(head);
    if (!struct) return variables;
    delete head.type.struct;
    // `typedef struct { ... } Name;` says no more than `struct Name { ... };`.
    const isAlias = ({ name }: Variable) =>
      head.modifiers.includes("typedef") && name === struct.name;
    return [struct, ...variables.filter((variable) => !isAlias(variable))];
  }

  #declarators(head: Head): Variable[] {
    const { cursor } = this;
    const variables: Variable[] = [];
    if (!head.type.struct || !cursor.is(";")) {
      do variables.push(this.declarator(head)); while (cursor.accept(","));
    }
    cursor.expect(";");
    return variables;
  }

  declarator(head: Head): Variable {
    const { cursor, expressions } = this;
    const { text: name, at } = cursor.name();
    const sizes = expressions.sizes();
    const variable: Variable = { kind: "variable", name, ...head, sizes, at, ...this.bindings() };
    skipAnnotations(cursor);
    Object.assign(variable, this.bindings());
    if (head.modifiers.includes("typedef")) {
      expressions.typeNames.add(name);
      if (this.#isOrderOpen(head)) this.#matrixNames.add(name);
    }
    // A sampler's state is the host's to set.
    if (/^sampler/i.test(head.type.name) && !expressions.typeNames.has(head.type.name)) {
      if (cursor.is("{", 1) || cursor.is("sampler_state", 1)) cursor.accept("=");
      cursor.accept("sampler_state");
      if (cursor.is("{")) cursor.skip();
      cursor.dropComments();
    }
    if (cursor.accept("=")) variable.initial = expressions.initializer();
    return variable;
  }

  /** Whatever follows colons: a semantic, `register(b0)`, `packoffset(c1.y)`. */
  bindings(): Bindings {
    const { cursor } = this;
    const bindings: Bindings = {};
    while (cursor.accept(":")) {
      const { text } = cursor.name("a semantic");
      if (text === "register") bindings.register = this.#register();
      else if (text === "packoffset") bindings.packOffset = this.#packOffset();
      else {
        let end = text.length;
        while (/\d/.test(text[end - 1])) end--;
        bindings.semantic = {
          name: text.slice(0, end).toUpperCase(),
          index: Number(text.slice(end)),
        };
      }
    }
    return bindings;
  }

  #isOrderOpen({ modifiers, type: { name } }: Head): boolean {
    return (/^(matrix|[a-z]\w*[1-4]x[1-4])$/.test(name) || this.#matrixNames.has(name)) &&
      !modifiers.some((modifier) => modifier.endsWith("_major"));
  }

  /** A profile may come before the register, and a space after it. Only a `c` keeps them. */
  #register(): string {
    const { cursor } = this;
    const { at } = cursor.expect("(");
    const words = cursor.list(")", () => cursor.name("a register").text);
    const register = words.find((word) => /^[a-z]\d{1,5}$/i.test(word));
    if (!register) throw errorIn(at, "Expected a register, such as b0 or t1.");
    return /^c/i.test(register) ? words.join(", ") : register.toLowerCase();
  }

  #packOffset(): number {
    const { cursor } = this;
    const { at } = cursor.expect("(");
    const row = /^c(\d{1,5})$/i.exec(cursor.next().text);
    const column = cursor.accept(".") ? [..."xyzwrgba"].indexOf(cursor.next().text) % 4 : 0;
    if (!row || column < 0) throw errorIn(at, "Expected an offset, such as c2 or c2.y.");
    cursor.expect(")");
    return 16 * Number(row[1]) + 4 * column;
  }

  #struct(modifiers: string[]): TypeName {
    const { cursor } = this;
    const keyword = cursor.next();
    let { text: name, at } = cursor.is("{") ? { ...keyword, text: "" } : cursor.name();
    const base = cursor.accept(":") && this.expressions.typeName();
    if (!base && !cursor.is("{")) return { name, at };
    const members = cursor.braced(() => this.#members());
    if (base) members.unshift(refusedMember(base, "A struct that inherits cannot be ported."));
    const isNamedAfter = modifiers.includes("typedef") && cursor.is(";", 1);
    name ||= isNamedAfter ? cursor.peek().text : `Unnamed${++this.#unnamedStructs}`;
    this.expressions.typeNames.add(name);
    return { name, struct: { kind: "struct", name, members, at }, at };
  }

  #members(): Variable[] {
    const { cursor } = this;
    if (cursor.accept(";")) return [];
    return cursor.withRemarks((): Variable[] => {
      const head = this.head();
      if (!cursor.is("(", 1)) return this.#declarators(head);
      const { text: name, at } = cursor.name();
      cursor.skipDeclaration();
      return [refusedMember({ name, at }, `A method cannot be ported. Make ${name} a function.`)];
    });
  }
}

/** It makes its struct an error wherever that is used. */
function refusedMember({ name, at }: TypeName, refusal: string): Variable {
  return { kind: "variable", name, type: { name, refusal, at }, modifiers: [], sizes: [], at };
}

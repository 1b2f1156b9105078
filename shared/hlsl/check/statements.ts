// The statements of one function.
import { errorIn } from "../place.ts";
import { literal } from "../print/build.ts";
import type * as syntax from "../syntax.ts";
import type { Expression, FunctionDefinition, Statement } from "../tree.ts";
import { scalarType, spellType } from "../types.ts";
import { convert } from "./casts.ts";
import type { Context } from "./context.ts";
import { convertNumeric, singleScalar } from "./conversions.ts";
import { exitsOf } from "./flow.ts";
import { binary, condition, increment, unary } from "./operators.ts";
import { constantInteger, declareStruct, remarksOf } from "./type-names.ts";
import { declareLocal, declareTypedef } from "./variables.ts";
import { contains } from "./walk.ts";

type Loop = Extract<Statement, { kind: "for" | "do" }>;
type Written<Kind> = Extract<syntax.Statement, { kind: Kind }>;

export class BodyChecker {
  #enclosing: ("loop" | "switch")[] = [];
  /** The context's clock at the end of each `for`. */
  #loopEnds = new Map<Statement, number>();

  constructor(private context: Context, private definition: FunctionDefinition) {}

  /** Checks statements in the present scope. */
  check(body: syntax.Statement[]): Statement[] {
    return this.#liftLoopVariables(body.flatMap((s) => this.#statement(s)));
  }

  /** A `for` variable lives to the end of the block around its loop, which in WGSL it does not. */
  #liftLoopVariables(body: Statement[]): Statement[] {
    return body.flatMap((s): Statement[] => {
      const end = this.#loopEnds.get(s)!;
      if (s.kind !== "for" || !s.start.some((first) => this.#isUsedAfter(first, end))) return [s];
      const [first, ...rest] = s.start;
      const { above, followsBlankLine, ...loop } = s;
      return [{ ...first, above, followsBlankLine }, ...rest, { ...loop, start: [] }];
    });
  }

  #isUsedAfter(s: Statement, time: number): boolean {
    return s.kind === "declare" && (this.context.lastUses.get(s.variable) ?? 0) > time;
  }

  #block(s: syntax.Statement | undefined): Statement[] {
    return this.context.inScope(() => this.check(!s ? [] : s.kind === "block" ? s.body : [s]));
  }

  #inside<T>(construct: "loop" | "switch", check: () => T): T {
    this.#enclosing.push(construct);
    const result = check();
    this.#enclosing.pop();
    return result;
  }

  #statement(s: syntax.Statement, startsLoop = false): Statement[] {
    const { context } = this;
    const outer = context.temporaries;
    context.temporaries = [];
    try {
      const checked = context.nested(s.at, () => this.#translate(s, startsLoop));
      const all: Statement[] = [
        ...context.temporaries.map((variable) => ({
          kind: "declare" as const,
          variable,
          at: s.at,
        })),
        ...checked,
      ];
      const { after, ...before } = remarksOf(s);
      if (all.length > 0) {
        Object.assign(all[0], before);
        all.at(-1)!.after = after;
      }
      return all;
    } finally {
      context.temporaries = outer;
    }
  }

  #translate(s: syntax.Statement, startsLoop: boolean): Statement[] {
    const { context } = this;
    const { at } = s;
    switch (s.kind) {
      case "declare":
        return s.declarations.flatMap((written): Statement[] => {
          if (written.kind === "struct") declareStruct(context, written);
          else if (written.modifiers.includes("typedef")) declareTypedef(context, written);
          else {
            const variable = declareLocal(context, written, startsLoop);
            if (variable) return [{ kind: "declare", variable, at }];
          }
          return [];
        });
      case "expression":
        return [{ kind: "expression", expression: context.expression(s.expression), at }];
      case "block":
        return s.body.length > 0 || s.above ? [{ kind: "block", body: this.#block(s), at }] : [];
      case "if": {
        const test = this.#test(s.test);
        const [then, otherwise] = [s.then, s.otherwise].map((branch) => this.#block(branch));
        return [{ kind: "if", test, then, otherwise, at }];
      }
      case "for": {
        const start = s.start ? this.#statement(s.start, true) : [];
        const test = s.test && this.#test(s.test);
        const step = s.step && context.expression(s.step);
        const body = this.#inside("loop", () => this.#block(s.body));
        return this.#loop({ kind: "for", start, test, step, body, at }, s.unroll);
      }
      case "do": {
        const body = this.#inside("loop", () => this.#block(s.body));
        return this.#loop({ kind: "do", body, test: this.#test(s.test), at }, s.unroll);
      }
      case "switch":
        return context.inScope(() => this.#inside("switch", () => this.#switch(s)));
      case "return":
        return this.#return(s);
      case "break":
        if (this.#enclosing.length === 0) throw errorIn(at, "break is outside a loop or switch.");
        return [{ kind: "break", at }];
      case "continue":
        if (!this.#enclosing.includes("loop")) throw errorIn(at, "continue is outside a loop.");
        return [{ kind: "continue", at }];
      case "discard":
        context.needs.discardsAt ??= at;
        return [{ kind: "discard", at }];
    }
  }

  #test(e: syntax.Expression): Expression {
    return condition(this.context.expression(e));
  }

  /** `[unroll(4)]` ends a loop after 4 rounds, whatever its test says, and a `do` after 5. */
  #limitRounds(loop: Loop, count: number): void {
    const { at, test, body } = loop;
    const type = scalarType("int");
    const leaveIf = (test: Expression): Statement => (
      { kind: "if", test, then: [{ kind: "break", at }], otherwise: [], at }
    );
    const rounds = this.context.temporary(type, at, "rounds");
    const isOver = (e: Expression, value: number): Expression =>
      binary(">", e, literal(value, "int", at), at);
    // The test must not change anything once the last round is over, so it follows the count.
    if (test && contains(test, ({ kind }) => ["assign", "increment", "call"].includes(kind))) {
      const leave = leaveIf(unary("!", test, at));
      if (loop.kind === "for") {
        body.unshift(leave);
        loop.test = undefined;
      } else {
        body.unshift({ kind: "if", test: isOver(rounds, 1), then: [leave], otherwise: [], at });
        loop.test = literal(1, "bool", at);
      }
    }
    const round = increment({ operator: "+", isPrefix: true, at }, rounds);
    body.unshift(leaveIf(isOver(round, loop.kind === "do" ? count + 1 : count)));
  }

  #loop(loop: Loop, unroll?: syntax.Expression): Statement[] {
    const count = unroll && constantInteger(this.context, unroll, "The count of [unroll]");
    if (count) this.#limitRounds(loop, count);
    if (exitsOf([loop]).size === 0) throw errorIn(loop.at, "This loop never ends.");
    this.#loopEnds.set(loop, this.context.clock);
    return [loop];
  }

  #return({ value: written, at }: Written<"return">): Statement[] {
    const { name, returns } = this.definition;
    const value = written && this.context.expression(written);
    if (returns.kind !== "void") {
      if (!value) throw errorIn(at, `${name} must return a ${spellType(returns)}.`);
      return [{ kind: "return", value: convert(this.context, value, returns), at }];
    }
    if (!value) return [{ kind: "return", at }];
    if (value.type.kind !== "void") throw errorIn(at, `${name} is void, so it returns no value.`);
    return [{ kind: "expression", expression: value, at }, { kind: "return", at }];
  }

  #switch(s: Written<"switch">): Statement[] {
    const { context } = this;
    const given = context.expression(s.value);
    const scalar = singleScalar(given, "The value of a switch") === "uint" ? "uint" : "int";
    const seen = new Set<number | undefined>();
    const checked = s.cases.map((written, i) => {
      const labels = written.labels.map((e) => {
        const number = e && constantInteger(context, e, "A case");
        const label = number && (scalar === "uint" ? number >>> 0 : number | 0);
        if (seen.has(label)) {
          throw errorIn(e?.at ?? s.at, `The case ${label ?? "default"} is repeated.`);
        }
        seen.add(label);
        return label;
      });
      const body = written.body.flatMap((inner) => this.#statement(inner));
      if (i < s.cases.length - 1 && exitsOf(body).has("next")) {
        throw errorIn(written.body.at(-1)?.at ?? s.at, "A case must end with break or return.");
      }
      return { labels, body, end: context.clock };
    });

    // The cases share one scope, so a variable that a later one uses is declared before them all.
    const shared: Statement[] = [];
    const share = (inner: Statement, end: number): Statement[] => {
      if (inner.kind !== "declare" || !this.#isUsedAfter(inner, end)) return [inner];
      const { variable, at } = inner;
      const { initial: value, type } = variable;
      shared.push({ kind: "declare", variable, at });
      const modifiers = variable.modifiers.filter((word) => word !== "const");
      Object.assign(variable, { initial: undefined, value: undefined, isWritten: true, modifiers });
      if (!value) return [];
      const target = context.read(variable, at);
      const expression: Expression = { kind: "assign", target, value, type, at };
      return [{ ...remarksOf(inner), kind: "expression", expression, at }];
    };
    const cases = checked.map(({ labels, body, end }) => ({
      labels,
      body: this.#liftLoopVariables(body).flatMap((inner) => share(inner, end)),
    }));
    const value = convertNumeric(given, scalarType(scalar));
    const statement: Statement = { kind: "switch", value, cases, at: s.at };
    return [shared.length ? { kind: "block", body: [...shared, statement], at: s.at } : statement];
  }
}

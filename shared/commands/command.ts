// What every command shares: its options, its help, and how it ends.
import { Command as Parser, CommanderError } from "commander";
import { CourseError, UsageError } from "../errors.ts";
import { describeSystemError } from "../course/cause.ts";
import { say, warn } from "./output.ts";
import { hanging } from "./wrap.ts";

export interface Option {
  /** What the help calls its value: `FILE`. An option without one is a flag. */
  value?: string;
  /** It may be given several times. */
  multiple?: boolean;
  help: string;
}

export type Options = Record<string, Option>;

type ValueOf<O extends Option> = O extends { multiple: true } ? string[]
  : O extends { value: string } ? string | undefined
  : boolean;

export interface Arguments<O extends Options> {
  options: { [Name in keyof O]: ValueOf<O[Name]> };
  positionals: string[];
}

export interface Command<O extends Options> {
  /** The name of its task. */
  name: string;
  summary: string;
  /** What it takes besides options. Brackets mark one that may be left off: `[CHAPTER]`. */
  positionals?: string[];
  options: O;
  /** The option that a word too many was probably meant for, by its look: `{ set: /=/ }`. */
  forgotten?: { [Name in keyof O]?: RegExp };
  /** Text for the end of `--help`. */
  moreHelp?(positionals: string[]): string | Promise<string>;
  /** May return an exit status. A watcher or server returns once it is running. */
  run(given: Arguments<O>): number | void | Promise<number | void>;
}

/** Runs a command. The exit status is 0 when done, 1 when it failed and 2 for wrong usage. */
export async function runCommand<const O extends Options>(command: Command<O>): Promise<void> {
  // A watcher or server fails after `run` has returned.
  addEventListener("unhandledrejection", ({ reason }) => exitIfExplained(reason));
  try {
    const given = await readArguments(command);
    if (given) Deno.exitCode = await command.run(given) ?? 0;
  } catch (error) {
    exitIfExplained(error);
    throw error;
  }
}

function exitIfExplained(error: unknown): void {
  const message = error instanceof CourseError ? error.message : describeSystemError(error);
  if (message === undefined) return;
  warn(message);
  Deno.exit(error instanceof UsageError ? 2 : 1);
}

/** Gives nothing once it has shown the help. */
async function readArguments<O extends Options>(
  command: Command<O>,
): Promise<Arguments<O> | undefined> {
  const parser = parserFor(command);
  try {
    // npm needs a `--` before a script's options, and the habit carries over.
    parser.parse(Deno.args.filter((arg) => arg !== "--"), { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) throw new UsageError(complaint(command, error, parser.args));
    const words = parser.args.filter((arg) => !arg.startsWith("-"));
    if (command.moreHelp) say(`\n${await command.moreHelp(words)}`);
    return undefined;
  }
  const options = parser.options.map((option) => {
    const { value, multiple } = command.options[option.name()];
    const values: string[] = parser.getOptionValue(option.attributeName()) ?? [];
    return [option.name(), multiple ? values : value ? values.at(-1) : values.length > 0];
  });
  return { options: Object.fromEntries(options), positionals: parser.args };
}

function parserFor({ name, summary, positionals = [], options }: Command<Options>): Parser {
  const parser = new Parser(`deno task ${name}`)
    .description(summary)
    .helpOption("-h, --help", "Shows this help.")
    .showSuggestionAfterError(false)
    .exitOverride()
    // To choose colours it would read variables that the tasks have no permission for.
    .configureOutput({ getOutHasColors: () => false, outputError() {} });
  if (Deno.stdout.isTerminal()) {
    // Its own wrapping gives up in a narrow terminal.
    parser.configureOutput({ writeOut: (text) => say(text.trimEnd()) }).configureHelp({
      boxWrap: (text) => text,
      formatItem: (term, width, help) => hanging(`  ${term.padEnd(width)}  `, help),
    });
  }
  for (const positional of positionals) parser.argument(positional);
  for (const [name, { value, help }] of Object.entries(options)) {
    const flags = value ? `--${name} <${value}>` : `--${name}`;
    parser.option(flags, help, (given: string, earlier: string[] = []) => {
      // Or `--out --json` would write a file of that name.
      if (value && /^(--|$)/.test(given)) {
        throw new UsageError(`--${name} needs a value: ${flags}.`);
      }
      return [...earlier, given];
    });
  }
  return parser;
}

/** What is wrong, and what would have been right. `words` are those that no option took. */
function complaint(command: Command<Options>, error: CommanderError, words: string[]): string {
  const { name, positionals = [], options, forgotten = {} } = command;
  if (error.code === "commander.unknownOption") {
    const [flag] = words.find((word) => /^-\D/.test(word))?.split("=") ?? words;
    const choices = [...Object.keys(options), "help"].map((known) => `--${known}`);
    if (choices.includes(flag)) return `${flag} takes no value.`;
    return `There is no option ${flag}; choose from ${choices.join(", ")}.`;
  }
  const usage = `the usage is: ${["deno task", name, "[options]", ...positionals].join(" ")}`;
  if (error.code !== "commander.excessArguments") {
    return `${error.message.replace(/^error: (.)/, (_, first) => first.toUpperCase())}; ${usage}`;
  }
  const extra = words[positionals.length];
  const option = Object.keys(forgotten).find((name) => forgotten[name]!.test(extra));
  return `"${extra}" ${option ? `needs --${option} before it.` : `is one too many; ${usage}`}`;
}

// Counts as messages show them, the same in every locale.

/** `4,608`. */
export function formatCount(count: number): string {
  if (!Number.isSafeInteger(count)) return count.toLocaleString("en-GB");
  // Loading a locale would add 10 ms to every command.
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** What to put before a primitive's number: "line 24" would read as a line of the file. */
export function numberedNoun(noun: string): string {
  return noun.replace(/\bline$/, "line segment");
}

/** `1 triangle`, `4,608 triangles`. */
export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

// Says in words what one step did.
import { counted, formatCount, numberedNoun } from "../../../shared/counts.ts";
import type { Piece, Story, Vertex } from "./story.ts";

const NOUNS = ["point", "line", "triangle"];

export function outputNoun({ size }: Story): string {
  return NOUNS[size - 1];
}

export function slotRange(first: number, count: number): string {
  const [from, to] = [first, first + count - 1].map(formatCount);
  return count === 1 ? `slot ${from}` : `slots ${from} to ${to}`;
}

export function narrate(story: Story, step: number): string {
  if (step === 0) {
    const given = counted(story.inputs.length, "vertex", "vertices");
    const from = story.vertexEntry ? ` from ${story.vertexEntry}()` : "";
    const values = Object.entries(story.constants).map(([name, value]) => `${name} = ${value}`);
    const constants = values.length > 0 ? ` It runs with ${values.join(", ")}.` : "";
    return `The shader is handed ${given}${from}, and may emit up to ${story.maxVertices}.${constants}`;
  }
  if (step === story.lastStep) return summarize(story);
  const vertex = story.vertices.find((vertex) => vertex.step === step);
  if (vertex) return describeEmit(story, vertex);
  return story.size === 1
    ? "Points make no strips, so nothing changes."
    : `The next vertex will begin a new strip. ${leftOver(story, step)}`.trim();
}

function describeEmit(story: Story, { number, step, strip, dropped }: Vertex): string {
  if (dropped === "past-max-vertices") {
    return `Vertex ${number} is dropped: the max vertex count, ${story.maxVertices}, is used up.`;
  }
  const noun = outputNoun(story);
  const piece = story.pieces.find((piece) => piece.step === step);
  const place = number - story.vertices.findIndex((vertex) => vertex.strip === strip);
  if (!piece) {
    const did = place === 0 ? "begins a strip" : "joins the strip";
    return `Vertex ${number} ${did}. A ${noun} needs ${story.size - place - 1} more.`;
  }
  const made = story.size === 1
    ? "is a point"
    : `completes the ${numberedNoun(noun)} ${piece.corners.join(", ")}`;
  const stored = piece.slot !== undefined
    ? `stored in ${slotRange(piece.slot, story.size)}`
    : "which is lost, as the buffer is full";
  const swapped = story.size === 3 && place % 2 === 1
    ? " Two corners are swapped, to keep the strip’s winding."
    : "";
  return `Vertex ${number} ${made}, ${stored}.${swapped}${describeLayer(piece)}`;
}

function describeLayer({ layer }: Piece): string {
  if (!layer) return "";
  const { named, drawn } = layer;
  return ` It goes to layer ${drawn}${named === drawn ? "" : `, as there is no layer ${named}`}.`;
}

function leftOver(story: Story, step: number): string {
  const numbers = story.vertices
    .filter(({ dropped, droppedAt }) => dropped === "incomplete-strip" && droppedAt === step)
    .map(({ number }) => number);
  if (numbers.length === 0) return "";
  const who = numbers.length === 1
    ? `Vertex ${numbers[0]} is`
    : `Vertices ${numbers.join(" and ")} are`;
  return `${who} dropped: too few for a ${outputNoun(story)}.`;
}

function summarize(story: Story): string {
  const { vertices, pieces, maxVertices, unlogged } = story;
  if (vertices.length === 0) return "The shader emitted nothing, so this primitive is gone.";
  const over = vertices.filter(({ dropped }) => dropped === "past-max-vertices").length;
  const spare = vertices.filter(({ dropped }) => dropped === "incomplete-strip").length;
  const lost = pieces.filter(({ slot }) => slot === undefined).length;
  return [
    `${counted(vertices.length, "emit")} made ${counted(pieces.length, outputNoun(story))}.`,
    spare > 0 && `${counted(spare, "vertex was", "vertices were")} left in a strip too short.`,
    over > 0 && `${counted(over, "vertex", "vertices")} came after the limit of ${maxVertices}.`,
    unlogged > 0 && `${counted(unlogged, "later call")} did not fit in the log.`,
    lost > 0 && `The buffer had no room for ${lost}.`,
  ].filter(Boolean).join(" ");
}

// The button that picks the reader's files, and the lines that say what became of them.
import type { OwnFiles, OwnKind } from "../../../shared/chapter/own-files.ts";
import { formatValue } from "../../../shared/chapter/params.ts";
import { counted } from "../../../shared/counts.ts";
import type { Demo } from "../demo/demo.ts";
import { button, element, setText } from "../demo/element.ts";
import { DemoFiles } from "./demo-files.ts";
import { acceptDrops } from "./drop.ts";

const NOUNS = { model: "model", texture: "picture" };
const FORMATS = { model: "OBJ, STL, GLB, or glTF with its .bin", texture: "PNG or JPEG" };

export function createOwnFiles(
  figure: HTMLElement,
  demo: Demo,
  lesson: string[],
): { offer: HTMLElement; report: HTMLElement } {
  const files = new DemoFiles(demo, lesson);
  const offer = createOffer(demo, files);
  // The buttons of the report go away when pressed, and would take the focus with them.
  const report = createReport(demo, files, () => offer.querySelector("button")!.focus());
  acceptDrops(figure, (dropped, folders) => {
    files.choose(dropped, folders);
    // Under a tall picture, a refusal would go unseen.
    report.scrollIntoView({ block: "nearest" });
  });
  return { offer, report };
}

function createOffer(demo: Demo, files: DemoFiles): HTMLElement {
  const { takes } = files;
  const input = element("input", { type: "file", multiple: true, hidden: true });
  // With a model anything goes: side files have any name, and phones grey out types they lack.
  if (!takes.includes("model")) input.accept = "image/png,image/jpeg";
  input.onchange = () => {
    files.choose([...input.files!]);
    // Or the same file, saved again, could not be chosen again.
    input.value = "";
  };
  const nouns = takes.map((kind) => NOUNS[kind]);
  const title = takes.map((kind) =>
    `A ${NOUNS[kind]} (${FORMATS[kind]}) replaces ${demo.loaded.chapter.takes![kind]}.`
  ).join(" ");
  const label = `Your ${nouns.length > 1 ? "files" : nouns[0]}…`;
  return element(
    "div",
    { className: "own-offer" },
    element("button", { type: "button", title, onclick: () => input.click() }, label),
    element("span", {}, `Pick or drop a ${nouns.join(" or ")}. It stays on your machine.`),
    input,
  );
}

function createReport(demo: Demo, files: DemoFiles, keepFocus: () => void): HTMLElement {
  const line = (...children: Node[]) => element("div", { className: "own-line" }, ...children);

  const updates: (() => void)[] = [];
  const lines = files.takes.map((kind) => {
    const [name, size] = [element("bdi"), element("span")];
    const remove = button("Remove", () => (keepFocus(), files.remove(kind)));
    remove.title = `Go back to ${demo.loaded.chapter.takes![kind]}.`;
    const made = line(element("p", {}, name, " ", size), remove);
    updates.push(() => {
      made.hidden = !files.names[kind];
      setText(name, files.names[kind] ?? "");
      setText(size, made.hidden ? "" : sizeOf(demo.loaded.own!, kind));
      remove.ariaLabel = `Remove ${name.textContent}`;
    });
    return made;
  });

  const message = element("p", { className: "own-message" });
  const cancel = button("Cancel", () => (keepFocus(), files.cancel()));
  const messageLine = line(message, cancel);
  const report = element("div", { className: "own-report", role: "status" }, ...lines, messageLine);
  const update = () => {
    const { kind } = files.status;
    const text = `${files.status.text} ${kind === "note" ? whyUnseen(demo) : ""}`.trim();
    updates.forEach((updateOne) => updateOne());
    report.dataset.kind = kind;
    setText(message, text);
    messageLine.hidden = !text;
    cancel.hidden = kind !== "reading";
  };
  for (const source of [files, demo]) source.addEventListener("change", update);
  update();
  return report;
}

function whyUnseen({ loaded: { chapter, own }, params }: Demo): string {
  const name = own?.texture && chapter.textureHiddenBy?.(params);
  if (!name) return "";
  const setting = `${chapter.params[name].label} set to “${formatValue(params[name])}”`;
  return `With ${setting}, this demo does not show your picture.`;
}

function sizeOf({ model, texture }: OwnFiles, kind: OwnKind): string {
  if (kind === "texture") return texture ? `${texture.width} × ${texture.height} pixels` : "";
  return counted((model?.indices.length ?? 0) / 3, "triangle");
}

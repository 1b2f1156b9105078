// Files that are dragged onto a demo.
import { hasFiles, isForEditor } from "./stray-drops.ts";

/** The figure has `data-dropping` while files are over it. Folders come apart, by name. */
export function acceptDrops(
  figure: HTMLElement,
  onDrop: (files: File[], folders: string[]) => void,
): void {
  const accepts = (event: DragEvent) => hasFiles(event) && figure.dataset.state !== "unsupported";
  const mark = (dropping: boolean) => figure.toggleAttribute("data-dropping", dropping);

  figure.addEventListener("dragover", (event) => {
    if (!accepts(event)) return;
    event.dataTransfer!.dropEffect = "copy";
    mark(true);
  });
  figure.addEventListener("dragleave", ({ relatedTarget }) => {
    if (!figure.contains(relatedTarget as Node | null)) mark(false);
  });
  figure.addEventListener("drop", (event) => {
    mark(false);
    if (!accepts(event) || isForEditor(event)) return;
    event.stopPropagation();
    const folders = [...event.dataTransfer!.items].map((item) => item.webkitGetAsEntry())
      .flatMap((entry) => entry?.isDirectory ? [entry.name] : []);
    onDrop([...event.dataTransfer!.files].filter(({ name }) => !folders.includes(name)), folders);
  });
}

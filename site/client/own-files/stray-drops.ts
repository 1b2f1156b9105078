// A browser would leave the page to show a file that nothing takes. The page stays, and says why.

/** What an editor may take in as text. A model would bury the code, and end up in a link. */
const CODE = /\.(wgsl|hlsl|fx|ts|txt)$/i;
const SHOWN_MS = 8000;

export function hasFiles({ dataTransfer }: DragEvent): boolean {
  return Boolean(dataTransfer?.types.includes("Files"));
}

export function isForEditor({ target, dataTransfer }: DragEvent): boolean {
  return target instanceof HTMLElement && target.isContentEditable &&
    [...dataTransfer!.files].every(({ name }) => CODE.test(name));
}

/** Whatever takes a drop stops it from bubbling. */
export function refuseStrayDrops(): void {
  const isStray = (event: DragEvent) => hasFiles(event) && !isForEditor(event);
  for (const type of ["dragover", "drop"] as const) {
    // On the way down, so that an editor sees that the file is not for it.
    addEventListener(type, (event) => isStray(event) && event.preventDefault(), true);
  }
  addEventListener("drop", (event) => {
    if (!isStray(event)) return;
    const { files } = event.dataTransfer!;
    const subject = files.length === 1 ? `${files[0].name} was` : "The files were";
    tell(`${subject} not opened. ${whyNot(event.target as HTMLElement)}`);
  });
}

function whyNot(target: HTMLElement): string {
  if (target.isContentEditable) return "An editor takes only code.";
  if (target.closest(".workbook")) return "To bring in answers, press Load answers.";
  if (!document.querySelector(".demo[data-takes]")) {
    return `${target.closest(".demo") ? "This demo takes" : "This page takes"} no files.`;
  }
  if (document.documentElement.dataset.noWebgpu) return "A demo needs WebGPU to show a file.";
  const part = target.closest(".step") ? "step" : target.closest(".figure") ? "figure" : "";
  return `${part && `A ${part} takes no files. `}Drop a file on a demo that offers to take one.`;
}

function tell(text: string): void {
  document.querySelector(".stray-drop")?.remove();
  const message = document.createElement("p");
  Object.assign(message, { className: "stray-drop", role: "alert", popover: "auto" });
  message.textContent = text;
  document.body.append(message);
  message.showPopover();
  setTimeout(() => message.remove(), SHOWN_MS);
}

// A menu of files, an editor for each, and a line that says how the edits fare.
import { button, element } from "../demo/element.ts";
import { Editor, EDITOR_HELP } from "../editor/editor.ts";
import { baseName, FileMenu } from "./file-menu.ts";
import { Session, type SessionOptions } from "./session.ts";
import { errorsIn, StatusLine } from "./status-line.ts";
import { createWarning, EarlierVersions } from "./store-views.ts";

export interface FilePanelOptions extends SessionOptions<string, Error | void> {
  /** What a screen reader calls the menu. */
  menuLabel: string;
  /** The menu's heading for a file that is in use. */
  groupOf(file: string): string;
}

export class FilePanel {
  readonly root: HTMLElement = element("div", { className: "live" });
  /** Its outcome is why the picture does not show the edits, if it does not. */
  readonly session: Session<string, Error | void>;
  #menu: FileMenu;
  #run = button("Run your edits", () => this.#release(), "primary");
  #reset = button("Reset file", () => this.session.reset(this.#file));
  #source = element("div", { className: "live-source" });
  #status: StatusLine;
  #earlier: EarlierVersions<string>;
  /** One for each file that has been shown, so that each keeps its cursor and its undo history. */
  #editors = new Map<string, { editor: Editor; frame: HTMLElement }>();
  #used: string[] = [];
  #file = "";

  constructor(options: FilePanelOptions) {
    const { store, originals, menuLabel, groupOf } = options;
    this.session = new Session(options);
    this.#menu = new FileMenu(menuLabel, groupOf, (file) => this.#choose(file));
    this.#status = new StatusLine(
      element("div", { className: "live-status", role: "status" }),
      ({ file, line }) => file in originals ? `${baseName(file)}, line ${line}` : undefined,
      ({ file, line, column }) => this.goTo(file, line, column),
    );
    this.#earlier = new EarlierVersions(store);
    this.root.append(
      element("div", { className: "live-bar" }, this.#menu.root, this.#run, this.#reset),
      createWarning(store),
      this.#source,
      this.#status.root,
      element("p", { className: "live-help" }, EDITOR_HELP),
      this.#earlier.root,
    );
    this.session.addEventListener("change", () => {
      for (const [file, { editor }] of this.#editors) editor.text = this.session.get(file);
      this.update();
    });
  }

  /** `used` are the files that the picture is drawn with. */
  update(used: string[] = this.#used): void {
    const { edited, held, busy, outcome } = this.session;
    this.#used = used;
    const offered = [...used, ...edited];
    if (offered.length > 0 && !offered.includes(this.#file)) {
      return this.#choose(edited.find((file) => used.includes(file)) ?? offered[0]);
    }
    this.#menu.show(used, edited, this.#file);
    this.#run.hidden = !held;
    // A button that is disabled outright would drop the focus as it is pressed.
    this.#reset.ariaDisabled = String(!edited.includes(this.#file));
    this.root.ariaBusy = String(busy);
    if (!busy && this.#status.show(outcome ?? this.#describe())) this.#underline();
  }

  goTo(file: string, line: number, column?: number): void {
    this.#choose(file);
    this.#editors.get(file)!.editor.goTo(line, column);
  }

  #release(): void {
    this.session.run();
    // The button goes away, and would take the focus with it.
    this.#menu.root.focus();
  }

  #choose(file: string): void {
    this.#file = file;
    if (!this.#editors.has(file)) {
      const frame = this.#source.appendChild(element("div"));
      const editor = new Editor(frame, {
        language: file.endsWith(".ts") ? "ts" : "wgsl",
        text: this.session.get(file),
        label: `The code of ${baseName(file)}`,
        onEdit: (text) => this.session.edit(file, text),
        onRun: () => this.session.run(),
        status: this.#status.root,
      });
      this.#editors.set(file, { editor, frame });
      this.#underline();
    }
    for (const [other, { frame }] of this.#editors) frame.hidden = other !== file;
    this.#earlier.show(file);
    this.update();
  }

  #describe(): string {
    const { edited, held } = this.session;
    const names = edited.map(baseName).join(", ");
    if (edited.length === 0) return "Change the code, and the picture follows as you type.";
    if (held) return `Your edits are saved, and not running here yet: ${names}.`;
    if (edited.includes(this.#file) && !this.#used.includes(this.#file)) {
      return `With these settings the demo does not use ${baseName(this.#file)}.`;
    }
    return `The picture shows your ${names}.`;
  }

  #underline(): void {
    for (const [file, { editor }] of this.#editors) {
      editor.underline(errorsIn(file, this.session.outcome));
    }
  }
}

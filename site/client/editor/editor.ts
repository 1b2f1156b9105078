// A code editor for WGSL and TypeScript. It is large, so reach it only through `import()`.
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { typescriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, type Language } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { diff } from "@codemirror/merge";
import { Annotation, Compartment, EditorState, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type Rect,
} from "@codemirror/view";
import { wgslLanguage } from "@iizukak/codemirror-lang-wgsl";
import { theme } from "./theme.ts";

const LANGUAGES = { wgsl: wgslLanguage, ts: typescriptLanguage };
/** Pasted code brings these, and an error about one must have something to point at. */
const ODD_SPACES = /[\u00a0\u2000-\u200d\u202f\u205f\u2060\u3000]/;
const FROM_PROGRAM = Annotation.define<boolean>();

export const EDITOR_HELP = "Ctrl+Enter runs the code. Escape, then Tab, leaves the editor.";

/** Lines and columns count from 1. */
export interface CodeError {
  line: number;
  column: number;
  reason: string;
}

export interface EditorOptions {
  language: keyof typeof LANGUAGES;
  text: string;
  /** What a screen reader calls it. */
  label: string;
  /** After the reader's own edits, and not after `text` is set. Without it, they can only read. */
  onEdit?(text: string): void;
  onRun?(): void;
  /** A line that may stick over the editor's lower edge. The cursor is kept clear of it. */
  status?: Element;
}

export class Editor {
  #view: EditorView;
  #language = new Compartment();
  #firstLanguage: Language;
  #status: Element | undefined;

  constructor(parent: Element, { language, text, label, onEdit, onRun, status }: EditorOptions) {
    this.#status = status;
    const run = (): boolean => (onRun?.(), true);
    this.#firstLanguage = LANGUAGES[language];
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        this.#language.of(this.#firstLanguage),
        EditorState.readOnly.of(!onEdit),
        theme,
        lineNumbers(),
        EditorView.lineWrapping,
        highlightActiveLine(),
        highlightSpecialChars({ addSpecialChars: ODD_SPACES }),
        history(),
        indentOnInput(),
        bracketMatching(),
        keymap.of([
          { key: "Mod-Enter", run },
          { key: "Ctrl-Enter", run },
          indentWithTab,
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        EditorView.contentAttributes.of({
          "aria-label": label,
          ...onEdit && { "aria-description": EDITOR_HELP },
          tabindex: "0",
        }),
        EditorView.updateListener.of(({ transactions, state, selectionSet }) => {
          const typed = transactions.some((t) => t.docChanged && !t.annotation(FROM_PROGRAM));
          if (typed) onEdit?.(state.doc.toString());
          // After the editor's own scrolling.
          if (selectionSet) requestAnimationFrame(() => this.#uncoverCursor());
        }),
      ],
    });
  }

  /** For a language that few pages need. With none, it goes back to its own. */
  highlightAs(language: Language = this.#firstLanguage): void {
    if (this.#language.get(this.#view.state) === language) return;
    this.#view.dispatch({ effects: this.#language.reconfigure(language) });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Changes only what differs, so that the cursor and the view stay. The reader can undo it. */
  set text(text: string) {
    const [before, after] = [this.text, text.replace(/\r\n?/g, "\n")];
    if (before === after) return;
    const changes = diff(before, after, { scanLimit: 2000 }).map(({ fromA, toA, fromB, toB }) => (
      { from: fromA, to: toA, insert: after.slice(fromB, toB) }
    ));
    const annotations = [FROM_PROGRAM.of(true), isolateHistory.of("full")];
    this.#view.dispatch({ changes, annotations });
  }

  /** How far down the window the cursor is, while it has the focus and shows in the editor. */
  get cursorTop(): number | undefined {
    return this.#cursor()?.top;
  }

  /** Takes the place of the errors shown before. */
  underline(errors: CodeError[]): void {
    const { state } = this.#view;
    const diagnostics = errors.map((error): Diagnostic => {
      const from = offsetOf(state.doc, error.line, error.column);
      const to = state.wordAt(from)?.to ?? from;
      const end = Math.min(Math.max(to, from + 1), state.doc.lineAt(from).to);
      return { from, to: end, severity: "error", message: error.reason };
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
    this.#uncoverCursor();
  }

  /** Puts the cursor there, and takes the focus. */
  goTo(line: number, column: number = 1): void {
    const anchor = offsetOf(this.#view.state.doc, line, column);
    const effects = EditorView.scrollIntoView(anchor, { yMargin: 120 });
    this.#view.dispatch({ selection: { anchor }, effects });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }

  #cursor(): Rect | undefined {
    const view = this.#view;
    const cursor = view.hasFocus && view.coordsAtPos(view.state.selection.main.head);
    const { top, bottom } = view.scrollDOM.getBoundingClientRect();
    return cursor && cursor.bottom > top && cursor.top < bottom ? cursor : undefined;
  }

  #uncoverCursor(): void {
    const [cursor, status] = [this.#cursor(), this.#status?.getBoundingClientRect()];
    if (!cursor || !status || cursor.bottom <= status.top || cursor.top > status.bottom) return;
    scrollBy(0, cursor.bottom - status.top + 4);
  }
}

/** A compiler may point past the end of a line, or of the text. */
function offsetOf(doc: Text, line: number, column: number): number {
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return Math.min(from + Math.max(column - 1, 0), to);
}

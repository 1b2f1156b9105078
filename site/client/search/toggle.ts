// Opens search, and ties it to the browser's history: Back from a result returns to the results.
import { SearchDialog, type Searching } from "./dialog.ts";
import { type Match, matchOf } from "./match-link.ts";

/** Where a slash is a character to type. */
const TYPING = "input, textarea, select, [contenteditable], dialog";

/** What an entry of the history remembers. */
interface State {
  /** The reader left by a result. */
  searching?: Searching;
  /** How far down the page they were then. */
  top?: number;
  /** The reader came by a result. */
  match?: Match;
}

/** Opens search from the button, or with the slash key. `root` is the front page's address. */
export function connectSearch(button: HTMLButtonElement, root: string): void {
  let dialog: SearchDialog | undefined;
  const open = (searching?: Searching): void => {
    dialog ??= new SearchDialog(root, {
      follow,
      dismiss: () => remember({ searching: undefined }),
    });
    dialog.open(searching);
  };

  button.addEventListener("click", () => open());
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey) return;
    // Just after the dialog closes, its hidden field can still have the focus.
    if ((event.target as Element).closest(TYPING)?.checkVisibility()) return;
    event.preventDefault();
    open();
  });

  const restore = (): void => {
    const { searching, match }: State = history.state ?? {};
    if (searching) open(searching);
    else dialog?.close();
    if (match) showMatch(match, false);
  };
  const goBack = (): void => {
    const { searching, top }: State = history.state ?? {};
    if (searching) scrollTo({ top });
    restore();
  };
  // In the frame after this event, the browser may move the view and the focus to the anchor.
  addEventListener("popstate", () => requestAnimationFrame(() => setTimeout(goBack)));
  addEventListener("pageshow", ({ persisted }) => persisted && restore());
  if (matchOf(new URL(location.href))) arrive();
  else restore();
}

function remember(state: State, url?: string): void {
  history.replaceState({ ...history.state, ...state }, "", url);
}

function follow(url: URL, searching: Searching): void {
  remember({ searching, top: scrollY });
  if (url.pathname !== location.pathname) return location.assign(url);
  // Loading the page again would stop its demos and close its editors.
  history.pushState(null, "", url);
  arrive();
}

/** The match moves from the address into the history, which leaves a plain link to copy. */
function arrive(): void {
  const match = matchOf(new URL(location.href));
  remember({ match }, location.pathname + location.hash);
  showMatch(match, true);
}

async function showMatch(match: Match | undefined, scroll: boolean): Promise<void> {
  (await import("./show-match.ts")).showMatch(match, scroll);
}

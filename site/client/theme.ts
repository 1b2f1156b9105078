/** The script that build/page.ts puts in the head reads this key too. */
const STORAGE_KEY = "missing-stages:theme";

/** Makes the button switch between light and dark. Until it is pressed, the system decides. */
export function connectThemeToggle(button: HTMLButtonElement): void {
  const root = document.documentElement;
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = (): boolean =>
    root.dataset.theme === undefined ? systemDark.matches : root.dataset.theme === "dark";
  const showState = (): void => button.setAttribute("aria-pressed", String(isDark()));

  function adoptSaved(): void {
    try {
      const saved = localStorage.getItem(STORAGE_KEY);
      if (saved === "light" || saved === "dark") root.dataset.theme = saved;
    } catch { /* Storage is blocked: keep this page's theme. */ }
    showState();
  }

  button.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    showState();
    try {
      localStorage.setItem(STORAGE_KEY, root.dataset.theme);
    } catch {
      button.title = "This browser blocks storage, so the theme lasts for this page only";
    }
  });
  systemDark.addEventListener("change", showState);
  // Back can bring a page out of the browser's memory as it was left, with no script run again.
  addEventListener("pageshow", adoptSaved);
  addEventListener("storage", ({ key }) => key === STORAGE_KEY && adoptSaved());
  showState();
}

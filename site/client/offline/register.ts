// Asks the service worker to keep this page for use offline, once the page has nothing else to do.
import { VERSION_META, WORKER_FILE } from "./manifest.ts";

/** A playing demo may leave a slow machine no idle time. */
const LONGEST_WAIT_MS = 5000;

/** `footer` says when the page has been kept. */
export function keepForOffline(root: string, footer: Element): void {
  const version = document.querySelector<HTMLMetaElement>(`meta[name=${VERSION_META}]`)?.content;
  const { connection } = navigator as { connection?: { saveData: boolean } };
  if (!version || connection?.saveData) return;

  const note = document.createElement("p");
  note.textContent = "This page is saved in your browser, and works offline.";
  const ask = async (): Promise<void> => {
    try {
      const registration = await navigator.serviceWorker.register(root + WORKER_FILE);
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => footer.append(note);
      // Not `ready`, which may give the worker of another copy of the site, further up the path.
      const worker = registration.installing ?? registration.waiting ?? registration.active;
      worker!.postMessage({ url: location.href, version }, [port2]);
    } catch {
      // Plain HTTP and some private windows have no service workers. The site works online.
    }
  };
  const askWhenIdle = (): void => {
    if (typeof requestIdleCallback !== "function") setTimeout(ask, LONGEST_WAIT_MS);
    else requestIdleCallback(ask, { timeout: LONGEST_WAIT_MS });
  };
  addEventListener("pageshow", askWhenIdle);
  addEventListener("online", askWhenIdle);
}

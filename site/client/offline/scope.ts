// The service worker's globals. TypeScript's own types for them clash with the DOM's.

export interface ExtendableEvent {
  waitUntil(work: Promise<unknown>): void;
}

export interface FetchEvent extends ExtendableEvent {
  request: Request;
  /** The tab or worker that asks. */
  clientId: string;
  /** The tab or worker that the response will start, if any. */
  resultingClientId: string;
  respondWith(response: Promise<Response>): void;
}

interface Events {
  install: ExtendableEvent;
  activate: ExtendableEvent;
  fetch: FetchEvent;
  message: ExtendableEvent & {
    data: { url: string; version: string };
    source: { id: string };
    ports: MessagePort[];
  };
}

export const worker = globalThis as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; get(id: string): Promise<object | undefined> };
  skipWaiting(): Promise<void>;
  addEventListener<K extends keyof Events>(type: K, listener: (event: Events[K]) => void): void;
};

/** The address of the front page. */
export const ROOT: string = worker.registration.scope;

/** From the root, as the manifest has it. */
export function pathOf(url: string): string {
  return url.slice(ROOT.length).replace(/[?#].*/, "").replace(/(?<=^|\/)index\.html$/, "");
}

// The service worker. A page comes from the server whenever that answers, so it is never stale.
// All that the page then loads comes from the cache of its own version, if it is there.
import { fetchManifest, keep } from "./keep.ts";
import { OFFLINE_PAGE, VERSION_TAG } from "./manifest.ts";
import { type FetchEvent, pathOf, ROOT, worker } from "./scope.ts";
import { Version } from "./versions.ts";

/** How long a kept page waits for a server that neither answers nor fails. */
const PATIENCE_MS = 4000;

let queue: Promise<unknown> = Promise.resolve();

// It holds nothing of any one version, so a new worker can take over at once.
worker.addEventListener("install", (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  const { data: { url, version }, source, ports: [port] } = event;
  const added = Version.open(version).then((opened) => opened.addClient(source.id));
  queue = Promise.all([added, queue]).then(() => keep(pathOf(url), () => port.postMessage("kept")))
    .catch((error) => console.info("Not all is kept; the next page will try again.", error));
  event.waitUntil(queue);
});

worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET" || !url.startsWith(ROOT)) return;
  if (mode === "navigate" && !/(^|\/)$/.test(pathOf(url))) return;
  const answer = mode === "navigate" ? answerPage(event) : answerFile(event);
  // Storage that is full or broken must not take the site down with it.
  event.respondWith(answer.catch(() => fetch(event.request)));
});

async function answerPage(event: FetchEvent): Promise<Response> {
  const path = pathOf(event.request.url);
  const fetched = fetchPage(event.request).catch(() => undefined);
  const kept = await Version.with(path);
  const late = new Promise<void>((resolve) => kept && setTimeout(resolve, PATIENCE_MS));
  const live = await Promise.race([fetched, late]);

  if (!live || kept && await isDown(live.response)) {
    const version = kept ?? await Version.with(OFFLINE_PAGE);
    if (!version || !kept && !(await version.manifest())!.pages[path]) return Response.error();
    await version.addClient(event.resultingClientId);
    return kept ? unshared((await kept.get(path))!) : offlinePage(version);
  }
  if (live.version) await (await Version.open(live.version)).addClient(event.resultingClientId);
  else event.waitUntil(fetchManifest());
  return live.response;
}

async function fetchPage(request: Request): Promise<{ response: Response; version?: string }> {
  const response = await fetch(request, { cache: "no-cache" });
  return { response, version: (await response.clone().text()).match(VERSION_TAG)?.[1] };
}

/** Whether this is the site's own server that fails, and not another that has taken its place. */
async function isDown({ status }: Response): Promise<boolean> {
  return status >= 500 && await fetchManifest().then(Boolean, () => true);
}

async function offlinePage(version: Version): Promise<Response> {
  const html = await (await version.get(OFFLINE_PAGE))!.text();
  const based = html.replace("<head>", () => `<head><base href="${ROOT}">`);
  return new Response(based, { status: 503, headers: { "content-type": "text/html" } });
}

async function answerFile({ request, clientId, resultingClientId }: FetchEvent): Promise<Response> {
  const version = await Version.ofClient(clientId);
  if (!version) return fetch(request);
  if (resultingClientId) await version.addClient(resultingClientId);
  const kept = await version.get(pathOf(request.url));
  return unshared(kept ?? await fetch(request, { cache: "no-cache" }));
}

/** Or the browser would reuse it, unasked, in a tab of another version. */
function unshared(response: Response): Response {
  const copy = new Response(response.body, response);
  copy.headers.set("cache-control", "no-store");
  return copy;
}

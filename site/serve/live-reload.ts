// Tells open pages about each build. Only `deno task serve` adds this; it is not in the built site.
import { escapeHtml } from "../build/html.ts";
import { MANIFEST_FILE, VERSION_TAG } from "../client/offline/manifest.ts";

const SOCKET_PATH = "/.builds";

interface BuildState {
  /** Names the last good build. */
  version: string;
  error?: string;
}

/** Runs in the page. It is sent as text, so it may use nothing else in this file. */
function followBuilds(path: string, shownVersion: string): void {
  const socket = new WebSocket(`ws://${location.host}${path}`);
  socket.onclose = () => setTimeout(() => followBuilds(path, shownVersion), 2000);
  socket.onmessage = ({ data }) => {
    const { version, error }: BuildState = JSON.parse(data);
    if (version && version !== shownVersion) return location.reload();
    document.getElementById("build-error")?.remove();
    if (!error) return;
    const notice = document.createElement("pre");
    notice.id = "build-error";
    notice.role = "alert";
    notice.textContent = `The build failed.\n\n${error}`;
    notice.style.cssText = `position: fixed; inset: auto 0 0; z-index: 1000; max-height: 50vh;
      overflow: auto; margin: 0; padding: 1.5rem; border-top: 4px solid #ff7b72;
      background: #2b1216; color: #ffe9e6; font: 14px/1.5 monospace; white-space: pre-wrap`;
    document.body.append(notice);
  };
}

export class LiveReload {
  #state: BuildState = { version: "" };
  #sockets = new Set<WebSocket>();

  announce(error?: string): void {
    this.#state = { version: error ? this.#state.version : crypto.randomUUID(), error };
    for (const socket of this.#sockets) socket.send(JSON.stringify(this.#state));
  }

  /** Answers as `serveFile` does, with the script added to each page. */
  async answer(request: Request, serveFile: () => Promise<Response>): Promise<Response> {
    const { pathname } = new URL(request.url);
    if (pathname === SOCKET_PATH) return this.#connect(request);
    // Without this and the pages' tags, no service worker starts, and one that is there leaves.
    if (pathname === `/${MANIFEST_FILE}`) return new Response(null, { status: 404 });

    const { version, error } = this.#state;
    const response = await serveFile();
    const given = JSON.stringify([SOCKET_PATH, version]);
    const script = `<script>(${followBuilds})(...${given})</script>`;
    if (response.headers.get("content-type") === "text/html") {
      return new Response((await response.text()).replace(VERSION_TAG, "") + script, response);
    }
    if (response.status !== 404 || version) return response;
    const text = error ? `<noscript>${escapeHtml(error)}</noscript>` : "Building the site…";
    const page = `<!doctype html><meta charset="utf-8"><title>Not built yet</title><p>${text}</p>`;
    return new Response(page + script, { status: 503, headers: { "content-type": "text/html" } });
  }

  #connect(request: Request): Response {
    const fromOwnPage = request.headers.get("origin") === new URL(request.url).origin;
    if (!fromOwnPage || request.headers.get("upgrade")?.toLowerCase() !== "websocket") {
      return new Response("This address is for the site's own pages.", { status: 403 });
    }
    const { socket, response } = Deno.upgradeWebSocket(request);
    socket.onopen = () => {
      this.#sockets.add(socket);
      socket.send(JSON.stringify(this.#state));
    };
    socket.onclose = () => this.#sockets.delete(socket);
    return response;
  }
}

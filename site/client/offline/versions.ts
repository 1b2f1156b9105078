// A cache for each version of the site. Each also lists the tabs and workers that run that version,
// so that they get no file of another, and so that it is not removed under them.
import { type Manifest, MANIFEST_FILE } from "./manifest.ts";
import { ROOT, worker } from "./scope.ts";

/** Caches belong to the origin, which other copies of the site may share. */
const PREFIX = `missing-stages ${ROOT} `;
const CLIENTS = ".clients/";

export class Version {
  private constructor(readonly name: string, private cache: Cache) {}

  static async open(name: string): Promise<Version> {
    return new Version(name, await caches.open(PREFIX + name));
  }

  /** The newest first. */
  static async all(): Promise<Version[]> {
    const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX)).reverse();
    return Promise.all(names.map((name) => Version.open(name.slice(PREFIX.length))));
  }

  /** The newest that has this file. */
  static async with(path: string): Promise<Version | undefined> {
    for (const version of await Version.all()) if (await version.get(path)) return version;
  }

  static ofClient(id: string): Promise<Version | undefined> {
    return Version.with(CLIENTS + id);
  }

  get(path: string): Promise<Response | undefined> {
    return this.cache.match(ROOT + path);
  }

  put(path: string, response: Response): Promise<void> {
    return this.cache.put(ROOT + path, response);
  }

  async paths(): Promise<string[]> {
    return (await this.cache.keys()).map(({ url }) => url.slice(ROOT.length));
  }

  async manifest(): Promise<Manifest | undefined> {
    return (await this.get(MANIFEST_FILE))?.json();
  }

  addClient(id: string): Promise<void> {
    return this.put(CLIENTS + id, new Response());
  }

  /** Forgets the clients that have closed, and counts the rest. */
  async countClients(): Promise<number> {
    let open = 0;
    for (const path of (await this.paths()).filter((path) => path.startsWith(CLIENTS))) {
      if (await worker.clients.get(path.slice(CLIENTS.length))) open++;
      else await this.cache.delete(ROOT + path);
    }
    return open;
  }

  async remove(): Promise<void> {
    await caches.delete(PREFIX + this.name);
  }
}

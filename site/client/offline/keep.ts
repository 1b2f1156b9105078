// Fills the cache of the version that the server has now, and removes those that are done with.
import { type Manifest, MANIFEST_FILE, neededBy, OFFLINE_PAGE, VERSION_TAG } from "./manifest.ts";
import { ROOT, worker } from "./scope.ts";
import { Version } from "./versions.ts";

/** Keeps `page`, calls `onKept`, and then brings the pages that were kept before up to date. */
export async function keep(page: string, onKept: () => void): Promise<void> {
  const manifest = await fetchManifest().catch(async (error) => {
    if (await Version.with(page)) onKept();
    throw error;
  });
  if (!manifest || !(page in manifest.pages)) return;
  const current = await Version.open(manifest.version);
  await current.put(MANIFEST_FILE, Response.json(manifest));
  const older = (await Version.all()).filter(({ name }) => name !== current.name);

  const sources = await Promise.all(
    older.map(async (version) => ({ version, hashes: (await version.manifest())?.hashes })),
  );
  const keepFile = async (path: string): Promise<void> => {
    const integrity = manifest.hashes[path];
    const same = sources.filter(({ hashes }) => hashes?.[path] === integrity);
    const copies = await Promise.all(same.map(({ version }) => version.get(path)));
    await current.put(path, copies.find(Boolean) ?? await download(path, integrity));
  };
  const keepPage = async (path: string): Promise<void> => {
    const response = await download(path);
    // By its tag and not by a hash, as some hosts add to every page.
    const [, version] = (await response.clone().text()).match(VERSION_TAG) ?? [];
    if (version !== current.name) throw new Error(`${path} is of another version.`);
    await current.put(path, response);
  };
  const keepWhole = async (page: string): Promise<void> => {
    const kept = new Set(await current.paths());
    const missing = neededBy(page, manifest).filter((path) => !kept.has(path));
    await Promise.all(missing.filter((path) => path in manifest.hashes).map(keepFile));
    // Last, so that a page in a cache always has its files there.
    await Promise.all(missing.filter((path) => path in manifest.pages).map(keepPage));
  };

  await keepWhole(OFFLINE_PAGE);
  await keepWhole(page);
  onKept();
  for (const version of older) {
    for (const path of await version.paths()) if (path in manifest.pages) await keepWhole(path);
    if (await version.countClients() === 0) await version.remove();
  }
  await current.countClients();
}

/** If the server now has something else at this address, the worker leaves, with its caches. */
export async function fetchManifest(): Promise<Manifest | undefined> {
  const response = await fetch(ROOT + MANIFEST_FILE, { cache: "no-cache" });
  if (!response.ok && response.status !== 404) throw new Error(`Status ${response.status}.`);
  const text = await response.text();
  if (text.startsWith('{"version":')) return JSON.parse(text);
  await worker.registration.unregister();
  for (const version of await Version.all()) await version.remove();
}

/** With `integrity`, a file of a site that is being replaced just now is refused. */
async function download(path: string, integrity?: string): Promise<Response> {
  const response = await fetch(ROOT + path, { cache: "no-cache", priority: "low", integrity });
  if (!response.ok) throw new Error(`Status ${response.status} for ${path}.`);
  return response;
}

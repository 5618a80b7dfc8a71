// The service worker. It serves the pages and the solver of one release, and keeps a file only if
// it has that release's hash. An update takes over once it has the whole of the next.

import { cachePrefix, daysCache, filesCache } from "./cache_names.js";
import { download, pause } from "./download.js";

/** @typedef {{address: string, hash: string}} Listed */

// `regicide site` fills this in.
/** @type {{version: string, page: Listed[], solver: Listed[]}} */
const SHELL = { version: "", page: [], solver: [] };
const ALL_FILES = [...SHELL.page, ...SHELL.solver];
const INDEX = "index.html";
const CLAIM_MILLISECONDS = 1000;

/** @type {any} */
const worker = globalThis;
const SCOPE = worker.registration.scope;
const BY_NAME = new Map(ALL_FILES.map((file) => [nameOf(file.address), file]));

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("message", (/** @type {any} */ event) => {
  const tell = (/** @type {unknown} */ answer) => () => event.ports[0]?.postMessage(answer);
  if (event.data === "version") tell(SHELL.version)();
  else event.waitUntil(keepAll(ALL_FILES).then(tell(true), tell(false)));
});
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, url } = event.request;
  const file = method === "GET" && BY_NAME.get(nameOf(url));
  if (file) event.respondWith(served(file, event));
});

/** @param {string} address */
function nameOf(address) {
  const whole = new URL(address, SCOPE).href.replace(/[?#].*/s, "");
  return whole === SCOPE ? SCOPE + INDEX : whole;
}

/** @param {Listed} file A file that two releases share is fetched once. */
const keyOf = ({ address, hash }) => `${nameOf(address)}?hash=${hash}`;

async function install() {
  // The first worker does not wait for the solver, which the endgames can do without.
  await keepAll(worker.registration.active ? ALL_FILES : SHELL.page);
  await worker.skipWaiting();
}

async function activate() {
  const isOld = (/** @type {string} */ name) =>
    name.startsWith(cachePrefix()) && name !== filesCache() && name !== daysCache();
  const old = (await caches.keys()).filter(isOld);
  for (const name of old) await caches.delete(name);
  const [cache, keys] = [await caches.open(filesCache()), ALL_FILES.map(keyOf)];
  for (const request of await cache.keys()) {
    if (!keys.includes(request.url)) await cache.delete(request);
  }
  // In Firefox the claim may wait for a solver whose next part waits for this activation.
  await Promise.race([worker.clients.claim(), pause(CLAIM_MILLISECONDS)]);
  if (!old.length) return;
  // The pages that had those caches do not reload by themselves. Their games are saved.
  for (const page of await worker.clients.matchAll({ type: "window" })) {
    const address = new URL(page.url);
    address.searchParams.set("release", SHELL.version); // The same address would not reload.
    if (nameOf(page.url) === SCOPE + INDEX) page.navigate(address).catch(() => {});
  }
}

/** @param {Listed[]} files One at a time, so that the page's own requests get through. */
async function keepAll(files) {
  const cache = await caches.open(filesCache());
  for (const file of files) {
    if (await cache.match(keyOf(file))) continue;
    await cache.put(keyOf(file), await download(file.address, (it) => isRight(file, it)));
  }
}

/** @type {(file: Listed, response: Response) => Promise<boolean>} */
async function isRight({ address, hash }, response) {
  if (address === INDEX) {
    // Hosts add scripts of their own to a page, so it is known by its version and its end.
    const text = await response.text();
    return text.includes(hash) && text.includes("</html>");
  }
  const digest = new Uint8Array(
    await crypto.subtle.digest("SHA-256", await response.arrayBuffer()),
  );
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .startsWith(hash);
}

/** @type {(file: Listed, event: any) => Promise<Response>} */
async function served(file, event) {
  const cache = await caches.open(filesCache()).catch(() => undefined);
  const kept = await cache?.match(keyOf(file));
  const isDoubted = new URL(event.request.url).searchParams.has("again");
  if (kept && (!isDoubted || (await isRight(file, kept.clone())))) return kept;
  if (kept) await cache?.delete(keyOf(file));
  // It passes as it comes, so that the page sees its progress. The page asks again if it is bad.
  const response = await fetch(event.request);
  const keep = async (/** @type {Response} */ copy) => {
    if (await isRight(file, copy.clone())) await cache?.put(keyOf(file), copy);
  };
  if (response.ok && !response.redirected) event.waitUntil(keep(response.clone()).catch(() => {}));
  return response;
}

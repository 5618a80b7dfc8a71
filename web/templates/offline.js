// The service worker. The pages and the solver come from its cache, and change together when the
// site does. The list of days and the days themselves come from the network while there is one.

/** `regicide site` fills this in. The address of a part of the solver has its version. */
const SHELL = { version: "", days: 0, files: [""], parts: [""] };
const PATIENCE_MILLISECONDS = 2500;

/** @type {any} */
const worker = globalThis;
const SCOPE = worker.registration.scope;
// Several sites may share a host, and so its caches.
const PREFIX = `regicide ${SCOPE} `;
const SHELL_CACHE = `${PREFIX}shell ${SHELL.version}`;
const PARTS_CACHE = `${PREFIX}parts`;
const DAYS_CACHE = `${PREFIX}days ${SHELL.days}`;

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
// An idle page asks for all the parts, and is told whether they are kept.
worker.addEventListener("message", (/** @type {any} */ event) => {
  const tell = (/** @type {boolean} */ isWhole) => () => event.ports[0]?.postMessage(isWhole);
  event.waitUntil(keepParts(SHELL.parts).then(tell(true), tell(false)));
});
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(SCOPE)) return;
  const address = url.slice(SCOPE.length);
  const name = address.replace(/[?#].*/s, "") || "index.html";
  if (SHELL.parts.includes(address)) event.respondWith(keptPart(address));
  else if (SHELL.files.includes(name)) event.respondWith(fromShell(name));
  else if (name === "site.json" || name.startsWith("days/")) event.respondWith(freshest(name));
});

async function install() {
  const cache = await caches.open(SHELL_CACHE);
  await cache.addAll(SHELL.files.map((name) => new Request(name, { cache: "no-cache" })));
  // An update takes over only once it can do offline all that the old one could.
  await keepParts(worker.registration.active ? SHELL.parts : SHELL.parts.slice(0, 1));
  await worker.skipWaiting();
}

async function activate() {
  const own = [SHELL_CACHE, PARTS_CACHE, DAYS_CACHE];
  const old = (await caches.keys()).filter((it) => it.startsWith(PREFIX) && !own.includes(it));
  for (const name of old) await caches.delete(name);
  const parts = await caches.open(PARTS_CACHE);
  for (const request of await parts.keys()) {
    if (!SHELL.parts.includes(request.url.slice(SCOPE.length))) await parts.delete(request);
  }
  await worker.clients.claim();
  if (!old.some((name) => name.startsWith(`${PREFIX}days`))) return;
  // The open pages are of a release that cannot draw these days. Their games are saved.
  for (const page of await worker.clients.matchAll({ type: "window" })) {
    const address = new URL(page.url);
    address.searchParams.set("days", String(SHELL.days)); // The same address would not reload.
    page.navigate(address).catch(() => {});
  }
}

/** @param {string[]} addresses One at a time, so that the page's own requests get through. */
async function keepParts(addresses) {
  for (const address of addresses) {
    await keptPart(address);
    if (!(await caches.match(address, { cacheName: PARTS_CACHE }))) throw new Error(address);
  }
}

/** @param {string} address */
async function keptPart(address) {
  const cache = await caches.open(PARTS_CACHE);
  const kept = await cache.match(address);
  if (kept) return kept;
  const response = await fetch(address, { cache: "no-cache" });
  await checked(response.clone(), address)
    .then(() => cache.put(address, response.clone()))
    .catch(() => {});
  return response;
}

/**
 * Rejects for a part that is damaged, or is of another version than its address names.
 * @type {(response: Response, address: string) => Promise<void>}
 */
async function checked(response, address) {
  const bytes = new Uint8Array(await response.arrayBuffer());
  const end = Array.from(bytes.subarray(-8), (byte) => byte.toString(16).padStart(2, "0"));
  if (!address.endsWith(`=${end.join("")}`)) throw new Error(address);
  await new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).blob();
}

/** @param {string} name */
async function fromShell(name) {
  const kept = await caches.match(name, { cacheName: SHELL_CACHE });
  // Some hosts redirect index.html to its folder, and a page may not open on such a response.
  if (kept?.redirected) return new Response(kept.body, { headers: kept.headers });
  return kept ?? fetch(name);
}

/** @param {string} name */
async function freshest(name) {
  const cache = await caches.open(DAYS_CACHE);
  const kept = await cache.match(name);
  const fetched = fetch(name, { cache: "no-cache" }).then(async (response) => {
    if (!response.ok) return kept ?? response;
    await cache.put(name, response.clone()).catch(() => {});
    return response;
  });
  if (!kept) return fetched;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, kept));
  return Promise.race([fetched.catch(() => kept), late]);
}

// The service worker. The pages and the solver come from its cache, and change together when the
// site does. The list of days and the days themselves come from the network while there is one.

/** `regicide site` fills this in. */
const SHELL = {"version": "814f3b322563e1eb", "files": ["solver/channel.js", "solver/files.json", "solver/library.bin", "solver/pyodide.asm.js", "solver/pyodide.asm.wasm", "solver/pyodide.js", "solver/python_stdlib.zip", "solver/worker.js", "app/board.js", "app/dom.js", "app/endgame.js", "app/progress.js", "app/replay.js", "app/store.js", "app/table.js", "app/words.js", "app/companion.js", "app/days.js", "app/deal.js", "app/engine.js", "app/frame.js", "app/home.js", "app/main.js", "app/pad.js", "icon.svg", "index.html"]};
const PATIENCE_MILLISECONDS = 2500;

/** @type {any} */
const worker = globalThis;
const SCOPE = worker.registration.scope;
// Several sites may share a host, and so its caches.
const SHELL_CACHE = `regicide ${SCOPE} shell ${SHELL.version}`;
const DAYS_CACHE = `regicide ${SCOPE} days`;

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const address = event.request.url.replace(/[?#].*/s, "");
  if (event.request.method !== "GET" || !address.startsWith(SCOPE)) return;
  const name = address.slice(SCOPE.length) || "index.html";
  if (SHELL.files.includes(name)) event.respondWith(fromShell(name));
  else if (name === "site.json" || name.startsWith("days/")) event.respondWith(freshest(name));
});

async function install() {
  const cache = await caches.open(SHELL_CACHE);
  await cache.addAll(SHELL.files.map((name) => new Request(name, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`regicide ${SCOPE} shell `) && name !== SHELL_CACHE) {
      await caches.delete(name);
    }
  }
  await worker.clients.claim();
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

// Fetching from a host that may stall, or answer with something other than the file.

const STALL_MILLISECONDS = 15_000;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** As a part of an address, it gets past any cache that holds a bad answer. */
export const freshMark = () => Math.random().toString(36).slice(2);

/**
 * The whole of a file that `isSound` accepts. After a bad answer it asks once more.
 * @type {(address: string, isSound: (response: Response) => Promise<unknown>, cache?: RequestCache) => Promise<Response>}
 */
export async function download(address, isSound, cache) {
  const again = `${address}${address.includes("?") ? "&" : "?"}again=${freshMark()}`;
  for (const attempt of [address, again]) {
    const response = await wholeAnswer(attempt, cache);
    if (response && (await isSound(response.clone()).catch(() => false))) return response;
  }
  throw new Error(`the host did not give ${address}`);
}

/** @type {(address: string, cache?: RequestCache) => Promise<Response | undefined>} */
async function wholeAnswer(address, cache) {
  const stall = new AbortController();
  let timer = setTimeout(() => stall.abort(), STALL_MILLISECONDS);
  try {
    const response = await fetch(address, { cache, signal: stall.signal });
    if (response.status !== 200 || !response.body) return undefined;
    const reader = response.body.getReader();
    const pieces = [];
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      pieces.push(piece.value);
      clearTimeout(timer);
      timer = setTimeout(() => stall.abort(), STALL_MILLISECONDS);
    }
    const headers = new Headers(response.headers);
    headers.delete("Vary"); // It can keep a cache from taking the file, or from finding it.
    // A new response, since a page may not open on one that was redirected.
    return new Response(new Blob(pieces), { headers });
  } finally {
    clearTimeout(timer);
  }
}

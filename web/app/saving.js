// Game files, to and from the visitor's device.

const LARGEST_FILE = 1 << 20; // As the reader's.

/** @param {object} game As a JSON game file has it. */
export const gameFile = (game) => `${JSON.stringify({ format: 1, ...game })}\n`;

/** @param {string} file The content of a game file. */
export function saveFile(file) {
  const href = URL.createObjectURL(new Blob([file], { type: "text/plain" }));
  const download = `regicide-game.${file.startsWith("{") ? "json" : "txt"}`;
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * In base64, so that the reader sees the bytes themselves; and just enough to refuse a large file.
 * @param {File} file
 */
export async function bytesOf(file) {
  const bytes = new Uint8Array(await file.slice(0, LARGEST_FILE + 1).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

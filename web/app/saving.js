// Files, to and from the visitor's device.

const LARGEST_FILE = 1 << 20; // As the reader's.

/** @param {object} game As a JSON game file has it. */
export const gameFile = (game) => `${JSON.stringify({ format: 1, ...game })}\n`;

/**
 * @param {string} file The content, by default of a game file.
 * @param {string} [download] Its name.
 */
export function saveFile(
  file,
  download = `regicide-game.${file.startsWith("{") ? "json" : "txt"}`,
) {
  const type = download.endsWith(".json") ? "application/json" : "text/plain";
  const href = URL.createObjectURL(new Blob([file], { type }));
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

/** @type {(file: File) => Promise<string>} Unlike `file.text`, a FileReader knows UTF-16. */
export function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

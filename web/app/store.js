// Progress, kept in the browser: one record under each key, so that damage to one spares the rest.
// If the browser will not keep them, they last as long as the page.

import { notice } from "./state.js";

const VERSION = 1;
const PREFIX = "regicide:";
/** @type {Map<string, string>} */
const unsaved = new Map();
/** @type {Set<string>} */
const fromNewerVersion = new Set();

/**
 * The record under `key`. What it lacks is taken from `blank`, which also gives each field's type.
 * @template {object} Fields
 * @param {string} key
 * @param {Fields} blank
 * @returns {Fields}
 */
export function load(key, blank) {
  const text = stored(key);
  const fresh = structuredClone(blank);
  if (text === null) return fresh;
  let record;
  try {
    record = JSON.parse(text);
  } catch {
    record = null;
  }
  if (record?.version > VERSION) {
    fromNewerVersion.add(key);
    notice("Some progress was saved by a newer version of this page, so it is left as it is.");
    return fresh;
  }
  const fits = (/** @type {string} */ name) =>
    !(name in record) || alike(record[name], Reflect.get(blank, name));
  if (record?.version === VERSION && Object.keys(blank).every(fits)) return { ...fresh, ...record };
  notice("Some saved progress was damaged, so that game starts again. The rest is kept.");
  put(`damaged:${key}`, text);
  const restarted = { ...fresh, damaged: true };
  save(key, restarted);
  return restarted;
}

/** @type {(key: string, record: object) => void} */
export function save(key, record) {
  put(key, JSON.stringify({ ...record, version: VERSION }));
}

/**
 * Call `changed` when another tab saves under `key`, until `signal` is aborted.
 * @type {(key: string, changed: () => void, signal?: AbortSignal) => void}
 */
export function watch(key, changed, signal) {
  addEventListener("storage", (event) => event.key === PREFIX + key && changed(), { signal });
}

/** @type {(value: unknown, model: unknown) => boolean} */
function alike(value, model) {
  if (Array.isArray(model))
    return Array.isArray(value) && value.every((v) => typeof v === "string");
  if (typeof model === "number") return Number.isInteger(value) && Number(value) >= 0;
  return typeof value === typeof model;
}

/** @param {string} key */
function stored(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @type {(key: string, text: string) => void} */
function put(key, text) {
  unsaved.set(key, text);
  if (fromNewerVersion.has(key)) return;
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = full ? "This browser's storage is full" : "This browser refuses storage";
    notice(`${cause}, so progress will be lost when you leave the page.`);
  }
}

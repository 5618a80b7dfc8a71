// Progress, kept in the browser: one record under each key, so that damage to one spares the rest.
// If the browser will not keep them, they last as long as the page.

import { notice } from "./state.js";

const VERSION = 1;
const PREFIX = "regicide:";
/** @type {Map<string, string>} */
const unsaved = new Map();
/** @type {Map<string, string | null>} */
const lastSeen = new Map();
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
  lastSeen.set(key, text);
  if (text === null) return fresh;
  const record = parsed(text);
  if (record?.version > VERSION) {
    fromNewerVersion.add(key);
    notice("Some progress was saved by a newer version of this page, so it is left as it is.");
    return fresh;
  }
  const whole = record?.version === VERSION && checked(text, blank);
  if (whole) return whole;
  notice("Some saved progress was damaged, so that game starts again. The rest is kept.");
  put(`damaged:${key}`, text);
  const restarted = { ...fresh, damaged: true };
  save(key, restarted);
  return restarted;
}

/**
 * The JSON of a record, filled in from `blank`; or null, if it is not of that shape.
 * @type {<Fields extends object>(text: string, blank: Fields) => Fields | null}
 */
export function checked(text, blank) {
  const record = parsed(text);
  if (!alike(record, {})) return null;
  const fits = (/** @type {string} */ name) =>
    !(name in record) || alike(record[name], Reflect.get(blank, name));
  return Object.keys(blank).every(fits) ? { ...structuredClone(blank), ...record } : null;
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
  // A tab that was asleep has missed those events.
  const wake = () =>
    !document.hidden && lastSeen.has(key) && lastSeen.get(key) !== stored(key) && changed();
  document.addEventListener("visibilitychange", wake, { signal });
}

/** @type {(value: unknown, model: unknown) => boolean} */
function alike(value, model) {
  if (Array.isArray(model))
    return Array.isArray(value) && value.every((v) => typeof v === "string");
  if (typeof model === "number") return Number.isInteger(value) && Number(value) >= 0;
  return typeof value === typeof model && value !== null;
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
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
  lastSeen.set(key, text);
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

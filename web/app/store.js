// Progress, kept in the browser: one record under each key, so that damage to one spares the rest.
// If the browser will not keep them, they last as long as the page.
// Sites on one host share its storage, so a key names its site's folder. A record that was saved
// before keys did is read until the site saves its own.

import { notice } from "./state.js";

const VERSION = 1;
const SHARED_PREFIX = "regicide:";
const SET_ASIDE = "damaged:";
const OWN_PREFIX = globalThis.location?.protocol.startsWith("http")
  ? `${SHARED_PREFIX}${new URL(".", location.href).pathname} `
  : SHARED_PREFIX;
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
  if (isNewer(record)) {
    fromNewerVersion.add(key);
    notice("Some progress was saved by a newer version of this page, so it is left as it is.");
    return fresh;
  }
  const whole = isRecord(record) && checked(text, blank);
  if (whole) return whole;
  notice("Some saved progress was damaged, so that game starts again. The rest is kept.");
  put(SET_ASIDE + key, text);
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

/** @type {(key: string, record: object) => boolean} Says whether the browser has kept it. */
export function save(key, record) {
  return put(key, JSON.stringify({ ...record, version: VERSION }));
}

/** @type {(record: any) => boolean} Whether this page can read it. */
export const isRecord = (record) => record?.version === VERSION;

/** @type {(record: any) => boolean} */
export const isNewer = (record) => record?.version > VERSION;

/** @type {() => Record<string, object>} By key, all of this site's that are not damaged. */
export function allRecords() {
  const keys = [...unsaved.keys(), ...storedNames().flatMap((name) => keyIn(name) ?? [])];
  const wanted = [...new Set(keys)].filter((key) => !key.startsWith(SET_ASIDE)).sort();
  const records = wanted.map((key) => [key, parsed(stored(key) ?? "")]);
  return Object.fromEntries(records.filter(([, record]) => record?.version >= VERSION));
}

/**
 * Call `changed` when another tab saves under `key`, until `signal` is aborted.
 * @type {(key: string, changed: () => void, signal?: AbortSignal) => void}
 */
export function watch(key, changed, signal) {
  watchAll(() => lastSeen.has(key) && lastSeen.get(key) !== stored(key) && changed(), signal);
}

/**
 * Call `changed` whenever another page may have saved something.
 * @type {(changed: () => void, signal?: AbortSignal) => void}
 */
export function watchAll(changed, signal) {
  addEventListener("storage", changed, { signal });
  // A tab that was asleep, or a page that Back returns to, has missed those events.
  document.addEventListener("visibilitychange", () => document.hidden || changed(), { signal });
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
    const own = unsaved.get(key) ?? localStorage.getItem(OWN_PREFIX + key);
    return own ?? localStorage.getItem(SHARED_PREFIX + key);
  } catch {
    return null;
  }
}

function storedNames() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** @param {string} name In the browser's storage. It may be another site's, or no key at all. */
function keyIn(name) {
  const prefix = [OWN_PREFIX, SHARED_PREFIX].find((it) => name.startsWith(it));
  return prefix && name[prefix.length] !== "/" ? name.slice(prefix.length) : undefined;
}

/** @type {(key: string, text: string) => boolean} */
function put(key, text) {
  unsaved.set(key, text);
  lastSeen.set(key, text);
  if (fromNewerVersion.has(key)) return false;
  try {
    localStorage.setItem(OWN_PREFIX + key, text);
    unsaved.delete(key);
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = full ? "This browser's storage is full" : "This browser refuses storage";
    notice(`${cause}, so progress will be lost when you leave the page.`);
  }
  return !unsaved.has(key);
}

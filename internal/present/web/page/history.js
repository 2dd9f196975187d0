// The playground's draft, and one history of it over strokes, typing and files. The browser keeps both.

import { element, notify } from "./dom.js";

/** @import { Draft } from "./types.js" */

const KEY = "latchkey";
const MOST_STEPS = 1000;
const MOST_STORED = 1 << 20; // characters of history; a browser stores about five times that

/** @type {{past: Draft[], now: Draft | null, future: Draft[]}} */
let state = { past: [], now: null, future: [] };
/** @type {unknown} */
let lastAct;
/** @type {(() => void)[]} */
const watchers = [];

export const current = () => state.now;

/** @param {() => void} watcher called after each change */
export function watch(watcher) {
  watchers.push(watcher);
}

/**
 * @param {any} draft from storage or a link
 * @returns {draft is Draft}
 */
export function isDraft(draft) {
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  return isText(draft?.legend) && Array.isArray(draft.levels) && draft.levels.length > 0 &&
    draft.levels.every((/** @type {string} */ name) => isText(draft.files?.[name])) && Object.values(draft.files).every(isText);
}

// The tab's own storage survives a reload, whatever other tabs do. The shared one is for the next new tab.
function store() {
  let room = MOST_STORED;
  const fits = (/** @type {Draft} */ draft) => (room -= Object.values(draft.files).reduce((size, text) => size + text.length, 0)) > 0;
  const latest = (/** @type {Draft[]} */ drafts) => drafts.slice(drafts.findLastIndex((draft) => !fits(draft)) + 1);
  try {
    const stored = JSON.stringify({ now: state.now, past: latest(state.past), future: latest(state.future) });
    for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, stored);
  } catch {
    notify("The browser cannot store this level, so it would not survive a reload. Download it to keep it.");
  }
}

function announce() {
  element("undo", HTMLButtonElement).disabled = state.past.length === 0;
  element("redo", HTMLButtonElement).disabled = state.future.length === 0;
  for (const watcher of watchers) watcher();
}

/**
 * @param {typeof state} next
 * @param {unknown} [act]
 */
function become(next, act) {
  [state, lastAct] = [next, act];
  notify("");
  store();
  announce();
}

/** Takes up the draft that this tab had, or else the last one of any tab. */
export function restore() {
  try {
    const stored = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "");
    if ([stored.now, ...stored.past, ...stored.future].every(isDraft)) state = stored;
  } catch {
    // There is none, or storage is turned off.
  }
  announce();
}

/**
 * @param {Draft} draft
 * @param {unknown} [act] changes in a row by the same act, such as one stroke, are undone together
 */
export function change(draft, act) {
  const { past, now } = state;
  if (JSON.stringify(draft) === JSON.stringify(now)) return;
  become({ past: !now || (act && act === lastAct) ? past : [...past, now].slice(-MOST_STEPS), now: draft, future: [] }, act);
}

/**
 * @param {Draft} draft
 * @param {string} name
 * @param {string} text
 * @returns {Draft}
 */
export function withFile(draft, name, text) {
  return { ...draft, files: { ...draft.files, [name]: text } };
}

export function undo() {
  const { past, now, future } = state;
  if (now && past.length > 0) become({ past: past.slice(0, -1), now: past[past.length - 1], future: [...future, now] });
}

export function redo() {
  const { past, now, future } = state;
  if (now && future.length > 0) become({ past: [...past, now], now: future[future.length - 1], future: future.slice(0, -1) });
}

// Stepping through a line or a review. Each move is shown in the position that it was made in.

import { state, update } from "./state.js";

/** @import { Replay } from "./jobs.d.ts" */

/** @type {{mark: number, replay: import("./state.js").ReplayState} | undefined} The last opened. */
let opened;

/**
 * One that can be closed has an entry in the browser's history, so that Back closes it too.
 * @type {(replay: Replay & {habit?: string}, back?: string) => void}
 */
export function showReplay(replay, back) {
  const shown = { ...replay, at: 0, back };
  update({ replay: shown, focus: back ? { on: "#next", show: "html" } : null });
  if (!back) return;
  opened = { mark: Math.random(), replay: shown };
  try {
    history[history.state?.replay ? "replaceState" : "pushState"]({ replay: opened.mark }, "");
    addEventListener("popstate", followHistory);
  } catch {
    // A page in a sandboxed frame has no history of its own.
  }
}

const isAtOwnEntry = () => Boolean(opened) && history.state?.replay === opened?.mark;

/** Close the replay, or bring it back, after Back or Forward. */
export function followHistory() {
  if (!isAtOwnEntry()) hideReplay();
  else if (!state.replay) update({ replay: opened?.replay });
}

function hideReplay() {
  if (!state.replay?.back) return;
  if (opened) opened.replay = state.replay;
  update({ replay: null, focus: { on: state.replay.back } });
}

/** @param {number} wanted */
export function showStep(wanted) {
  if (!state.replay) return;
  const at = Math.max(0, Math.min(state.replay.steps.length - 1, wanted));
  update({ replay: { ...state.replay, at } });
}

/** @param {number} at */
export function jumpTo(at) {
  showStep(at);
  update({ focus: { on: "#next", show: "#stepper" } });
}

export function leaveReplay() {
  if (state.replay && isAtOwnEntry()) history.back();
  hideReplay();
}

/** Its game has changed. */
export function dropReplay() {
  leaveReplay();
  opened = undefined;
}

// Stepping through a line or a review. Each move is shown in the position that it was made in.

import { state, update } from "./state.js";

/** @import { Replay } from "./jobs.d.ts" */

/** @type {(replay: Replay & {habit?: string}, back?: string) => void} */
export function showReplay(replay, back) {
  update({
    replay: { ...replay, at: 0, back },
    focus: back ? { on: "#next", show: "html" } : null,
  });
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
  update({ replay: null, focus: { on: state.replay?.back ?? "body" } });
}

// What is saved of one game, and the result that it gives. Help is counted over every try.

import { counted } from "./words.js";

export const NO_PROGRESS = {
  moves: /** @type {string[]} */ ([]),
  hints: 0,
  /** The moves that led to the last hint, and how many hints were given there. */
  hintedAt: "",
  hintsThere: 0,
  wrong: 0,
  undos: 0,
  retries: 0,
  marks: "",
  /** What was looked at after an ending. It counts once the game goes on. */
  studied: /** @type {string[]} */ ([]),
  /** The two switches, and whether each has ever been on. */
  open: false,
  warn: false,
  sawCards: false,
  sawWarnings: false,
  sawSolution: false,
  sawReview: false,
  sawAnalysis: false,
  damaged: false,
  /** The best end so far: "lost", "won" or a medal. */
  best: "",
  /** The visitor's days when it was begun, and when it was first won. */
  begunOn: "",
  wonOn: "",
  /** How many of the moves that a link brought have been taken back. */
  rewound: 0,
};
/** @typedef {typeof NO_PROGRESS} Progress */

const OUTCOMES = ["", "lost", "bronze", "silver", "won", "gold"];
const HELPS_SEEN = /** @type {const} */ ([
  "sawCards",
  "sawWarnings",
  "sawSolution",
  "sawReview",
  "sawAnalysis",
]);

/** @type {(progress: Progress, outcome: string, day: string) => void} */
export function recordEnd(progress, outcome, day) {
  if (OUTCOMES.indexOf(outcome) > OUTCOMES.indexOf(progress.best)) progress.best = outcome;
  if (outcome !== "lost") progress.wonOn ||= day;
}

/** @param {Progress} progress From a file, which someone may have edited. */
export function hasSoundEnd({ best, begunOn, wonOn }) {
  return OUTCOMES.includes(best) && [begunOn, wonOn].every((it) => /^(\d{4}-\d\d-\d\d)?$/.test(it));
}

/**
 * Whether it was won, but begun only after its own day.
 * @type {(progress: Progress, day: string) => boolean}
 */
export function isLateWin({ begunOn, wonOn }, day) {
  return wonOn > day && (!begunOn || begunOn > day);
}

/** @type {(progress: Progress, day: string) => string} What is added to the words on a late win. */
export const lateness = (progress, day) => (isLateWin(progress, day) ? ", played late" : "");

/**
 * One game as it was played in two browsers: the further try, with the help that either took.
 * @type {(own: Progress, other: Progress) => Progress}
 */
export function mergedProgress(own, other) {
  const lead =
    OUTCOMES.indexOf(other.best) - OUTCOMES.indexOf(own.best) ||
    other.moves.length - own.moves.length;
  const merged = { ...(lead > 0 ? other : own) };
  for (const count of /** @type {const} */ (["hints", "wrong", "undos", "retries"])) {
    merged[count] = Math.max(own[count], other[count]);
  }
  for (const seen of HELPS_SEEN) merged[seen] = own[seen] || other[seen];
  for (const day of /** @type {const} */ (["begunOn", "wonOn"])) {
    merged[day] = [own[day], other[day]].filter(Boolean).sort()[0] ?? "";
  }
  for (const what of [...own.studied, ...other.studied]) study(merged, what);
  return merged;
}

/**
 * What is looked at after an ending counts against the next ending, not against this one.
 * @type {(progress: Progress, what: string) => void}
 */
export function study(progress, what) {
  progress.studied = [...new Set([...progress.studied, what])];
}

/**
 * The game is under way, so whatever the visitor has seen or now sees may help.
 * @param {Progress} progress
 */
export function countWhatIsSeen(progress) {
  progress.sawCards ||= progress.open || progress.studied.length > 0;
  progress.sawWarnings ||= progress.warn;
  progress.sawReview ||= progress.studied.includes("review");
  progress.sawSolution ||= progress.studied.includes("solution");
  progress.sawAnalysis ||= progress.studied.includes("analysis");
}

/**
 * Count a hint, unless as many as `most` have been given in this position already.
 * @type {(progress: Progress, most: number) => boolean}
 */
export function countHint(progress, most) {
  const here = `${progress.retries} ${progress.open} ${progress.moves}`;
  if (progress.hintedAt !== here) Object.assign(progress, { hintedAt: here, hintsThere: 0 });
  if (progress.hintsThere >= most) return false;
  progress.hintsThere++;
  progress.hints++;
  return true;
}

/** @type {(progress: Progress, slips: string) => string} */
export function helpTaken(progress, slips) {
  const said = [
    slips,
    counted(progress.hints, "hint"),
    counted(progress.retries, "retry", "retries"),
    progress.sawWarnings && "with warnings",
    progress.sawReview && "after a review",
    progress.sawSolution && "after seeing the solution",
    progress.sawAnalysis && "with the analysis board",
    progress.damaged && "not counting a damaged save",
  ];
  return said.filter(Boolean).join(", ");
}

// What the picked cards come to. The engine has listed a scene's legal moves, so this looks them up.

import { capitalized } from "./words.js";

/** @import { LegalMove, Scene } from "./jobs.d.ts" */
/** @import { Message, TableState, Tool } from "./state.js" */

const MOST_CARDS_NAMED = 4;

/**
 * The moves of exactly the picked cards, or with none picked the advised move.
 * There are several only when a Jester names a seat.
 * @type {(table: TableState) => LegalMove[]}
 */
function movesOf({ scene, onMove, picked, advised }) {
  /** @param {LegalMove} legal */
  const fits = ({ move, cards }) =>
    picked.length
      ? cards.length === picked.length && cards.every((card) => picked.includes(card))
      : move === advised;
  return scene && onMove ? scene.legal.filter(fits) : [];
}

/**
 * The move that the picked cards make, if they make one.
 * @type {(table: TableState) => string | undefined}
 */
export function pickedMove(table) {
  return table.picked.length ? movesOf(table)[0]?.move : undefined;
}

/**
 * Why no card can be played or paid, and what is left to do; or nothing.
 * @param {Scene} scene
 */
export function forcedMove(scene) {
  const { legal, hand, owed } = scene;
  if (!legal.length || legal.some(({ kind }) => kind === "play" || kind === "pay")) return "";
  const worth = `is worth only ${worthOf(scene, hand)} of the ${owed} to pay`;
  const kinds = legal.map(({ kind }) => kind).join(" or ");
  return `Your hand ${hand.length ? worth : "is empty"}, so you must ${kinds}.`;
}

/**
 * The buttons under the hand, from left to right.
 * @type {(table: TableState) => {tools: Tool[], choices: Tool[], cardless: Tool[]}}
 */
export function barOf(table) {
  const { scene, onMove, tools } = table;
  if (!scene || !table.choosing) return { tools, choices: [], cardless: [] };
  const moves = movesOf(table);
  /** @type {Tool[]} */
  const choices = moves.map((legal) => ({
    id: "",
    label: moves.length > 1 ? `Seat ${legal.seat}` : labelOf(legal),
    main: true,
    act: () => onMove?.(legal.move),
  }));
  if (!moves.length) choices.push({ id: "", label: capitalized(scene.step), main: true });
  const cardless = scene.cardless.map((kind) => {
    const legal = scene.legal.find((move) => move.kind === kind);
    return {
      id: kind,
      label: kind === "flip" ? `Flip (${scene.flips})` : "Yield",
      main: Boolean(onMove && legal && forcedMove(scene)),
      act: onMove && legal && (() => onMove(legal.move)),
      excuse: kind === "yield" && onMove ? scene.no_yield?.text : undefined,
    };
  });
  return { tools, choices, cardless };
}

/**
 * What stands between the hand and the bar.
 * @type {(table: TableState) => Message}
 */
export function noteOf(table) {
  const { scene, picked } = table;
  if (table.note) return table.note;
  if (!scene || !table.onMove || !scene.legal.length) return { text: "", kind: "" };
  if (forcedMove(scene)) return { text: "No card can be used now.", kind: "" };
  const moves = movesOf(table);
  const isRefused = picked.length > 0 && !moves.length && worthOf(scene, picked) >= scene.owed;
  return { text: wordsOn(scene, picked, moves), kind: isRefused ? "wrong" : "" };
}

/** @type {(scene: Scene, cards: string[]) => number} */
function worthOf({ hand, values }, cards) {
  return cards.reduce((sum, card) => sum + values[hand.indexOf(card)], 0);
}

/** @param {LegalMove} legal */
function labelOf({ move, cards }) {
  return cards.length > MOST_CARDS_NAMED ? `Pay ${cards.length} cards` : capitalized(move);
}

/** @type {(scene: Scene, picked: string[], moves: LegalMove[]) => string} */
function wordsOn(scene, picked, moves) {
  const [first] = moves;
  if (!picked.length && first) {
    const paid = `These pay ${worthOf(scene, first.cards)} for ${scene.owed}. `;
    return first.preview || `${first.kind === "pay" ? paid : ""}Or pick other cards.`;
  }
  if (scene.step === "pay") {
    const total = worthOf(scene, picked);
    const sum = `${total} of ${scene.owed} picked`;
    if (first) return `${sum}: the attack is covered.`;
    if (total < scene.owed) return `${sum}: ${scene.owed - total} more to pay.`;
    return `${sum}: fewer of these cards cover the attack, so put one back.`;
  }
  if (moves.length > 1) return `${first.preview} Who goes next? (Keys 1 to ${moves.length})`;
  if (first) return first.preview;
  if (!picked.length) return "Pick a card, or cards that go together.";
  return (
    scene.no_play.find(({ cards }) => cards.every((card) => picked.includes(card)))?.text ?? ""
  );
}

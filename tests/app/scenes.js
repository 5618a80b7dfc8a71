// Small scenes, written out as the engine would send them.

/** @type {(move: string, preview?: string) => object} */
export function legal(move, preview = "") {
  const [made, seat] = move.split(" next ");
  const [kind, ...cards] = made.split(" ");
  return { move, kind, cards, seat: seat ? Number(seat) : null, preview };
}

export function sceneOf(fields) {
  const hand = { code: "hand", label: "Hand", cards: fields.hand };
  const diagram = { heading: "", enemy: null, enemies: 1, zones: [], hand };
  const usual = { status: "playing", step: "play", seat: 1, players: 2, owed: 0, blocked: null };
  const rest = { hand_size: 7, flips: 0, cardless: [], no_play: [], no_yield: null };
  return { ...usual, ...rest, diagram, ...fields };
}

export const PLAYING = sceneOf({
  hand: ["AC", "5S", "6S", "X1"],
  values: [1, 5, 6, 0],
  cardless: ["yield"],
  legal: [
    ...["AC", "5S", "6S"].map((card) => legal(`play ${card}`, `Just ${card}.`)),
    legal("play AC 5S", "Both."),
    legal("play X1 next 1", "No immunity."),
    legal("play X1 next 2", "No immunity."),
  ],
  no_play: [
    { code: "jester_alone", text: "A Jester goes alone.", cards: ["5S", "X1"] },
    { code: "mixed_ranks", text: "These do not go together.", cards: [] },
  ],
  no_yield: { code: "all_yielded", text: "All the others have yielded." },
});

export const PAYING = sceneOf({
  step: "pay",
  owed: 10,
  hand: ["AC", "5S", "6S"],
  values: [1, 5, 6],
  legal: [legal("pay 5S 6S")],
});

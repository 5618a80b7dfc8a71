// Fitting the board and the message to the room that the screen leaves them.
// CSS cannot ask whether wrapped cards overflow, so this tries sizes and measures.

/** Font sizes of the piles' cards in pixels, best first. Tiles are cards cut down to one line. */
const SIZES = [
  ...[20, 18, 16, 15, 14, 13, 12, 11].map((pixels) => ({ pixels, tiles: false })),
  ...[18, 16, 14, 13, 12, 11].map((pixels) => ({ pixels, tiles: true })),
];
const SLACK = 6; // Pixels that hold only padding.

/** @type {WeakMap<Element, {content: unknown, fit: () => void}>} */
const fitted = new WeakMap();
/** @type {ResizeObserver | undefined} */
let observer;
let lastSize = 0; // A place in SIZES.

/** @type {(board: HTMLElement, content: unknown) => void} */
export function fitBoard(board, content) {
  /** @param {number} place */
  const fitsAt = (place) => {
    board.style.setProperty("--fit", `${SIZES[place].pixels}px`);
    board.toggleAttribute("data-tiles", SIZES[place].tiles);
    return board.scrollHeight <= board.clientHeight;
  };
  refit(board, content, () => {
    // Each try costs a layout, and the last size is nearly always right again.
    while (lastSize > 0 && fitsAt(lastSize - 1)) lastSize--;
    while (!fitsAt(lastSize) && lastSize < SIZES.length - 1) lastSize++;
    board.scrollTop = 0;
  });
}

/** @type {(box: HTMLElement, message: import("./state.js").Message) => void} */
export function fitMessage(box, message) {
  refit(box, message, () => {
    box.scrollTop = message.kind === "log" ? box.scrollHeight : 0;
  });
}

/**
 * Call `fit` when the content or the room has changed. `data-more` then says what is still cut off.
 * @type {(element: HTMLElement, content: unknown, fit: () => void) => void}
 */
function refit(element, content, fit) {
  if (fitted.has(element) && fitted.get(element)?.content === content) return;
  const cue = () => {
    const below = element.scrollHeight - element.clientHeight - element.scrollTop;
    element.dataset.more = below > SLACK ? "below" : element.scrollTop > SLACK ? "above" : "";
  };
  const fitAndCue = () => {
    fit();
    cue();
  };
  fitted.set(element, { content, fit: fitAndCue });
  element.onscroll = cue;
  observer ??= new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.isConnected) fitted.get(target)?.fit();
      else observer?.unobserve(target);
    }
  });
  observer.observe(element, { box: "border-box" });
  fitAndCue();
}

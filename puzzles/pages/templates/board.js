const byId = (id) => document.getElementById(id);

// A frame is a position as the engine drew it, with [8D] standing for each card.
function drawFrame(element, frame) {
  element.innerHTML = frame.replace(/\[(\w+|\?)\]/g, (_, card) => CARDS[card]);
}

function withPips(text) {
  const pips = { C: "♣", D: "♦", H: "♥", S: "♠" };
  return text.replace(/\b(10|[2-9AJQK])([CDHS])\b/g, (_, rank, suit) => `${rank}${pips[suit]}\ufe0e`);
}

// A disabled button would drop the keyboard's focus.
function dim(button, dimmed) {
  button.setAttribute("aria-disabled", dimmed);
}

function onKey(section, handle) {
  document.addEventListener("keydown", (event) => {
    if (section.hidden || event.ctrlKey || event.altKey || event.metaKey) return;
    if (handle(event)) event.preventDefault();
  });
}

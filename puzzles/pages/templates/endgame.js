// A node is a position from which the puzzle can still be won. The engine has listed its `legal`
// moves and those that hold, so this script only looks moves up.
const MARKS = { right: "✓", wrong: "✗", hint: "?" };
const marks = [];
let node, hintsHere, sawSolution = false;

const cardsOf = (move) => move.split(" next")[0].split(" ").slice(1);
const pickButtons = () => [...document.querySelectorAll("#board .pick")];
const isPicked = (button) => button.getAttribute("aria-pressed") === "true";
const counted = (number, word) => `${number} ${word}${number === 1 ? "" : "s"}`;

const inWords = (move) => move[0].toUpperCase() + move.slice(1).replace(" next", ", then seat");

function say(text, kind = "") {
  byId("feedback").textContent = withPips(text);
  byId("feedback").className = `message ${kind}`;
}

function enter(index) {
  node = NODES[index];
  hintsHere = 0;
  drawFrame(byId("board"), node.frame);
  for (const card of document.querySelectorAll("#board .rg-turn .rg-card")) {
    const button = document.createElement("button");
    button.className = "pick";
    button.value = card.dataset.card;
    button.onclick = () => pick((other) => isPicked(other) !== (other === button));
    card.replaceWith(button);
    button.append(card);
  }
  const won = !node.legal.length;
  byId("finish").hidden = !won;
  byId("hint").hidden = byId("choices").hidden = won;
  pick(() => false);
}

function pick(wanted) {
  for (const button of pickButtons()) button.setAttribute("aria-pressed", wanted(button));
  const picked = pickButtons().filter(isPicked).map((button) => button.value).join();
  const moves = node.legal.filter((move) => cardsOf(move).join() === picked);
  const buttons = moves.map((move) => choice(inWords(move), () => attempt(move)));
  if (!moves.length) {
    const problem = picked ? `Not a legal ${node.task}` : `Pick cards for a ${node.task}`;
    buttons.push(choice(problem, () => say(`${problem}. ${node.prompt}`)));
    dim(buttons[0], true);
  }
  byId("choices").replaceChildren(...buttons);
}

function choice(label, act) {
  const button = document.createElement("button");
  button.className = "main";
  button.textContent = withPips(label);
  button.onclick = act;
  return button;
}

function attempt(move) {
  const held = node.holds[move];
  marks.push(held ? MARKS.right : MARKS.wrong);
  if (held) {
    enter(held.to);
    say(`${MARKS.right} ${inWords(move)} holds: ${held.says}. ${node.prompt}`, "right");
  } else {
    pick(() => false);
    const verdict = `${inWords(move)} does not hold: no win in time follows.`;
    say(`${MARKS.wrong} ${verdict} ${node.prompt}`, "wrong");
  }
  if (!node.legal.length) writeResult();
  resume();
}

// The button that had the focus is gone, so the keyboard starts again from the hand.
function resume() {
  const next = node.legal.length ? pickButtons()[0] ?? byId("choices").firstChild : byId("share");
  next.focus({ preventScroll: true });
  byId("feedback").scrollIntoView({ block: "nearest" });
}

function writeResult() {
  const tally = (mark) => marks.filter((other) => other === mark).length;
  const help = `${counted(tally(MARKS.wrong), "wrong move")} and ${counted(tally(MARKS.hint), "hint")}`;
  const peeked = sawSolution ? ", after seeing the solution" : "";
  byId("result").value = `${HEADLINE}\nSolved with ${help}${peeked}\n${marks.join("")}`;
}

byId("hint").onclick = () => {
  const [move] = Object.keys(node.holds);
  const [card] = cardsOf(move);
  if (hintsHere < 2) marks.push(MARKS.hint);
  if (hintsHere++ || !card) {
    pick((button) => cardsOf(move).includes(button.value));
    say(`${node.prompt} Hint: ${inWords(move)}.`);
  } else {
    pick((button) => button.value === card);
    say(`Hint: the ${node.task} has ${card} in it. Ask again for the whole move.`);
  }
};

byId("restart").onclick = () => {
  enter(0);
  say(node.prompt);
};

byId("share").onclick = async () => {
  byId("result").select();
  let copied = true;
  try {
    await navigator.clipboard.writeText(byId("result").value);
  } catch {
    copied = document.execCommand("copy");
  }
  say(copied ? "Copied." : "The result is selected: copy it from the box.");
};

byId("reveal")?.addEventListener("click", () => { sawSolution = true; });

onKey(byId("puzzle"), ({ key, target }) => {
  if (!node.legal.length) return false;
  // Enter keeps its usual meaning on any button but a card, and on a card while none is picked.
  const onPickedHand = target.matches(".pick") && pickButtons().some(isPicked);
  const moves = key === "Enter" && (onPickedHand || target === document.body);
  const button = moves ? byId("choices").firstChild
    : key.toLowerCase() === "h" ? byId("hint")
    : pickButtons()[[..."1234567890"].indexOf(key)];
  button?.click();
  if (button?.matches(".pick")) button.focus();
  return button;
});

byId("restart").click();

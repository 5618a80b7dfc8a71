const lastStep = STEPS.length - 1;
const moveButtons = [...document.querySelectorAll("#moves button")];
let shownStep = 0;

function showStep(wanted) {
  shownStep = Math.max(0, Math.min(lastStep, wanted));
  const step = STEPS[shownStep];
  drawFrame(byId("replay-board"), step.frame);
  byId("caption").textContent = shownStep
    ? withPips(`Move ${shownStep} of ${lastStep}, ${step.move}: ${step.says} ${step.note}`)
    : `The start. Moves to come: ${lastStep}.`;
  for (const id of ["first", "previous"]) dim(byId(id), shownStep === 0);
  for (const id of ["next", "last"]) dim(byId(id), shownStep === lastStep);
  moveButtons.forEach((button, index) =>
    button.setAttribute("aria-current", index + 1 === shownStep ? "step" : "false"));
}

byId("first").onclick = () => showStep(0);
byId("previous").onclick = () => showStep(shownStep - 1);
byId("next").onclick = () => showStep(shownStep + 1);
byId("last").onclick = () => showStep(lastStep);
moveButtons.forEach((button, index) => {
  button.onclick = () => {
    showStep(index + 1);
    byId("replay").scrollIntoView();
  };
});
onKey(byId("replay"), ({ key }) => {
  const id = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" }[key];
  if (id) byId(id).click();
  return id;
});
byId("reveal")?.addEventListener("click", ({ target }) => {
  const showing = byId("replay").hidden;
  byId("replay").hidden = !showing;
  byId("puzzle").hidden = showing;
  target.setAttribute("aria-expanded", showing);
  target.textContent = showing ? "Back to the puzzle" : "Show the solution";
  if (showing) byId("next").focus();
});
showStep(0);

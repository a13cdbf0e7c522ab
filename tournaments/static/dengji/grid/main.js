import { byId, isDirty, word } from "./dom.js";
import * as people from "./people.js";
import { hasUnsaved, isBusy, rowOf, send, showStatus, start, state } from "./sync.js";
import { commit, draw, focusCell, showRound, shownRound } from "./table.js";
import * as typing from "./typing.js";

let leaving = false;
const isLocked = () => byId("editor").hasAttribute("inert");
const commitFocused = () => document.activeElement.field && commit(document.activeElement);

function onState(saved) {
  draw(saved);
  byId("checks").innerHTML = state.checks; // rendered and escaped by the server
  const [win, half] = state.scoring.split("-");
  byId("example").textContent = word("example", { win: `12r${win}`, draw: `12r${half === "0.5" ? "=" : half}` });
  if (saved.some((change) => change.op === "layout")) focusCell(state.rows.find((row) => row[1]).no, "1");
  if (leaving && !isBusy()) {
    leaving = false;
    if (!hasUnsaved()) location.assign(byId("finish").href);
  }
}

people.listen();
typing.listen();
for (const input of document.querySelectorAll("[data-setting]")) {
  input.addEventListener("change", () => commit(input));
  input.addEventListener("input", () => showStatus());
}
for (const button of document.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => {
    typing.leaveCell();
    showRound(shownRound + Number(button.dataset.step));
  });
}
if (isLocked()) {
  byId("lock").querySelector("button").addEventListener("click", ({ target }) => {
    byId("editor").removeAttribute("inert");
    target.remove();
  });
  // An older browser ignores `inert`.
  byId("editor").addEventListener("focusin", ({ target }) => isLocked() && target.blur());
}
if (byId("layout")) byId("layout").addEventListener("click", () => send({ op: "layout" }));
byId("grid").addEventListener("click", ({ target }) => target.matches("button") && people.openPerson(target.no));
byId("checks").addEventListener("click", ({ target }) => {
  const no = isLocked() ? 0 : Number(target.dataset.row);
  if (no && !target.dataset.round && rowOf(no)) people.openPerson(no);
  else if (no) focusCell(no, target.dataset.round);
});
byId("finish").addEventListener("click", (event) => {
  leaving = isBusy();
  if (leaving) event.preventDefault();
});
// A phone that is put away blurs nothing.
document.addEventListener("visibilitychange", commitFocused);
addEventListener("beforeunload", (event) => {
  const typed = document.activeElement.field && isDirty(document.activeElement);
  commitFocused();
  if (!typed && !isBusy() && !hasUnsaved()) return;
  event.preventDefault();
  event.returnValue = true; // Chrome before 119 asks only if this is set.
});
start(onState);
// The page says that the grid doesn't work, until it has started, and again after any fault.
byId("no-grid").hidden = true;
for (const fault of ["error", "unhandledrejection"]) addEventListener(fault, () => { byId("no-grid").hidden = false; });

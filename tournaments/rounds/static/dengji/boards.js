// A round's page queues each tap, and shows what the other arbiters have entered.
// After any fault in these scripts, taps go through the plain forms.
import { add, change, follow, posted, taps } from "./taps.js";

const trouble = document.getElementById("trouble");
const words = document.getElementById("tally").dataset;
const forms = new Map([...document.querySelectorAll("[data-board]")].map((form) => [form.dataset.board, form]));
const saved = {};
for (const [board, form] of forms) {
  saved[board] = {};
  for (const button of form.querySelectorAll("[data-field]")) saved[board][button.dataset.field] = button.value.split("|")[1];
}
const page = { paint, receive, fail, hasFailed: false };

const remark = (board, text) => { if (forms.has(board)) forms.get(board).querySelector(".remark").textContent = text; };
const waitingHere = () => taps().waiting.filter((tap) => tap.url === location.pathname);

function shownValue(waiting, board, field) {
  const latest = waiting.filter((tap) => tap.board === board && tap.field === field).pop();
  return latest ? latest.value : saved[board][field];
}

function paint() {
  const waiting = waitingHere();
  for (const [board, form] of forms) {
    for (const button of form.querySelectorAll("[data-field]")) {
      const { field, value } = button.dataset;
      const isShown = shownValue(waiting, board, field) === value;
      button.value = posted({ field, was: saved[board][field], value }); // The plain form may take over at any time.
      button.setAttribute("aria-pressed", isShown && saved[board][field] === value);
      button.classList.toggle("waiting", isShown && saved[board][field] !== value);
      if (isShown && value.includes("/")) button.closest("details").open = true;
    }
  }
  const missing = document.getElementById("missing");
  missing.textContent = Object.values(saved).filter((each) => each.outcome === "").length;
  missing.parentElement.hidden = false;
}

function receive(answer, tap) {
  if (!answer) {
    for (const each of waitingHere()) remark(each.board, words.unsent);
    return;
  }
  const boards = Object.keys(answer.boards);
  const isSameRound = boards.length === forms.size && boards.every((key) => forms.has(key));
  if (isSameRound) Object.assign(saved, answer.boards);
  trouble.hidden = isSameRound;
  if (!tap) return;
  remark(tap.board, answer.note || "");
  // A knockout's page offers a playoff once a match is level.
  if (words.reloads && !waitingHere().length && !answer.refusal && !answer.note) location.reload();
}

/** The first waiting tap goes through its form. Any others stay in the storage, for the page that comes back. */
function fail(fault) {
  console.error(fault);
  if (page.hasFailed) return;
  page.hasFailed = true;
  const tap = waitingHere()[0];
  if (!tap) return;
  change((all) => { all.waiting = all.waiting.filter((each) => each.id !== tap.id); });
  const form = forms.get(tap.board) || document.querySelector("[data-board]");
  form.elements.board.value = tap.board;
  form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name: "tap", value: posted(tap) }));
  form.submit();
}

function queue(button) {
  const { field, value, label } = button.dataset;
  const { board, name } = button.form.dataset;
  const was = shownValue(waitingHere(), board, field);
  if (was === value || (field === "outcome" && was && !confirm(words.replace))) return;
  remark(board, words.sending);
  add({ url: location.pathname, board, field, was, value, name, label });
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-field]");
  if (!button || page.hasFailed) return;
  try {
    queue(button);
    event.preventDefault();
  } catch (fault) {
    if (waitingHere().length) event.preventDefault();
    fail(fault);
  }
});
try {
  follow(page);
} catch (fault) {
  fail(fault);
}

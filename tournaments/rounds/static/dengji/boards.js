// Sends each tap in the background, and shows what the other arbiters have entered.
// A tap waits in the browser's storage until the server has answered it, so it outlasts a dead line and a reload.
// After any fault in this script, taps go through the plain forms.
const POLL_MS = 4000;
const TIMEOUT_MS = 8000;
const tally = document.getElementById("tally");
const trouble = document.getElementById("trouble");
const words = tally.dataset;
const forms = new Map([...document.querySelectorAll("[data-board]")].map((form) => [form.dataset.board, form]));
const storageKey = `taps:${words.user}:${location.pathname}`;
const waiting = recall();
const saved = {};
for (const [board, form] of forms) {
  saved[board] = {};
  for (const button of form.querySelectorAll("[data-field]")) saved[board][button.dataset.field] = button.value.split("|")[1];
}
let busy = false;
let hasFailed = false;

const remark = (board, text) => { if (forms.has(board)) forms.get(board).querySelector(".remark").textContent = text; };
const posted = (tap) => `${tap.field}|${tap.was}|${tap.value}`;

function recall() {
  try {
    return JSON.parse(localStorage.getItem(storageKey)) || [];
  } catch {
    return [];
  }
}

function remember() {
  try {
    localStorage.setItem(storageKey, JSON.stringify(waiting));
  } catch {
    // Some web views have no storage. The taps then wait for as long as the page is open.
  }
}

function shownValue(board, field) {
  const latest = waiting.filter((tap) => tap.board === board && tap.field === field).pop();
  return latest ? latest.value : saved[board][field];
}

function paint() {
  for (const [board, form] of forms) {
    for (const button of form.querySelectorAll("[data-field]")) {
      const { field, value } = button.dataset;
      const isShown = shownValue(board, field) === value;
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

function warn(text) {
  Object.assign(trouble, { textContent: text, hidden: !text });
}

/** Resolves to null if the server can't be reached or wants a login. It rejects only for a fault in the script. */
async function ask(tap) {
  const body = tap && new URLSearchParams({ board: tap.board, tap: posted(tap) });
  const headers = { "X-CSRFToken": (document.cookie.match(/csrftoken=([^;]+)/) || [])[1] };
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const options = { redirect: "error", cache: "no-store", signal: timeout.signal };
  const answer = await fetch("?json", tap ? { ...options, method: "POST", body, headers } : options)
    .then((response) => response.json()).catch(() => null);
  if (!answer || !answer.boards) return null;
  const isSameRound = Object.keys(answer.boards).length === forms.size && Object.keys(answer.boards).every((key) => forms.has(key));
  if (isSameRound) Object.assign(saved, answer.boards);
  warn(isSameRound ? "" : words.changed);
  return answer;
}

/** One request at a time, so that an old answer never paints over a newer one. */
async function exchange() {
  busy = true;
  const tap = waiting[0];
  const answer = await ask(tap);
  if (answer && tap) {
    waiting.shift();
    remember();
    remark(tap.board, answer.refusal || answer.note);
    // A knockout's page offers a playoff once a match is level.
    if (words.reloads && !waiting.length && !answer.refusal && !answer.note) location.reload();
  }
  if (!answer) for (const each of waiting) remark(each.board, words.unsent);
  if (waiting.length && answer) setTimeout(sync);
  else if (waiting.length) warn(words.unsent);
  busy = false;
  paint();
}

function sync() {
  if (!hasFailed && !busy && (!document.hidden || waiting.length)) exchange().catch(giveUp);
}

/** The first waiting tap goes through its form. Any others stay in the storage, for the page that comes back. */
function giveUp(fault) {
  console.error(fault);
  if (hasFailed) return;
  hasFailed = true;
  const tap = waiting.shift();
  if (!tap) return;
  remember();
  const form = forms.get(tap.board) || document.querySelector("[data-board]");
  form.elements.board.value = tap.board;
  form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name: "tap", value: posted(tap) }));
  form.submit();
}

function queue(button) {
  const { field, value } = button.dataset;
  const { board } = button.form.dataset;
  const was = shownValue(board, field);
  if (was === value || (field === "outcome" && was && !confirm(words.replace))) return;
  waiting.push({ board, field, was, value });
  remember();
  remark(board, words.sending);
  paint();
  sync();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-field]");
  if (!button || hasFailed) return;
  try {
    queue(button);
    event.preventDefault();
  } catch (fault) {
    if (waiting.length) event.preventDefault();
    giveUp(fault);
  }
});
addEventListener("online", sync);
addEventListener("beforeunload", (event) => {
  if (hasFailed || !waiting.length) return;
  event.preventDefault();
  event.returnValue = true; // Chrome before 119 asks only if this is set.
});
setInterval(sync, POLL_MS);
try {
  paint();
  sync();
} catch (fault) {
  giveUp(fault);
}

// Sends each tap in the background, and shows what the other arbiters have entered.
// A tap waits in the browser's storage until the server has answered it, so it outlasts a dead line and a reload.
const POLL_MS = 4000;
const TIMEOUT_MS = 8000;
const tally = document.getElementById("tally");
const trouble = document.getElementById("trouble");
const words = tally.dataset;
const forms = new Map([...document.querySelectorAll("[data-board]")].map((form) => [form.dataset.board, form]));
const storageKey = `taps:${words.user}:${location.pathname}`;
const waiting = JSON.parse(localStorage.getItem(storageKey) ?? "[]");
const saved = Object.fromEntries([...forms].map(([board, form]) => [board, Object.fromEntries(
  [...form.querySelectorAll("[data-field]")].map((button) => button.value.split("|").slice(0, 2)),
)]));
let busy = false;

const remark = (board, text) => { if (forms.has(board)) forms.get(board).querySelector(".remark").textContent = text; };
const remember = () => localStorage.setItem(storageKey, JSON.stringify(waiting));
const shownValue = (board, field) => waiting.findLast((tap) => tap.board === board && tap.field === field)?.value ?? saved[board][field];

function paint() {
  for (const [board, form] of forms) {
    for (const button of form.querySelectorAll("[data-field]")) {
      const { field, value } = button.dataset;
      const isShown = shownValue(board, field) === value;
      button.ariaPressed = String(isShown && saved[board][field] === value);
      button.classList.toggle("waiting", isShown && saved[board][field] !== value);
      if (isShown && value.includes("/")) button.closest("details").open = true;
    }
  }
  document.getElementById("missing").textContent = Object.values(saved).filter((each) => each.outcome === "").length;
}

function warn(text) {
  Object.assign(trouble, { textContent: text, hidden: !text });
}

async function ask(tap) {
  const body = tap && new URLSearchParams({ board: tap.board, tap: `${tap.field}|${tap.was}|${tap.value}` });
  const headers = { "X-CSRFToken": document.cookie.match(/csrftoken=([^;]+)/)?.[1] };
  const options = { redirect: "error", cache: "no-store", signal: AbortSignal.timeout?.(TIMEOUT_MS) };
  const answer = await (await fetch("?json", tap ? { ...options, method: "POST", body, headers } : options)).json();
  const isSameRound = Object.keys(answer.boards).length === forms.size && Object.keys(answer.boards).every((key) => forms.has(key));
  if (isSameRound) Object.assign(saved, answer.boards);
  warn(isSameRound ? "" : words.changed);
  return answer;
}

/** One request at a time, so that an old answer never paints over a newer one. */
async function sync() {
  if (busy || (document.hidden && !waiting.length)) return;
  busy = true;
  const tap = waiting[0];
  try {
    const answer = await ask(tap);
    if (tap) {
      waiting.shift();
      remember();
      remark(tap.board, answer.refusal ?? answer.note);
      // A knockout's page offers a playoff once a match is level.
      if (words.reloads && !waiting.length && !answer.refusal && !answer.note) location.reload();
    }
    if (waiting.length) setTimeout(sync);
  } catch {
    for (const each of waiting) remark(each.board, words.unsent);
    if (waiting.length) warn(words.unsent);
  }
  busy = false;
  paint();
}

document.addEventListener("submit", (event) => {
  const { field, value } = event.submitter?.dataset ?? {};
  if (!field) return;
  event.preventDefault();
  const { board } = event.target.dataset;
  const was = shownValue(board, field);
  if (was === value || (field === "outcome" && was && !confirm(words.replace))) return;
  waiting.push({ board, field, was, value });
  remember();
  remark(board, words.sending);
  paint();
  sync();
});
addEventListener("online", sync);
addEventListener("beforeunload", (event) => waiting.length && event.preventDefault());
setInterval(sync, POLL_MS);
paint();
sync();

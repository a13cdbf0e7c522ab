// A tap waits in the browser's storage until the server has answered it, so it outlasts a dead line and a reload.
// Every page of the desk sends what is waiting, and shows what was refused until the arbiter has settled it.
const POLL_MS = 4000;
const TIMEOUT_MS = 8000;
const box = document.getElementById("taps");
const storageKey = `taps:${box.dataset.user}`;
let kept = { waiting: [], refused: [] };
let hasStorage = true;
let isUnreachable = false;
let busy = false;
let round = null;
let listed = "";

export const posted = (tap) => `${tap.field}|${tap.was}|${tap.value}`;
const sameCell = (one, other) => one.board === other.board && one.field === other.field;

/** The storage is read each time, since another tab may have sent a tap. */
export function taps() {
  try {
    if (hasStorage) kept = JSON.parse(localStorage.getItem(storageKey)) || kept;
  } catch {
    hasStorage = false; // Some web views have none. The taps then wait for as long as the page is open.
  }
  return kept;
}

export function change(edit) {
  edit(taps());
  try {
    localStorage.setItem(storageKey, JSON.stringify(kept));
  } catch {
    hasStorage = false;
  }
}

function drop(tap) {
  change((all) => { all.refused = all.refused.filter((each) => !sameCell(each, tap)); });
}

export function add(tap) {
  drop(tap);
  change((all) => all.waiting.push(Object.assign({}, tap, { id: Math.random() })));
  show();
  sync();
}

function refusalRow(tap) {
  const row = box.querySelector("template").content.firstElementChild.cloneNode(true);
  Object.assign(row.querySelector("a"), { href: `${tap.url}#board-${tap.board}`, textContent: tap.name });
  row.querySelector("b").textContent = tap.label;
  row.querySelector("span").textContent = tap.refusal;
  const [again, giveUp] = row.querySelectorAll("button");
  again.hidden = tap.now === undefined;
  again.onclick = () => add(Object.assign({}, tap, { was: tap.now }));
  giveUp.onclick = () => { drop(tap); show(); };
  return row;
}

function show() {
  const { waiting, refused } = taps();
  const unsent = box.querySelector("p");
  unsent.hidden = !(isUnreachable && waiting.length);
  unsent.querySelector("b").textContent = waiting.length;
  if (listed !== JSON.stringify(refused)) {
    listed = JSON.stringify(refused);
    box.querySelector("ul").textContent = "";
    box.querySelector("ul").append(...refused.map(refusalRow));
  }
  box.hidden = unsent.hidden && !refused.length;
  if (round) round.paint();
}

/** Resolves to null if the server can't be reached or wants a login. It rejects only for a fault in the script. */
async function ask(tap) {
  const body = tap && new URLSearchParams({ board: tap.board, tap: posted(tap) });
  const headers = { "X-CSRFToken": (document.cookie.match(/csrftoken=([^;]+)/) || [])[1] };
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const options = { redirect: "error", cache: "no-store", signal: timeout.signal };
  const isGone = (response) => response.status === 403 || response.status === 404;
  return fetch(`${tap ? tap.url : ""}?json`, tap ? { ...options, method: "POST", body, headers } : options)
    .then((response) => (isGone(response) ? { refusal: box.dataset.gone, boards: {} } : response.json()))
    .then((answer) => (answer.boards ? answer : null)).catch(() => null);
}

/** One request at a time, so that an old answer never paints over a newer one. */
async function exchange() {
  busy = true;
  const tap = taps().waiting[0];
  const answer = await ask(tap);
  isUnreachable = !answer;
  if (answer && tap) {
    drop(tap);
    change((all) => {
      all.waiting = all.waiting.filter((each) => each.id !== tap.id);
      const now = (answer.boards[tap.board] || {})[tap.field];
      if (answer.refusal) all.refused.push(Object.assign({}, tap, { refusal: answer.refusal, now }));
    });
  }
  if (round && (!tap || tap.url === location.pathname)) round.receive(answer, tap);
  if (answer && taps().waiting.length) setTimeout(sync);
  busy = false;
  show();
}

function sync() {
  if (busy || (round && round.hasFailed)) return;
  if (taps().waiting.length || (round && !document.hidden)) exchange().catch(round ? round.fail : console.error);
  else show();
}

/** A round's own page also asks for the other arbiters' results. */
export function follow(page) {
  round = page;
  show();
  sync();
}

addEventListener("online", sync);
addEventListener("beforeunload", (event) => {
  if ((hasStorage && !isUnreachable) || !kept.waiting.length || (round && round.hasFailed)) return;
  event.preventDefault();
  event.returnValue = true; // Chrome before 119 asks only if this is set.
});
setInterval(sync, POLL_MS);
setTimeout(sync);

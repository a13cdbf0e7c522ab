// The keyboard, the result buttons and pasting.
import { byId, captured, isComposing, isDirty, isPhone, isRound, objectOf, opponentIn, orElse, word } from "./dom.js";
import { pendingChanges, rowOf, savedValue, send, setting, showStatus, state } from "./sync.js";
import { commit, fields, focusCell, inputAt, isOpen, leadingFields, rounds } from "./table.js";

const DOUBLE_TAP_MS = 300;
const table = byId("grid");
let current = null;
let lastTap = {};

const rowIndex = (input) => state.rows.findIndex((row) => row.no === input.no);

function move(input, down, right) {
  const row = state.rows[rowIndex(input) + down];
  const field = fields()[fields().indexOf(input.field) + right];
  if (row && field) focusCell(row.no, field);
}

/** The rows whose cell in this round is open, and not about to be filled by a change on its way. */
function openRows(round) {
  const sets = pendingChanges().filter((change) => change.op === "set" && change.field === round);
  const filling = new Set(sets.flatMap((change) => [change.row, opponentIn(change.value) || opponentIn(change.was)]));
  // Where the pairings are laid out, an empty cell belongs to someone who sits the round out.
  const laidOut = state.rows.some((row) => row[round] && isOpen(row[round]));
  return state.rows.filter((row) => isOpen(row[round] || "") && (row[round] || !laidOut) && !filling.has(row.no));
}

/** Down the round, and from its top again, since boards come in any order. A phone never leaves the round unasked. */
function advance(input) {
  const wasTyped = isDirty(input);
  commit(input);
  if (!isRound(input.field)) return move(input, 1, 0);
  const open = openRows(input.field).filter((row) => row.no !== input.no);
  const next = open.find((row) => state.rows.indexOf(row) > rowIndex(input)) || ((wasTyped || isPhone()) && open[0]);
  if (next) return focusCell(next.no, input.field);
  if (isPhone()) return leaveCell(word("roundDone"));
  const round = rounds().slice(Number(input.field)).find((each) => openRows(each).length);
  if (round) focusCell(openRows(round)[0].no, round);
}

/** The buttons then act on nothing, until another cell is tapped. */
export function leaveCell(message = "") {
  if (current) commit(current);
  if (current) current.blur();
  current = null;
  byId("pairing").textContent = message;
}

function onKey(event) {
  const input = event.target;
  if (!input.field || isComposing(event)) return;
  const atStart = input.selectionStart === 0 && (input.selectionEnd === 0 || !isDirty(input));
  const atEnd = input.selectionEnd === input.value.length && (input.selectionStart === input.selectionEnd || !isDirty(input));
  const act = {
    Enter: () => (event.shiftKey ? move(input, -1, 0) : advance(input)),
    ArrowDown: () => move(input, 1, 0),
    ArrowUp: () => move(input, -1, 0),
    ArrowLeft: atStart && (() => move(input, 0, -1)),
    ArrowRight: atEnd && (() => move(input, 0, 1)),
    Escape: () => { input.value = input.shown; input.select(); showStatus(); },
  }[event.key];
  if (act) {
    event.preventDefault();
    act();
  }
}

/** A block goes in from the focused cell. It adds rows and rounds where it runs past the last. */
function onPaste(event) {
  const input = event.target;
  const text = event.clipboardData.getData("text/plain").replace(/\r?\n$/, "");
  if (!input.field || !/[\t\n]/.test(text)) return;
  event.preventDefault();
  const first = fields().indexOf(input.field);
  const fieldAt = (column) => leadingFields[first + column] || String(first + column - leadingFields.length + 1);
  input.value = input.shown;
  send(...text.split(/\r?\n/).flatMap((line, offset) => {
    const cells = line.split("\t").map((value, column) => [fieldAt(column), value]);
    const row = state.rows[rowIndex(input) + offset];
    if (!row) return line.trim() ? [{ op: "add", values: objectOf(cells.filter(([, value]) => value)) }] : [];
    return cells.filter(([field, value]) => value || savedValue(row.no, field)).map(([field, value]) => setting(row.no, field, value));
  }));
}

/** The cell's games, with the button's colour or result in the first that is open, or with one more game. */
function withButton(games, { colour, result, game }) {
  const open = games.findIndex((each) => isOpen(each));
  const index = open < 0 || game !== undefined ? games.length - 1 : open;
  const [, opponent, side = "", playoff = ""] = games[index].match(/^(\d*)([rb])?.*?(p)?$/);
  if (result === "bye") return ["bye"];
  if (!opponent) return null;
  if (game !== undefined) return open < 0 ? [...games, `${opponent}${{ r: "b", b: "r" }[side] || ":"}${game}`] : games;
  const [win, draw, loss] = state.scoring.split("-");
  const points = orElse({ win, draw, loss }[result], result || "");
  return games.map((each, at) => (at === index ? `${opponent}${colour || side || ":"}${points}${playoff}` : each));
}

function onButton({ target, timeStamp }) {
  const isSecondTap = target === lastTap.target && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  lastTap = { target, timeStamp };
  if (!target.matches("button") || isSecondTap) return;
  const input = current && inputAt(current.no, current.field);
  if (!input || !input.offsetParent || !isRound(input.field)) return leaveCell(word("tapFirst"));
  input.focus();
  const games = withButton(input.value.split(";").map((game) => game.trim()), target.dataset);
  if (!games) return void (byId("pairing").textContent = word("opponentFirst"));
  input.value = games.join("; ");
  table.classList.toggle("several", games.length > 1 || table.classList.contains("several"));
  describe();
  if (target.dataset.result) advance(input);
  showStatus();
}

function describe() {
  const typed = current && isRound(current.field) ? current.value : "";
  const paired = /^[\d=½]$/.test(typed) && opponentIn(current.base);
  const opponent = rowOf(paired || opponentIn(`${typed}r`));
  // In words, because 1 is a win in one scoring and a draw in another.
  const [win, draw] = state.scoring.split("-");
  const points = paired ? typed : captured(typed, /^\d+[rwb: ]([\d=½.]+)$/);
  const outcome = word({ [draw]: "drew", "=": "drew", "½": "drew", [win]: "beat", 0: "lost" }[points]);
  const own = current && rowOf(current.no);
  byId("pairing").textContent = own ? `${own.name} ${opponent ? `${outcome || "—"} ${opponent.name}` : own.unit}` : "";
}

export function listen() {
  table.addEventListener("keydown", onKey);
  table.addEventListener("paste", onPaste);
  table.addEventListener("focusin", ({ target }) => {
    if (!target.field || table.rebuilding) return;
    current = target;
    target.select();
    describe();
  });
  table.addEventListener("input", () => { showStatus(); describe(); });
  table.addEventListener("focusout", ({ target }) => target.field && !table.rebuilding && commit(target));
  // The buttons must not take the focus, or a phone's keyboard would close.
  byId("keys").addEventListener("mousedown", (event) => event.preventDefault());
  byId("keys").addEventListener("click", onButton);
}

// The keyboard, the result buttons and pasting.
import { byId, isRound, word } from "./dom.js";
import { pendingChanges, rowOf, savedValue, send, setting, showStatus, state } from "./sync.js";
import { commit, fields, focusCell, inputAt, isDirty, isOpen, leadingFields, rounds } from "./table.js";

const table = byId("grid");
let current = null;

const opponentIn = (text) => Number(text.match(/^\s*(\d+)\s*[^\d\s.,/]/)?.[1]);
const rowIndex = (input) => state.rows.findIndex((row) => row.no === input.no);

function move(input, down, right) {
  const row = state.rows[rowIndex(input) + down];
  const field = fields()[fields().indexOf(input.field) + right];
  if (row && field) focusCell(row.no, field);
}

/** Down the round and on into the next, past cells that are filled or about to be. */
function advance(input) {
  commit(input);
  if (!isRound(input.field)) return move(input, 1, 0);
  const filling = new Set(pendingChanges().filter((change) => change.op === "set").flatMap((change) => (
    [change.row, opponentIn(change.value) || opponentIn(change.was)].map((no) => `${no}:${change.field}`)
  )));
  for (const round of rounds().slice(input.field - 1)) {
    // Where the pairings are laid out, an empty cell belongs to someone who sits the round out.
    const laidOut = state.rows.some((row) => row[round] && isOpen(row[round]));
    for (const row of state.rows.slice(round === input.field ? rowIndex(input) + 1 : 0)) {
      const text = row[round] ?? "";
      if (isOpen(text) && (text || !laidOut) && !filling.has(`${row.no}:${round}`)) return focusCell(row.no, round);
    }
  }
}

function onKey(event) {
  const input = event.target;
  if (!input.field || event.isComposing) return;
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
  const fieldAt = (column) => leadingFields[first + column] ?? String(first + column - leadingFields.length + 1);
  input.value = input.shown;
  send(...text.split(/\r?\n/).flatMap((line, offset) => {
    const cells = line.split("\t").map((value, column) => [fieldAt(column), value]);
    const row = state.rows[rowIndex(input) + offset];
    if (!row) return line.trim() ? [{ op: "add", values: Object.fromEntries(cells.filter(([, value]) => value)) }] : [];
    return cells.filter(([field, value]) => value || savedValue(row.no, field)).map(([field, value]) => setting(row.no, field, value));
  }));
}

function onButton({ target }) {
  const { colour, result } = target.dataset;
  const input = current && inputAt(current.no, current.field);
  if (!input || !isRound(input.field) || !(colour || result)) return;
  const games = input.value.split(";");
  const open = games.findIndex((game) => isOpen(game.trim()));
  const index = open < 0 ? games.length - 1 : open;
  const [, opponent, side = ""] = games[index].match(/^\s*(\d*)([rb])?/);
  const [win, draw, loss] = state.scoring.split("-");
  if (result === "bye") games[index] = "bye";
  else if (!opponent) return input.focus();
  else games[index] = `${opponent}${colour ?? (side || ":")}${{ win, draw, loss }[result] ?? result ?? ""}`;
  input.value = games.join(";");
  input.focus();
  if (result) advance(input);
  describe();
}

function describe() {
  const typed = current && isRound(current.field) ? current.value : "";
  const paired = /^[\d=½]$/.test(typed) && opponentIn(current.base);
  const opponent = rowOf(paired || opponentIn(`${typed}r`));
  // In words, because 1 is a win in one scoring and a draw in another.
  const [win, draw] = state.scoring.split("-");
  const points = paired ? typed : typed.match(/^\d+[rwb: ]([\d=½.]+)$/)?.[1];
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
  table.addEventListener("input", () => { showStatus(true); describe(); });
  table.addEventListener("focusout", ({ target }) => target.field && !table.rebuilding && commit(target));
  // The buttons must not take the focus, or a phone's keyboard would close.
  byId("keys").addEventListener("mousedown", (event) => event.preventDefault());
  byId("keys").addEventListener("click", onButton);
}

// Saves changes one request at a time, and fetches what others have typed.
import { byId, config, element, fieldName, isDirty, isRound, opponentIn, orElse, request, word } from "./dom.js";

const POLL_MS = 4000;
const RETRY_MS = 3000;
const BATCH = 5000;

export let state = JSON.parse(byId("state").textContent);
let waiting = [];
let sending = [];
let offline = false;
let savedAt = 0;
let onState = () => {};

const sameSlot = (a, b) => a.op === "set" && b.op === "set" && a.row === b.row && a.field === b.field;
export const rowOf = (no) => state.rows.find((row) => row.no === no);
export const savedValue = (no, field) => orElse((no === null ? state : rowOf(no) || {})[field], "");
export const isBusy = () => waiting.length + sending.length > 0;
export const pendingChanges = () => [...sending, ...waiting];
export const hasUnsaved = () => byId("unsaved").children.length > 0;

export function showStatus() {
  const typing = document.activeElement.field && isDirty(document.activeElement);
  const halfTyped = state.wrong.some(([, , code]) => code === "unreadable_result");
  const [text, tone] = !state.isDraft ? ["closed", "refused"]
    : offline ? ["offline", "refused"]
    : hasUnsaved() ? ["unsaved", "refused"]
    : typing ? ["typing", ""]
    : isBusy() ? ["saving", "applied"]
    : state.isUnchecked ? ["unchecked", "approved"]
    : halfTyped ? ["halfTyped", "applied"] : ["saved", "approved"];
  Object.assign(byId("status"), { textContent: word(text), className: `tag ${tone}` });
}

export function send(...changes) {
  for (const change of changes) {
    const earlier = waiting.find((other) => sameSlot(other, change));
    if (earlier) earlier.value = change.value;
    else waiting.push({ ...change, scoring: state.scoring });
  }
  flush();
}

export function setting(no, field, value, was = savedValue(no, field)) {
  return { op: "set", row: no, player: no === null ? "" : savedValue(no, "name"), field, was, value };
}

async function flush() {
  if (!sending.length && waiting.length) {
    // Each change is read in the points that were on the screen when it was typed.
    const { scoring } = waiting[0];
    const other = waiting.findIndex((change) => change.scoring !== scoring);
    sending = waiting.splice(0, other < 0 ? BATCH : Math.min(other, BATCH));
    deliver(scoring);
  }
  showStatus();
}

async function deliver(scoring) {
  let answer;
  try {
    answer = await request(`${config.stateUrl}?since=${state.edits}`, JSON.stringify({ scoring, changes: sending }));
  } catch {
    offline = true;
    showStatus();
    setTimeout(deliver, RETRY_MS, scoring);
    return;
  }
  const [sent, wasRepeated, before] = [sending, offline, state];
  [sending, offline] = [[], false];
  state = answer.state || (answer.changed ? withRows(answer) : state);
  const rejections = (answer.rejections || sent.map((_, index) => ({ index, message: answer.refusal, theirs: null })))
    .filter(({ index }) => !(wasRepeated && isMade(sent[index], before)));
  for (const rejection of rejections) handBack(sent[rejection.index], rejection);
  const saved = sent.filter((_, index) => !rejections.some((rejection) => rejection.index === index));
  // What was typed after a saved change builds on it.
  for (const change of waiting) {
    if (saved.some((own) => sameSlot(own, change) || fixesMirror(own, change))) change.was = savedValue(change.row, change.field);
    if (saved.some((own) => own.row === change.row && own.field === "name")) change.player = savedValue(change.row, "name");
  }
  flush();
  onState(saved);
}

/** When only an answer was lost, the second try is refused for what the first one did. */
function isMade({ op, row, values }, before) {
  const count = ({ rows }) => rows.filter((each) => each.name === values.name).length;
  return op === "add" ? count(state) > count(before) : op === "remove" && !rowOf(row);
}

/** On a slow line, a cell is typed before one's own game shows in it. That is no clash if the game is being corrected. */
function fixesMirror(own, change) {
  if (own.op !== "set" || own.field !== change.field || !isRound(own.field)) return false;
  const now = savedValue(change.row, change.field);
  if (!now) return opponentIn(change.was) === own.row && opponentIn(own.was) === change.row && Boolean(opponentIn(change.value));
  if (opponentIn(now) !== own.row || now.includes(";") || opponentIn(savedValue(own.row, own.field)) !== change.row) return false;
  return (opponentIn(change.value) || opponentIn(change.was)) === own.row
    || waiting.some((later) => sameSlot(own, later) && (!later.value || (opponentIn(later.value) || change.row) !== change.row));
}

/** A large draft's save brings only the rows that it changed. Its checks are fetched once the typing pauses. */
function withRows({ changed, edits }) {
  const fresh = new Map(changed.map((row) => [row.no, row]));
  const updated = ({ no, place, rating, unsettled }) => ({ place, rating, unsettled, ...fresh.get(no) });
  savedAt = Date.now();
  return { ...state, edits, isUnchecked: true, rows: state.rows.map((row) => (fresh.has(row.no) ? updated(row) : row)) };
}

/** A change that was not saved stays on the screen until its author decides. */
function handBack(change, { message, theirs }) {
  const what = change.op === "set"
    ? `${orElse(change.row, "")} ${change.player} ${fieldName(change.field)} “${change.value}”`
    : change.player || Object.values(change.values || {}).join(" ");
  const item = element("li", { className: "flash error" }, `${word("unsaved")}: ${what} — ${message}`);
  const button = (name, act) => element("button", {
    type: "button", className: "link", onclick() { item.remove(); act(); showStatus(); },
  }, word(name));
  if (theirs !== null) item.append(button("useMine", () => send({ ...change, was: theirs })));
  item.append(button("dismiss", () => {}));
  byId("unsaved").append(item);
}

async function poll() {
  if (!isBusy() && !document.hidden && state.isDraft && Date.now() - savedAt > POLL_MS) {
    const answer = await request(`${config.stateUrl}?since=${state.isUnchecked ? "" : state.edits}`).catch(() => null);
    if (answer && !isBusy() && answer.state.edits >= state.edits) {
      state = answer.state;
      onState([]);
      showStatus();
    }
  }
  setTimeout(poll, POLL_MS);
}

export function start(listener) {
  onState = listener;
  showStatus();
  onState([]);
  setTimeout(poll, POLL_MS);
}

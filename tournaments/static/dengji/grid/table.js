// Draws the grid, and keeps its inputs in step with the saved draft without disturbing whoever is typing.
import { byId, config, element, fieldName, fill, isDirty, isPhone, isRound, orElse, word } from "./dom.js";
import { pendingChanges, savedValue, send, setting, state } from "./sync.js";

const PAGE = 250;
const table = byId("grid");
const inputs = new Map();
let shape = "";
let page = 0;

const slot = (no, field) => `${no}:${field}`;
export const rounds = () => Array.from({ length: Number(state.rounds) || 1 }, (_, index) => String(index + 1));
export const leadingFields = ["id", "name", "unit", ...(config.teams ? ["team", "board"] : []), "rank"];
export const fields = () => [...leadingFields, ...rounds()];
export const inputAt = (no, field) => inputs.get(slot(no, field));
/** Empty, or paired and still without a result. */
export const isOpen = (text) => text === "" || /[rb:]p?(;|$)/.test(text);

/** The first round that awaits a result, or else the last one begun, or the next if that is full. */
function roundInHand() {
  const awaiting = rounds().find((round) => state.rows.some((row) => row[round] && isOpen(row[round])));
  const last = rounds().reverse().find((round) => state.rows.some((row) => row[round]));
  return Number(awaiting || (last ? Number(last) + state.rows.every((row) => row[last]) : 1));
}

export let shownRound = roundInHand();

/** `base` is the saved value that an edit starts from, and `shown` the last that was put in or committed. */
function show(input, value) {
  const wasSelected = input === document.activeElement && input.value !== value;
  input.value = input.shown = input.base = value;
  if (wasSelected && input.select) input.select();
}

export function commit(input) {
  if (!isDirty(input)) return;
  input.shown = input.value;
  send(setting(input.no, input.field, input.value, input.base));
}

function cellFor(row, field) {
  const input = element("input", { no: row.no, field, size: 1, autocomplete: "off", spellcheck: false, shown: "" });
  input.setAttribute("autocapitalize", "off");
  input.setAttribute("enterkeyhint", "next");
  if (field === "unit") input.setAttribute("list", "units");
  if (field === "rank" || (isRound(field) && isPhone())) input.inputMode = "numeric";
  input.id = `cell-${row.no}-${field}`;
  inputs.set(slot(row.no, field), input);
  return element("td", { className: isRound(field) ? "round" : field, field }, input);
}

function build(rows) {
  const focused = table.contains(document.activeElement) ? document.activeElement : null;
  const kept = new Map(inputs);
  inputs.clear();
  const heading = (field) => element("th", { className: isRound(field) ? "round" : field, field }, fieldName(field));
  const line = (row) => element(
    "tr", { id: `row-${row.no}` },
    element("th", { scope: "row" }, String(row.no)),
    ...fields().map((field) => {
      const input = kept.get(slot(row.no, field));
      if (input) inputs.set(slot(row.no, field), input);
      return input ? input.parentElement : cellFor(row, field);
    }),
    element("td", { className: "points" }),
    element("td", { className: "details" }, element("button", { type: "button", className: "link", no: row.no })),
  );
  // Moving the focused input would blur it, and commit half a result.
  table.rebuilding = true;
  fill(
    table,
    element("thead", {}, element("tr", {}, ...["no", ...fields(), "points", "details"].map(heading))),
    element("tbody", {}, ...rows.map(line)),
  );
  if (focused) focused.focus({ preventScroll: true });
  table.rebuilding = false;

  const pages = Array.from({ length: Math.ceil(state.rows.length / PAGE) }, (_, index) => element(
    "button", { type: "button", className: index === page ? "primary" : "", onclick() { page = index; draw(); } },
    `${index * PAGE + 1}–${Math.min((index + 1) * PAGE, state.rows.length)}`,
  ));
  fill(byId("pages"), ...(pages.length > 1 ? pages : []));
  showRound(shownRound);
}

export function draw(saved = []) {
  page = Math.max(0, Math.min(page, Math.ceil(state.rows.length / PAGE) - 1));
  const rows = state.rows.slice(page * PAGE, (page + 1) * PAGE);
  const wanted = `${state.rows.length}/${state.rounds}/${rows.map((row) => row.no)}`;
  if (wanted !== shape) build(rows);
  shape = wanted;

  const slots = (changes) => new Set(changes.map((change) => slot(change.row, change.field)));
  const [pending, justSaved] = [slots(pendingChanges()), slots(saved)];
  const refresh = (input, value) => {
    const key = slot(input.no, input.field);
    if (justSaved.has(key)) input.base = value;
    if (!pending.has(key) && !isDirty(input) && (input.value !== value || input.base !== value)) show(input, value);
    if (input.disabled === state.isDraft) input.disabled = !state.isDraft;
  };
  const wrong = new Set(
    state.wrong.filter(([, , code]) => code !== "missing_result").map(([no, round]) => slot(no, orElse(round, "name"))),
  );
  const columns = fields().map((field) => [field, fieldName(field)]);
  rows.forEach((row, index) => {
    for (const [field, name] of columns) {
      const input = inputAt(row.no, field);
      refresh(input, orElse(row[field], ""));
      const label = `${row.no} ${row.name} ${name}`;
      if (input.getAttribute("aria-label") !== label) input.setAttribute("aria-label", label);
      input.parentElement.classList.toggle("wrong", wrong.has(slot(row.no, field)));
      input.parentElement.classList.toggle("open", isRound(field) && isOpen(input.value));
    }
    inputAt(row.no, "rank").placeholder = row.rank || !Number(row.points) ? "" : orElse(row.place, "");
    const [points, details] = [...table.tBodies[0].rows[index].cells].slice(-2);
    points.textContent = row.points;
    const button = details.firstChild;
    button.textContent = row.unsettled ? word("who") : row.identity === "newcomer" ? word("newcomer") : "⋯";
    button.classList.toggle("unsettled", row.unsettled);
    button.setAttribute("aria-label", `${row.name} ${row.unsettled ? word("who") : word("details")}`);
  });
  table.classList.toggle("several", rows.some((row) => rounds().some((round) => (row[round] || "").includes(";"))));
  for (const input of document.querySelectorAll("[data-setting]")) {
    if (!input.field) Object.assign(input, { no: null, field: input.id, shown: input.value });
    refresh(input, savedValue(null, input.id));
  }
}

export function showRound(round) {
  shownRound = Math.max(1, Math.min(round, rounds().length));
  for (const cell of table.querySelectorAll(".shown")) cell.classList.remove("shown");
  for (const cell of table.querySelectorAll(".round")) if (cell.field === String(shownRound)) cell.classList.add("shown");
  byId("round-name").textContent = fieldName(String(shownRound));
}

export function focusCell(no, field) {
  const index = state.rows.findIndex((row) => row.no === no);
  if (index >= 0 && Math.floor(index / PAGE) !== page) {
    page = Math.floor(index / PAGE);
    draw();
  }
  if (isRound(field) && Number(field) !== shownRound) showRound(Number(field));
  const input = inputAt(no, field);
  if (!input) return;
  input.focus();
  input.select();
}

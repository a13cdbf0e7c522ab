// Adding players, and settling who a row is.
import { byId, config, element, fill, isComposing, objectOf, request, word } from "./dom.js";
import { rowOf, send, setting } from "./sync.js";

const find = async (query) => (await request(`${config.candidatesUrl}?${new URLSearchParams(query)}`)).players;
const described = (player) => element(
  "span", {}, element("b", {}, player.name), ` ${player.unit} · ${player.id}`, element("small", {}, player.details),
);

function listenToPicker() {
  const [input, list] = [byId("add"), byId("add-options")];
  let options = [];
  let active = -1;
  let searching = Promise.resolve();

  function highlight(index) {
    active = index;
    [...list.children].forEach((item, position) => { item.setAttribute("aria-selected", position === active); });
    const item = list.children[active];
    input.setAttribute("aria-activedescendant", item ? item.id : "");
    if (item) item.scrollIntoView({ block: "nearest" });
  }
  function offer(players, text) {
    options = [...players.map(({ id, name, unit }) => ({ id, name, unit })), ...(text ? [{ name: text }] : [])];
    const labels = [...players.map(described), word("propose", { name: text })];
    fill(list, ...options.map((values, index) => element(
      "li", { id: `option-${index}`, onclick: () => add(values) }, labels[index],
    )));
    for (const item of list.children) item.setAttribute("role", "option");
    list.hidden = !options.length;
    input.setAttribute("aria-expanded", !list.hidden);
    // Enter alone takes a player only when nobody else fits. Characters must spell the whole name, or are a new one.
    const isName = /[\u3007\u3400-\u9fff\uf900-\ufaff\u{20000}-\u{3ffff}]/u.test(text);
    const fitting = players.filter((player) => player.exact || !isName);
    highlight(fitting.length === 1 ? players.indexOf(fitting[0]) : isName && !fitting.length ? players.length : -1);
  }
  function add(values) {
    send({ op: "add", values });
    input.value = "";
    offer([], "");
  }

  input.addEventListener("input", () => {
    const text = input.value.trim();
    highlight(-1);
    searching = find({ q: text }).catch(() => []).then((players) => text === input.value.trim() && offer(players, text));
  });
  input.addEventListener("keydown", async (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (event.key === "Escape") offer([], "");
    if (step === undefined || isComposing(event)) return;
    event.preventDefault();
    await searching;
    if (!step && options[active]) add(options[active]);
    else if (options.length) highlight((active + (step || 1) + options.length) % options.length);
  });
  input.addEventListener("paste", async (event) => {
    const text = event.clipboardData.getData("text/plain").trim();
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    const answer = await request(config.entriesUrl, new URLSearchParams({ text })).catch(() => ({}));
    if (answer.changes) send(...answer.changes);
    else alert(answer.refusal || word("offline"));
  });
  input.addEventListener("blur", () => offer([], ""));
  list.addEventListener("mousedown", (event) => event.preventDefault());
}

const dialog = byId("person");
let row = null;

// Safari has dialogs only from 15.4. Before that, the stylesheet lays this one over the page.
const hasDialogs = "showModal" in dialog;

function openDialog() {
  // eslint-disable-next-line no-restricted-properties
  if (hasDialogs) return dialog.showModal();
  dialog.classList.add("overlay");
  dialog.setAttribute("open", "");
}

function closeDialog() {
  if (hasDialogs) return dialog.close();
  dialog.removeAttribute("open");
  dialog.dispatchEvent(new Event("close"));
}

function change(values) {
  const changed = Object.entries(values).filter(([field, value]) => value !== row[field]);
  send(...changed.map(([field, value]) => ({ ...setting(row.no, field, value, row[field]), player: row.name })));
}

function settle(values) {
  change(values);
  closeDialog();
}

async function listCandidates() {
  const [asked, text] = [row, byId("person-search").value];
  const players = await find({ q: text, alike: "", id: row.id, unit: row.unit }).catch(() => null);
  if (!players || asked !== row || text !== byId("person-search").value) return;
  const button = (name, values) => element("button", { type: "button", onclick: () => settle(values) }, word(name, row));
  fill(byId("person-options"), ...players.map((player) => {
    const chosen = { id: player.id, name: player.name, unit: player.unit, identity: "", sex: "" };
    const buttons = [button("choose", chosen)];
    // The row's unit may be a namesake's, so keeping it is a choice of its own.
    if (row.unit && row.unit !== player.unit) buttons.push(button("transfer", { ...chosen, unit: row.unit }));
    if (row.name && row.name !== player.name) buttons.push(button("rename", { ...chosen, name: row.name, identity: "renamed" }));
    return element("li", {}, described(player), element("span", {}, ...buttons));
  }));
  if (!players.length) byId("person-options").append(element("li", { className: "muted" }, word("nobody")));
}

export function openPerson(no) {
  row = rowOf(no);
  byId("person-title").textContent = `${row.no} ${row.name} ${row.unit}`;
  byId("person-search").value = row.name;
  byId("person-sex").value = row.sex;
  byId("person-unit").value = row.unit;
  fill(byId("person-options"));
  for (const input of dialog.querySelectorAll("[name]")) {
    if (input.type === "checkbox") input.checked = Boolean(row[input.name]);
    else input.value = row[input.name];
  }
  openDialog();
  listCandidates();
}

function listenToDialog() {
  byId("person-search").addEventListener("input", listCandidates);
  byId("person-search").addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  dialog.addEventListener("keydown", (event) => event.key === "Enter" && isComposing(event) && event.preventDefault());
  byId("person-new").addEventListener("click", () => {
    const [sex, unit] = [byId("person-sex"), byId("person-unit")];
    const blank = [sex, unit].find((input) => !input.value.trim());
    if (blank) blank.focus();
    else settle({ identity: "newcomer", sex: sex.value, unit: unit.value, id: "" });
  });
  byId("person-remove").addEventListener("click", () => {
    if (!confirm(word("confirmRemove", { name: row.name }))) return;
    const cells = Object.entries(row).filter(([field]) => /^\d+$/.test(field)).map(([, cell]) => cell);
    send({ op: "remove", row: row.no, player: row.name, cells });
    closeDialog();
  });
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    closeDialog();
  });
  // However the dialog is closed, what was typed in it is kept.
  dialog.addEventListener("close", () => change(objectOf([...dialog.querySelectorAll("[name]")].map(
    (input) => [input.name, input.type === "checkbox" ? (input.checked ? "1" : "") : input.value],
  ))));
}

export function listen() {
  listenToPicker();
  listenToDialog();
}

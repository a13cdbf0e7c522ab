export const byId = (id) => document.getElementById(id);
export const config = byId("editor").dataset;

/** Strings become text nodes, never markup. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function fill(node, ...children) {
  node.textContent = "";
  node.append(...children);
}

export const objectOf = (pairs) => Object.assign({}, ...pairs.map(([key, value]) => ({ [key]: value })));
export const isNothing = (value) => value === undefined || value === null;
export const orElse = (value, otherwise) => (isNothing(value) ? otherwise : value);
/** Returns what the pattern's first group matched, if anything. */
export const captured = (text, pattern) => (text.match(pattern) || [])[1];

/** The page's template carries the translations. */
export function word(name, values = {}) {
  const node = byId("words").content.querySelector(`[data-word=${name}]`);
  return node ? node.textContent.replace(/\{(\w+)\}/g, (_, key) => values[key]) : "";
}

export const isRound = (field) => /^\d+$/.test(field);
export const opponentIn = (text) => Number(captured(text, /^\s*(\d+)\s*[^\d\s.,/]/));
export const isDirty = (input) => input.value !== input.shown;
export const isPhone = () => matchMedia("(max-width: 46rem)").matches;
/** Safari ends an input method's composition first, and then sends its Enter with this key code. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;
export const fieldName = (field) => (isRound(field) ? word("round", { n: field }) : word(field));

/** Resolves to the JSON, or to null if there is none. Rejects when the server can't be reached or wants a login. */
export async function request(url, body) {
  const token = captured(document.cookie, /csrftoken=([^;]+)/);
  const options = body ? { method: "POST", body, headers: { "X-CSRFToken": token } } : {};
  const response = await fetch(url, { ...options, redirect: "error" });
  return response.status === 204 ? null : response.json();
}

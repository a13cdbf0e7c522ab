export const byId = (id) => document.getElementById(id);
export const config = byId("editor").dataset;

/** Strings become text nodes, never markup. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** The page's template carries the translations. */
export function word(name, values = {}) {
  const text = byId("words").content.querySelector(`[data-word=${name}]`)?.textContent ?? "";
  return text.replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

export const isRound = (field) => /^\d+$/.test(field);
export const opponentIn = (text) => Number(text.match(/^\s*(\d+)\s*[^\d\s.,/]/)?.[1]);
export const isDirty = (input) => input.value !== input.shown;
export const isPhone = () => matchMedia("(max-width: 46rem)").matches;
/** Safari ends an input method's composition first, and then sends its Enter with this key code. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;
export const fieldName = (field) => (isRound(field) ? word("round", { n: field }) : word(field));

/** Resolves to the JSON, or to null if there is none. Rejects when the server can't be reached or wants a login. */
export async function request(url, body) {
  const token = document.cookie.match(/csrftoken=([^;]+)/)?.[1];
  const options = body ? { method: "POST", body, headers: { "X-CSRFToken": token } } : {};
  const response = await fetch(url, { ...options, redirect: "error" });
  return response.status === 204 ? null : response.json();
}

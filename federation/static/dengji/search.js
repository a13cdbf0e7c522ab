// Suggestions under the search box. Without scripts, the form leads to the same results.
for (const form of document.querySelectorAll(".finder")) {
  const input = form.elements.q;
  const list = form.querySelector(".suggestions");
  let timer, request;

  async function suggest() {
    if (request) request.abort();
    request = new AbortController();
    const query = input.value.trim();
    if (!query) return void (list.hidden = true);
    try {
      const response = await fetch(`${form.action}?${new URLSearchParams({ q: query, suggest: 1 })}`, { signal: request.signal });
      if (!response.ok) return;
      list.innerHTML = await response.text();
      list.hidden = false;
    } catch {
      // Typed over, or offline: the button still works.
    }
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(suggest, 120);
  });
  form.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Escape") list.hidden = true;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || list.hidden) return;
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll("a")];
    stops[(stops.indexOf(document.activeElement) + step + stops.length) % stops.length].focus();
  });
  document.addEventListener("click", (event) => form.contains(event.target) || (list.hidden = true));
}

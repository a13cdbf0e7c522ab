// Keeps pages up to date where htmx can't start: it needs Chrome 80 or iOS 13.4.
// It follows only the `hx-get` attributes that have a timer. Whatever else htmx does has a plain form.
(function () {
  const RETRY_MS = 5000;
  const timed = new WeakSet();

  function delayOf(element) {
    const seconds = /^(?:every |load delay:)(\d+)s$/.exec(element.getAttribute("hx-trigger"));
    return seconds && seconds[1] * 1000;
  }

  function swap(element, html) {
    const answer = document.createElement("template");
    answer.innerHTML = html;
    const selector = element.getAttribute("hx-select");
    const fresh = selector ? answer.content.querySelector(selector) : answer.content;
    if (!fresh) return location.reload();
    if (element.getAttribute("hx-swap") === "outerHTML") return element.replaceWith(fresh);
    element.textContent = "";
    element.append(fresh);
  }

  async function refresh(element) {
    if (!element.isConnected) return;
    try {
      const response = await fetch(element.getAttribute("hx-get"), { headers: { "HX-Request": "true" } });
      if (response.headers.get("HX-Refresh")) return location.reload();
      if (response.status === 200) swap(element, await response.text());
      setTimeout(refresh, delayOf(element), element);
    } catch {
      setTimeout(refresh, RETRY_MS, element);
    }
    startTimers();
  }

  function startTimers() {
    for (const element of document.querySelectorAll("[hx-get]")) {
      if (delayOf(element) && !timed.has(element)) setTimeout(refresh, delayOf(element), element);
      timed.add(element);
    }
  }

  if (!window.htmx) startTimers();
})();

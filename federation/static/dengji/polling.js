// Keeps a page's scroll positions when it refreshes itself, and says when it is out of date.
// It also does the refreshing where htmx can't start, which needs Chrome 80 or iOS 13.4.
// It follows only the `hx-get` attributes that have a timer. Whatever else htmx does has a plain form.
(function () {
  const RETRY_MS = 5000;
  const STALE_MS = 30000;
  const timed = new WeakSet();
  let freshAt = new Date();
  let scrolled = null;

  function showStaleness() {
    const notice = document.getElementById("stale");
    if (!notice) return;
    notice.hidden = new Date() - freshAt < STALE_MS;
    notice.querySelector("time").textContent = freshAt.toTimeString().slice(0, 5);
  }

  function noteAnswer() {
    freshAt = new Date();
    showStaleness();
  }

  function noteScroll() {
    scrolled = { top: window.scrollY, boxes: [...document.querySelectorAll(".scroll, .chips")].map((box) => box.scrollLeft) };
  }

  function restoreScroll() {
    if (!scrolled) return;
    document.querySelectorAll(".scroll, .chips").forEach((box, index) => { box.scrollLeft = scrolled.boxes[index] || 0; });
    window.scrollTo(window.scrollX, scrolled.top);
    scrolled = null;
  }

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
      const headers = Object.assign({ "HX-Request": "true" }, JSON.parse(element.getAttribute("hx-headers")));
      const response = await fetch(element.getAttribute("hx-get"), { headers });
      if (response.headers.get("HX-Refresh")) return location.reload();
      if (response.status === 200) {
        const html = await response.text();
        noteScroll();
        swap(element, html);
        restoreScroll();
      }
      if (response.status < 400) noteAnswer();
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

  document.addEventListener("htmx:beforeSwap", (event) => event.detail.shouldSwap && delayOf(event.detail.elt) && noteScroll());
  document.addEventListener("htmx:afterSwap", restoreScroll);
  document.addEventListener("htmx:beforeOnLoad", (event) => event.detail.xhr.status < 400 && noteAnswer());
  document.addEventListener("visibilitychange", showStaleness);
  setInterval(showStaleness, RETRY_MS);
  if (!window.htmx) startTimers();
})();

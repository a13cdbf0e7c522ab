// Adds and removes the rows of a competition's sections, and makes many at once from a preset.
(function () {
  const editor = document.getElementById("sections");
  const list = document.getElementById("section-rows");
  const form = editor.closest("form");
  const words = editor.dataset;
  const PLAY = ["system", "rounds", "minutes", "increment", "double", "fee"];
  const NUMBER = /form-(\d+|__prefix__)-/;

  const rows = () => Array.from(list.children);
  const field = (row, name) => row.querySelector(`[name$="-${name}"]`);
  const isStored = (row) => Boolean(field(row, "id").value);
  const isRemoved = (row) => Boolean(field(row, "DELETE") && field(row, "DELETE").checked);
  // The size of the field decides how many rounds these systems have.
  const followsField = (row) => ["round-robin", "knockout"].includes(field(row, "system").value);
  const kept = () => rows().filter((row) => !isRemoved(row));
  const preset = (name) => document.getElementById(`preset-${name}`);
  const chosen = (select) => select.options[select.selectedIndex].text;

  function refresh() {
    rows().forEach((row, number) => {
      for (const element of row.querySelectorAll("*")) {
        for (const name of ["name", "id", "for", "aria-describedby"]) {
          const value = element.getAttribute(name);
          if (value) element.setAttribute(name, value.replace(NUMBER, `form-${number}-`));
        }
      }
      const [name, rounds, minutes, increment] = ["name", ...PLAY.slice(1, 4)].map((each) => field(row, each).value);
      const facts = [chosen(field(row, "system")), rounds && words.rounds.replace("#", rounds), minutes && `${minutes}+${increment || 0}`];
      row.querySelector("summary b").textContent = name || words.unnamed;
      row.querySelector("summary small").textContent = facts.filter(Boolean).join(" · ");
      row.classList.toggle("removed", isRemoved(row));
    });
    form.elements["form-TOTAL_FORMS"].value = rows().length;
    editor.classList.toggle("single", rows().length === 1);
    if (rows().length === 1) rows()[0].open = true;
  }

  function copyPlay(from, to) {
    for (const name of PLAY) {
      field(to, name).value = field(from, name).value;
      field(to, name).checked = field(from, name).checked;
    }
  }

  function say(text) {
    const note = document.getElementById("sections-note");
    note.textContent = text;
    note.hidden = !text;
  }

  // A preset takes over the row that a new form begins with.
  function add(sections, takesOver) {
    const last = rows()[rows().length - 1];
    const spare = takesOver && rows().length === 1 && !isStored(last) && !field(last, "name").value;
    if (kept().length + sections.length - spare > Number(words.most)) return say(words.tooMany);
    for (const row of rows()) row.open = !field(row, "name").value;
    for (const values of sections) {
      const row = document.getElementById("section-template").content.firstElementChild.cloneNode(true);
      copyPlay(last, row);
      for (const name of Object.keys(values)) field(row, name).value = values[name];
      row.open = !values.name || (values === sections[0] && !field(row, "minutes").value);
      list.appendChild(row);
    }
    if (spare) last.remove();
    say("");
    refresh();
  }

  function addPreset(bands) {
    const sexes = preset("sexes").checked ? [["M", words.boys], ["F", words.girls]] : [["", words.mixed]];
    const taken = kept().map((row) => field(row, "name").value);
    const sections = [];
    for (const band of bands) {
      for (const [sex, pattern] of sexes) sections.push(Object.assign({}, band, { sex, name: pattern.replace("#", band.name) }));
    }
    const fresh = sections.filter((each) => !taken.includes(each.name));
    if (fresh.length) add(fresh, true);
    list.scrollIntoView({ block: "nearest" });
  }

  function bands(from, to, size) {
    const found = [];
    const last = Math.max(from, to);
    for (let first = Math.min(from, to); first <= last; first += size) found.push([first, Math.min(first + size - 1, last)]);
    return found;
  }

  const actions = {
    add: () => add([{}], false),
    remove(row) {
      row.remove();
      refresh();
    },
    share(row) {
      for (const other of kept()) copyPlay(row, other);
      refresh();
    },
    byYear() {
      const years = [preset("from").value, preset("to").value];
      if (!years.every((year) => /^(19|20)\d\d$/.test(year))) return say(words.noYears);
      addPreset(bands(Number(years[0]), Number(years[1]), Number(preset("years").value)).map(([first, last]) => ({
        name: words.born.replace("#", first === last ? first : `${first}–${last}`),
        born_from: `${first}-01-01`,
        born_until: `${last}-12-31`,
      })));
    },
    byGrade() {
      const grades = preset("lowest").options;
      addPreset(bands(preset("lowest").selectedIndex, preset("highest").selectedIndex, Number(preset("grades").value)).map(([first, last]) => ({
        name: first === last ? grades[first].text : `${grades[first].text}–${grades[last].text}`,
        lowest: grades[first].value,
        highest: grades[last].value,
      })));
    },
  };

  editor.addEventListener("click", (event) => {
    const action = event.target.dataset.action;
    if (action) actions[action](event.target.closest(".section-row"));
  });

  // What is typed in one row also goes into the new rows that have nothing there yet.
  list.addEventListener("change", (event) => {
    const name = event.target.name.replace(NUMBER, "");
    if (PLAY.includes(name) && event.target.type === "number") {
      const blank = rows().filter((row) => !isStored(row) && !field(row, name).value);
      for (const row of blank) if (name !== "rounds" || !followsField(row)) field(row, name).value = event.target.value;
    }
    const own = event.target.closest(".section-row");
    const rounds = field(own, "rounds");
    if (name === "rounds") rounds.dataset.typed = "yes";
    const isCopied = !rounds.dataset.typed && !rounds.defaultValue;
    if (name === "system" && followsField(own) && isCopied) rounds.value = "";
    refresh();
  });

  // The browser can point at a wrong field only if it is in sight.
  form.addEventListener("invalid", (event) => {
    for (let fold = event.target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }, true);

  // The last day, and for amateurs the close of entries, follow the first day until someone sets them.
  const suggested = {};
  function suggest(name, value) {
    const input = form.elements[name];
    if (input.value === (suggested[name] || "")) input.value = suggested[name] = value;
  }
  form.elements.first_day.addEventListener("change", (event) => {
    const first = event.target.value;
    if (!/^\d{4}-/.test(first)) return;
    suggest("last_day", first);
    const eve = new Date(Date.parse(first) - 24 * 3600 * 1000).toISOString().slice(0, 10);
    if (words.suggestsEntries) suggest("entries_close_at", eve > words.today ? `${eve}T18:00` : "");
  });

  for (const row of rows()) if (isRemoved(row) && !isStored(row) && rows().length > 1) row.remove();
  refresh();
})();

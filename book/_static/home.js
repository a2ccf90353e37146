// The landing page: how far the reader has come, and all their progress as one file.
(() => {
  const [FORMAT, VERSION] = ["prlib progress", 1];
  const [summary, status] = [make("p"), statusBox()];
  const byTask = (value) => Object.fromEntries(progress.ids.map((id) => [id, value(id)]).filter(([, own]) => own));

  function save() {
    const file = { format: FORMAT, version: VERSION, tasks: byTask(progress.read), mistakes: byTask(progress.mistake) };
    saveFile("evaluating-classifiers-progress.json", JSON.stringify(file, null, 1), "application/json");
  }

  function entriesIn(file) {
    if (file?.cells) throw new Refusal("is a notebook. Load it on its own page of exercises");
    if (file?.format !== FORMAT) throw new Refusal("is not a file of progress from this book");
    if (file.version !== VERSION) throw new Refusal("comes from a later version of this book");
    const entries = Object.entries(file.tasks ?? {});
    const bad = entries.find(([id, entry]) => !/^\d+\.\d+$/.test(id) || !progress.isEntry(entry));
    if (bad) throw new Refusal(`is damaged at task ${bad[0]}`);
    for (const id of progress.ids) {
      if (typeof file.mistakes?.[id] === "string" && !progress.mistake(id)) progress.setMistake(id, file.mistakes[id]);
    }
    const defaults = { passed: null, uses: {}, fails: false };
    return Object.fromEntries(entries.map(([id, entry]) => [id, { ...defaults, ...entry }]));
  }

  const load = fileButton("Load progress", ".json", (file) => bringIn(file, status, entriesIn));
  document.querySelector(".reader-progress").append(summary, buttonRow(button("Save progress", save), load), status.element);

  progress.watch(() => {
    const done = progress.ids.filter(progress.isDone);
    const after = progress.ids.slice(progress.ids.indexOf(done.at(-1)) + 1);
    const open = progress.ids.filter((id) => !progress.isDone(id));
    const next = after[0] ?? open.find((id) => progress.ids.indexOf(id) > progress.ids.indexOf(done[0])) ?? open[0];
    const set = Object.keys(BOOK_SETS).find((name) => BOOK_SETS[name].includes(next));
    summary.replaceChildren(
      make("progress", { max: progress.ids.length, value: done.length, ariaLabel: "Tasks done" }),
      make("b", {}, `${done.length} of ${progress.ids.length} tasks done. `),
      done.length && next ? make("a", { href: `exercises/${set}.html#task-${next}` }, `Go on with task ${next}.`) : "",
    );
  });
})();

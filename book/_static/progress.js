// The reader's answers, kept in this browser, and the marks that show which tasks are done.
// Each task has its own key, so two open tabs cannot undo each other. See docs/formats.md.
const progress = (() => {
  const VERSION = 1;
  const key = (id) => `prlib:task:${id}`;
  const unsaved = new Map(); // for a browser that refuses to store anything

  function parse(text) {
    try {
      const saved = JSON.parse(text);
      return saved.version === VERSION && typeof saved.code === "string" ? saved : null;
    } catch {
      return null;
    }
  }

  function read(id) {
    try {
      return unsaved.get(id) ?? parse(localStorage.getItem(key(id)));
    } catch {
      return null;
    }
  }

  // Returns whether the change will outlast the page.
  function write(id, change) {
    const entry = { passed: null, ...read(id), ...change, version: VERSION };
    try {
      const before = localStorage.getItem(key(id));
      if (before && !parse(before)) localStorage.setItem(`${key(id)}:unreadable`, before);
      localStorage.setItem(key(id), JSON.stringify(entry));
      unsaved.delete(id);
    } catch {
      unsaved.set(id, entry);
    }
    show();
    return !unsaved.has(id);
  }

  // A task is done while its answer is the one that passed.
  function isDone(id) {
    const saved = read(id);
    return Boolean(saved) && saved.passed === saved.code;
  }

  function badge(element, text) {
    element.querySelector(".done-badge")?.remove();
    if (text) element.append(Object.assign(document.createElement("span"), { className: "done-badge", textContent: text }));
  }

  function show() {
    for (const link of document.querySelectorAll(".bd-sidebar-primary a.reference, .toctree-wrapper a")) {
      const ids = BOOK_SETS[link.pathname.split("/").pop().replace(".html", "")] ?? [];
      const done = link.hash ? 0 : ids.filter(isDone).length;
      badge(link, done ? `${done}/${ids.length} done` : "");
    }
    const tasks = [...document.querySelectorAll("[data-task]")];
    for (const task of tasks) {
      const done = isDone(task.dataset.task);
      const section = task.closest("section");
      task.toggleAttribute("data-done", done);
      for (const title of [section.querySelector("h2"), ...document.querySelectorAll(`.toc-entry > a[href="#${section.id}"]`)]) {
        badge(title, done ? "✓ done" : "");
      }
    }
    const tally = document.querySelector(".tasks-tally");
    if (tally) tally.textContent = `${tasks.filter((task) => isDone(task.dataset.task)).length} of ${tasks.length} done`;
  }

  window.addEventListener("storage", show);
  window.addEventListener("pageshow", show);
  show();
  return { key, read, write, isDone, show };
})();

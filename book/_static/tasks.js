// Gives each task on an exercise page its editor and buttons, and offers the notebook for download.
(() => {
  const make = (tag, properties = {}, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const button = (text, onclick) => make("button", { type: "button", onclick }, text);
  const editors = new Map();

  // A <details> that works without scripts becomes a button and a panel.
  function disclosure(details) {
    const name = details.querySelector("summary");
    name.remove();
    const panel = make("div", { className: details.className, hidden: true }, ...details.childNodes);
    details.replaceWith(panel);
    const toggle = button(name.textContent, () => {
      panel.hidden = !panel.hidden;
      toggle.ariaExpanded = String(!panel.hidden);
    });
    toggle.ariaExpanded = "false";
    return toggle;
  }

  function setUp(root) {
    const id = root.dataset.task;
    const { cell, check } = EXERCISES.tasks[id];
    const blank = EXERCISES.notebook.cells.find((c) => c.id === cell).source;
    const earlierIds = [...editors.keys()];
    const status = make("div", { className: "task-status", role: "status" });
    const holder = make("div", { className: "task-editor" });
    let busy = false;

    function show({ state, message, printed, link, section }, ...extras) {
      status.dataset.state = state;
      status.replaceChildren(make("p", {}, message), ...extras);
      if (link) status.append(make("p", {}, make("a", { href: link }, `Read “${section}” again`)));
      if (printed) status.append(make("p", {}, "Your code printed:"), make("pre", {}, printed));
    }

    function showProgress(message, share) {
      const bar = make("progress", { ariaLabel: "Progress" });
      if (share !== undefined) bar.value = share;
      show({ state: "busy", message }, bar);
    }

    async function run() {
      if (busy) return;
      busy = true;
      showProgress("Checking…");
      const answer = editor.get();
      const earlier = earlierIds.filter(progress.isDone).map((other) => progress.read(other).code);
      const result = await python.run({ setup: EXERCISES.setup, earlier, answer, check }, showProgress);
      if (result.state === "right") progress.write(id, { code: editor.get(), passed: answer });
      show(result);
      busy = false;
    }

    function save() {
      if (!progress.write(id, { code: editor.get() })) {
        show({ state: "trouble", message: "This browser is not saving your answers. Download your notebook before you leave." });
      } else if (status.dataset.state === "right") {
        status.replaceChildren();
        delete status.dataset.state;
      }
    }

    function reset() {
      const before = editor.get();
      if (before === blank) return;
      editor.set(blank);
      const undo = button("Undo", () => {
        editor.set(before);
        show({ state: "blank", message: "Your answer is back." });
        checkButton.focus();
      });
      show({ state: "blank", message: "The task is blank again." }, undo);
    }

    const checkButton = Object.assign(button("Check", run), { className: "primary" });
    const toggles = [...root.querySelectorAll(":scope > details")].map(disclosure);
    const buttons = make("div", { className: "task-buttons" }, checkButton, ...toggles, button("Reset", reset));
    root.firstElementChild.replaceWith(holder, buttons, status);
    const editor = makeEditor(holder, {
      value: progress.read(id)?.code ?? blank,
      label: `Your answer to task ${id}`,
      describedBy: "task-keys",
      onChange: save,
      onRun: run,
      onLeave: () => checkButton.focus(),
    });
    editors.set(id, editor);

    window.addEventListener("storage", ({ key }) => {
      const code = key === progress.key(id) ? progress.read(id)?.code : undefined;
      if (code !== undefined && code !== editor.get()) editor.set(code); // typed in another tab
    });
  }

  function download() {
    const answers = new Map([...editors].map(([id, editor]) => [EXERCISES.tasks[id].cell, editor.get()]));
    const cells = EXERCISES.notebook.cells.map((cell) => ({ ...cell, source: answers.get(cell.id) ?? cell.source }));
    const file = new Blob([JSON.stringify({ ...EXERCISES.notebook, cells }, null, 1)], { type: "application/x-ipynb+json" });
    make("a", { href: URL.createObjectURL(file), download: EXERCISES.name }).click();
  }

  document.querySelectorAll("[data-task]").forEach(setUp);
  document.querySelector(".tasks-header").append(
    make("p", { id: "task-keys" }, "Your answers are saved in this browser. In an editor, Shift+Enter checks and Escape leaves. The imports below are run for you."),
    make("div", { className: "task-buttons" }, button("Download my notebook", download), make("b", { className: "tasks-tally" })),
  );
  progress.show();
})();

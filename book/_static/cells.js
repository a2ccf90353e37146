// Lets a reader edit and run a chapter's visible cells. Nothing is loaded until they ask.
import { button, buttonRow, find, findAll, fragment, make, printedBox } from "./dom.js";
import { loadEditor, makeEditor } from "./editor.js";
import * as python from "./python.js";
import { statusBox } from "./status.js";

/** @import { Editor } from "./editor.js" */

const cells = findAll(document, "[data-run], [data-given]");
const originals = cells.map((cell) => find(cell, ".cell_input pre").textContent.trimEnd());
const sources = [...originals];

/**
 * @param {HTMLElement} cell
 * @param {number} place
 */
function setUp(cell, place) {
  const input = find(cell, ".cell_input");
  /** @type {HTMLElement | null} */
  const stored = cell.querySelector(".cell_output");
  const holder = make("div", { className: "editor", hidden: true });
  const status = statusBox();
  const output = make("div", { className: "cell_output fresh", ariaLive: "polite" });
  const runButton = button("Run", run);
  const editButton = button("Edit", edit);
  const resetButton = Object.assign(button("Restore", restore), { hidden: true });
  const buttons = buttonRow(runButton, editButton, resetButton);
  buttons.classList.add("cell-buttons");
  input.after(holder, buttons, status.element, output);
  /** @type {Editor} */
  let editor;
  /** @type {AbortController | null} */
  let running = null;

  /** @param {boolean} isShown */
  function showEditor(isShown) {
    holder.hidden = resetButton.hidden = !isShown;
    input.hidden = editButton.hidden = isShown;
  }

  function takeEdits() {
    sources[place] = editor.get();
  }

  async function edit() {
    await loadEditor();
    showEditor(true);
    editor ??= makeEditor(holder, {
      value: originals[place],
      label: "This cell's code",
      onChange: takeEdits,
      onRun: run,
      onLeave: () => runButton.focus(),
    });
    takeEdits();
    editor.focus();
  }

  // The reader's version stays in the editor, so Edit brings it back.
  function restore() {
    running?.abort();
    sources[place] = originals[place];
    showEditor(false);
    output.replaceChildren();
    status.clear();
    if (stored) stored.hidden = false;
    editButton.focus();
  }

  async function run() {
    if (running) return running.abort();
    running = new AbortController();
    runButton.textContent = "Stop";
    status.progress("Running…");
    const request = { source: sources[place], earlier: sources.slice(0, place) };
    const options = { signal: running.signal, onProgress: status.progress };
    const result = await python.call("cell", request, options);
    running = null;
    runButton.textContent = "Run";
    if (request.source !== sources[place]) {
      return status.show("blank", "The code changed while it ran. Press Run again.");
    }
    status.show(result.state, result.message ?? "Run in your browser.");
    if (result.printed === undefined) return;
    if (stored) stored.hidden = true;
    output.replaceChildren(
      result.printed ? printedBox(result.printed) : "",
      fragment(result.html ?? ""),
    );
  }
}

for (const [place, cell] of cells.entries()) {
  if (cell.hasAttribute("data-run")) setUp(cell, place);
}

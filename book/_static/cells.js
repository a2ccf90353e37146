// Lets a reader edit and run a chapter's visible cells. Nothing is loaded until they do.
import { button, buttonRow, find, findAll, fragment, link, make, printedBox } from "./dom.js";
import { keptEditor, undoButton } from "./draft.js";
import { loadEditor, makeEditor } from "./editor.js";
import { runner } from "./runner.js";
import { watch } from "./storage.js";
import * as work from "./work.js";

/** @typedef {import("./python.js").Result & { fault?: number }} Result With the cell at fault. */

/** @param {HTMLElement} cell */
const slotOf = (cell) => cell.dataset.slot ?? "";
const everyCell = findAll(document, "[data-slot]");
const cells = findAll(document, "[data-run], [data-given]");
const slots = cells.map(slotOf);
for (const cell of cells) {
  work.blanks[slotOf(cell)] = find(cell, ".cell_input pre").textContent.trimEnd();
}

/** @type {(text: string, slot: string) => HTMLElement} */
const linkTo = (text, slot) => link(text, `#${cells[slots.indexOf(slot)].id}`);
/** @param {string} slot */
const isEdited = (slot) => !work.same(work.textOf(slot), work.blanks[slot]);

/**
 * Shows a cell's stored output or its latest, and marks it if its code has changed since.
 * @param {HTMLElement} cell
 * @param {string} remedy
 * @returns {(fresh?: { nodes: (Node | string)[], basis: work.Basis }) => void}
 */
function outputOf(cell, remedy) {
  const own = slotOf(cell);
  const [stored] = findAll(cell, ".cell_output");
  const upToHere = everyCell.slice(0, everyCell.indexOf(cell) + 1).map(slotOf);
  const editable = slots.filter((slot) => upToHere.includes(slot));
  const mark = make("p", { className: "output-mark", hidden: true });
  const output = make("div", { className: "cell_output fresh", ariaLive: "polite" });
  if (stored) stored.before(mark, output);
  else cell.append(mark, output);
  /** @type {work.Basis | undefined} */
  let basis;

  return (fresh) => {
    if (fresh) output.replaceChildren(...fresh.nodes);
    basis = fresh?.basis ?? basis;
    const edited = editable.filter(isEdited);
    if (basis && work.changedSince(basis).length && !edited.length) {
      basis = undefined;
      output.replaceChildren();
    }
    const changed = basis ? work.changedSince(basis) : edited;
    const shown = basis ? output : stored;
    if (stored) stored.hidden = Boolean(basis);
    for (const box of [stored, output]) box?.classList.toggle("out-of-date", changed.length > 0);
    mark.hidden = !changed.length || !shown?.hasChildNodes();
    if (changed.length) {
      const where = changed.includes(own)
        ? "this cell"
        : linkTo("a cell above", changed[changed.length - 1]);
      mark.replaceChildren("This output is from before you changed ", where, `. ${remedy}`);
    }
  };
}

/**
 * @param {Result} result
 * @param {string[]} above
 * @returns {(Node | string)[]}
 */
function account({ state, message, fault }, above) {
  if (!message) return [`Ran in your browser${above.some(isEdited) ? ", after your edits" : ""}.`];
  if (state === "trouble") return [message];
  if (fault !== undefined) return [message, "\n", linkTo("Go to that cell.", above[fault])];
  const edits = above.filter(isEdited);
  const names = edits.map((slot, i) => linkTo(edits.length > 1 ? `edit ${i + 1}` : "edit", slot));
  const listed = names.flatMap((name) => [", ", name]).slice(1);
  return edits.length ? [message, "\nIt came after your ", ...listed, " above."] : [message];
}

/** @param {HTMLElement} cell */
function setUp(cell) {
  const slot = slotOf(cell);
  const above = slots.slice(0, slots.indexOf(slot));
  const input = find(cell, ".cell_input");
  const holder = make("div", { className: "editor", hidden: true });
  const { status, run: runJob, stop, isBusy } = runner("Running…");
  const runButton = button("Run", run);
  const editButton = button("Edit", () => openEditor().then((editor) => editor.focus()));
  const restoreButton = Object.assign(button("Restore", restore), { hidden: true });
  const row = buttonRow(runButton, editButton, restoreButton);
  row.classList.add("cell-buttons");
  input.after(holder, row, status.element);
  row.append(undoButton(slot, row, runButton));
  const showOutput = outputOf(cell, "Run brings it up to date.");
  /** @type {import("./editor.js").Editor | undefined} */
  let editor;
  /** @type {work.Basis} What the status box speaks of. */
  let said = {};

  /** @param {boolean} isShown */
  function showEditor(isShown) {
    holder.hidden = restoreButton.hidden = !isShown;
    input.hidden = editButton.hidden = isShown;
  }

  async function openEditor() {
    await loadEditor();
    showEditor(true);
    const options = { label: "This cell's code", onRun: run, onLeave: () => runButton.focus() };
    editor ??= keptEditor(slot, holder, (kept) => makeEditor(holder, { ...kept, ...options }));
    return editor;
  }

  function restore() {
    stop();
    work.reset(slot);
    showEditor(false);
    editButton.focus();
  }

  async function run() {
    if (isBusy()) return;
    const basis = work.basisNow([...above, slot]);
    const request = { source: work.textOf(slot), earlier: above.map(work.textOf) };
    /** @type {Result} */
    const result = await runJob("cell", request);
    status.show(result.state, "", make("p", {}, ...account(result, above)));
    const { printed, html = "" } = result;
    const nodes = [printed ? printedBox(printed) : "", fragment(html)].filter(Boolean);
    if (printed !== undefined) showOutput({ nodes, basis });
    said = basis;
    update();
  }

  function update() {
    if (holder.hidden && work.read(slot).code !== null) openEditor();
    showOutput();
    const { state } = status.element.dataset;
    if (isBusy() || !work.changedSince(said).length) return;
    said = work.basisNow(Object.keys(said));
    if (!["wrong", "blank"].includes(state ?? "") || !isEdited(slot)) return status.clear();
    if (state === "blank") return;
    // An error is wanted while it is being mended.
    const before = make("div", { className: "out-of-date" }, ...status.element.childNodes);
    status.show("blank", "The code has changed since this error.", before);
  }

  watch(update);
}

// A later edition may have changed a cell that the reader had edited.
function showOrphans() {
  const [chapter] = slots[0].split("#");
  const lost = work.slots().filter((own) => own.startsWith(`${chapter}#`) && !slots.includes(own));
  const texts = lost.flatMap((own) => [work.read(own).code ?? [], work.read(own).replaced].flat());
  const summary = make("summary", {}, "Your edits of cells that the book has since changed");
  const list = make("details", {}, summary, ...texts.map(printedBox));
  if (texts.length) find(document, "article.bd-article > section").append(list);
}

for (const cell of everyCell) {
  if (cell.hasAttribute("data-run")) setUp(cell);
  else watch(outputOf(cell, "It stays as the book has it."));
}
showOrphans();

// One task to solve or question to answer: a place to type, its buttons and any verdict.
import { button, buttonRow, make } from "./dom.js";
import { keptEditor, undoButton } from "./draft.js";
import { makeEditor, textArea } from "./editor.js";
import { watch } from "./storage.js";
import { judge } from "./verdict.js";
import * as work from "./work.js";

/**
 * @typedef {object} Options
 * @property {string} slot
 * @property {string} label
 * @property {Record<string, HTMLElement>} panels The hint and the solution, by name.
 * @property {HTMLElement[]} [buttons]
 */

/** @param {[string, HTMLElement]} named */
function disclosure([name, panel]) {
  panel.hidden = true;
  const toggle = button(name, () => {
    panel.hidden = !panel.hidden;
    toggle.ariaExpanded = String(!panel.hidden);
  });
  toggle.ariaExpanded = "false";
  return toggle;
}

/**
 * @param {HTMLElement} root
 * @param {Options} options
 */
function layOut(root, { slot, panels, buttons = [] }) {
  const [holder, verdict] = [make("div"), make("div")];
  const reset = button("Reset", () => work.reset(slot));
  const row = buttonRow(...Object.entries(panels).map(disclosure), ...buttons, reset);
  root.append(holder, row, verdict, ...Object.values(panels));
  row.append(undoButton(slot, row, reset));
  return { holder, row, verdict };
}

/**
 * @param {HTMLElement} root Which is in the page already.
 * @param {Options} options
 * @param {import("./verdict.js").Task} task
 * @param {(verdict: import("./verdict.js").Verdict) => void} [onVerdict] When the reader asked.
 */
export function showTask(root, options, task, onVerdict) {
  const { slot, label } = options;
  const { holder, row, verdict } = layOut(root, options);
  const check = judge(slot, task, verdict);
  const onRun = () => check().then((said) => said && onVerdict?.(said));
  const checkButton = button("Check", onRun, "primary");
  const onLeave = () => checkButton.focus();
  row.prepend(checkButton);
  holder.className = "editor";
  keptEditor(slot, holder, (kept) => makeEditor(holder, { ...kept, label, onRun, onLeave }));
  return check;
}

/**
 * A question is answered in words, and nothing checks them.
 * @param {HTMLElement} root
 * @param {Options} options
 */
export function showQuestion(root, options) {
  const { slot, label } = options;
  const { holder, row } = layOut(root, options);
  const tally = row.appendChild(make("span", { className: "tasks-tally" }));
  const look = { className: "written", rows: 10 };
  keptEditor(slot, holder, (kept) => textArea(holder, { ...kept, label }, look));
  watch(() => {
    const words = work.textOf(slot).match(/[\p{L}\p{N}]\S*/gu);
    tally.textContent = words?.length === 1 ? "1 word" : `${words?.length ?? 0} words`;
  });
}

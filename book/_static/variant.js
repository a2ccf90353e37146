// A task with new numbers. What is typed here is not saved, and touches no saved answer.
import { loadFile, pageData } from "./assets.js";
import { findAll, fragment, make } from "./dom.js";
import { loadEditor } from "./editor.js";
import * as progress from "./progress.js";
import * as python from "./python.js";
import { statusBox } from "./status.js";
import { taskWidget } from "./task.js";
import { checkAnswer } from "./verdict.js";

/** @typedef {"title" | "statement" | "hint" | "solution" | "setup" | "blank" | "check"} Part */
/** @typedef {python.Result & Record<Part, string>} Variant */

const DRAWING = "Drawing new numbers…";

/** @param {HTMLElement} element */
async function typeset(element) {
  if (!element.querySelector(".math")) return;
  if (!window.MathJax?.typesetPromise) {
    window.MathJax = { options: { enableMenu: false }, startup: { typeset: false } };
    if (!(await loadFile(pageData("mathjax")))) return;
  }
  await window.MathJax.startup.promise;
  await window.MathJax.typesetPromise?.(findAll(element, ".math"));
}

/**
 * @param {HTMLElement} place
 * @param {string} id
 * @param {object} options
 * @param {(title: string) => HTMLElement} options.heading
 * @param {HTMLElement[]} options.buttons These stand beside Check.
 * @returns {Promise<boolean>} Whether it could fill `place`.
 */
export async function showVariant(place, id, { heading, buttons }) {
  const waiting = statusBox();
  const number = 1 + Math.floor(Math.random() * 999_999_999);
  place.querySelector(":scope > .status")?.remove();
  place.append(waiting.element);
  waiting.progress(DRAWING);
  const [result] = await Promise.all([
    python.call(
      "variant",
      { task_id: id, number },
      { doing: DRAWING, onProgress: waiting.progress },
    ),
    loadEditor(),
  ]);
  if (result.state !== "ran") {
    waiting.show(result.state, result.message);
    return false;
  }
  const task = /** @type {Variant} */ (result);

  /** @type {import("./task.js").Judge} */
  async function judge(answer, onProgress) {
    const request = { setup: task.setup, answer, check: task.check, earlier: {}, later: {} };
    const verdict = await checkAnswer(request, onProgress);
    if (verdict.mistake || verdict.state === "right") {
      progress.setMistake(id, verdict.mistake ?? null);
    }
    return verdict;
  }

  /** @param {Part} name */
  const panel = (name) => make("div", { className: `task-${name}` }, fragment(task[name]));
  const panels = { Hint: panel("hint"), Solution: panel("solution") };
  const label = `Your answer to new numbers for task ${id}`;
  const widget = taskWidget({ label, value: task.blank, panels, judge, buttons });
  const title = Object.assign(heading(task.title), { tabIndex: -1 });
  const statement = make("div", { className: "statement" }, fragment(task.statement));
  place.replaceChildren(title, statement, widget.element);
  widget.start();
  title.focus();
  await typeset(place);
  return true;
}

// A set of exercises, a project or some homework, and its notebook with the reader's answers in it.
import * as work from "./work.js";

/**
 * @typedef {object} Exercises
 * @property {string} name The notebook's file name.
 * @property {{ cells: { id: string, source: string }[] }} notebook With the version of its Python.
 * @property {string} setup
 * @property {Record<string, { cell: string, check: string, varies?: boolean }>} tasks
 * @property {Record<string, string>} questions Those answered in words, each with its cell.
 * @property {number} [variant] That of homework, whose answers are kept apart from the sets'.
 */

/** @type {(exercises: Exercises, id: string) => string} */
export const slotOf = ({ variant }, id) => (variant === undefined ? id : `${id}+${variant}`);

/**
 * What a task's check has said of its answer, as Jupyter would save it, for a grader to compare.
 * @param {string} slot
 * @param {number} count
 */
function savedCheck(slot, count) {
  const id = work.taskIn(slot);
  const passed = { output_type: "stream", name: "stdout", text: `${id} is right.\n` };
  const evalue = `${id} is not right yet.`;
  const failed = { output_type: "error", ename: "NotRight", evalue, traceback: [evalue] };
  const check = work.standing(slot);
  return check ? { execution_count: count, outputs: [check.right ? passed : failed] } : {};
}

/** @param {Exercises} exercises */
export function workedNotebook(exercises) {
  const tasks = Object.entries(exercises.tasks).map(([id, task]) => ({
    ...task,
    slot: slotOf(exercises, id),
  }));
  const sources = new Map(tasks.map(({ cell, slot }) => [cell, work.textOf(slot)]));
  for (const [id, cell] of Object.entries(exercises.questions)) {
    const head = exercises.notebook.cells.find((own) => own.id === cell)?.source.split("\n")[0];
    if (!work.isBlank(id)) sources.set(cell, `${head}\n\n${work.textOf(id)}`);
  }
  const checks = new Map(tasks.map(({ check, slot }, n) => [check, savedCheck(slot, n + 1)]));
  const cells = exercises.notebook.cells.map((cell) => ({
    ...cell,
    ...checks.get(cell.source),
    source: sources.get(cell.id) ?? cell.source,
  }));
  return { ...exercises.notebook, cells };
}

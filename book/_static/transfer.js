// Bring answers in from a file. Newer work is replaced only if the reader says so, and Undo keeps it.
import { button, buttonRow } from "./dom.js";
import * as progress from "./progress.js";

/** @typedef {(json: any) => Record<string, progress.Entry>} EntriesIn An entry for each task. */

/** Its message says what is wrong with a file, and follows the file's name. */
export class Refusal extends Error {}

/** @param {File} file */
async function jsonIn(file) {
  if (file.size > 50 * 2 ** 20) throw new Refusal("is larger than the limit of 50 MB");
  const bytes = await file.arrayBuffer();
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw new Refusal("is damaged, was not saved as UTF-8, or is another kind of file");
  }
}

/**
 * @param {File} file
 * @param {import("./status.js").StatusBox} status
 * @param {EntriesIn} entriesIn
 * @param {object} options
 * @param {(id: string) => boolean} [options.isSpare] Whether there is nothing to lose in a task.
 * @param {string} [options.advice] What to say once the answers are in.
 */
export async function bringIn(file, status, entriesIn, options = {}) {
  const { isSpare = (id) => !progress.read(id), advice = "" } = options;
  /** @type {Record<string, progress.Entry>} */
  let entries;
  try {
    entries = entriesIn(await jsonIn(file));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return status.show("trouble", `${file.name} ${error.message}. Nothing was changed.`);
  }
  const ids = Object.keys(entries);
  /** @param {string} id */
  const isSame = (id) => progress.same(entries[id].code, progress.read(id)?.code);
  /** @param {string} id */
  const isOlderHere = (id) => (progress.read(id)?.time ?? Infinity) < (entries[id].time ?? 0);
  const clashes = ids.filter((id) => !isSpare(id) && !isSame(id) && !isOlderHere(id));

  /** @param {string[]} skipped */
  function take(skipped) {
    const taken = ids.filter((id) => !skipped.includes(id));
    const fresh = taken.filter((id) => !(isSame(id) && progress.isDone(id)));
    const areSaved = fresh.map((id) => progress.replace(id, entries[id], !isSpare(id)));
    const kept = skipped.length ? `, and kept yours for ${skipped.join(", ")}` : "";
    const said = `Loaded ${taken.length} ${taken.length === 1 ? "answer" : "answers"}${kept}.`;
    if (areSaved.every(Boolean)) return status.show("ran", `${said} ${advice}`);
    status.show(
      "trouble",
      `${said} But this browser is not saving your answers, so keep the file.`,
    );
  }

  if (!clashes.length) return take([]);
  const choices = [
    button("Keep mine", () => take(clashes)),
    button("Use the file's", () => take([])),
    button("Cancel", status.clear),
  ];
  const question = `This browser has different answers, which may be newer, for ${clashes.join(", ")}. If you replace one, its Undo button brings it back.`;
  status.show("blank", question, buttonRow(...choices));
  choices[0].focus();
}

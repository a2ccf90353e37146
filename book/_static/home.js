// The landing page: how far the reader has come, and all their progress as one file.
import { button, buttonRow, find, link, make } from "./dom.js";
import { fileButton, saveFile } from "./files.js";
import * as progress from "./progress.js";
import { statusBox } from "./status.js";
import { watch } from "./storage.js";
import { bringIn, progressFile, Refusal } from "./transfer.js";
import { isBlank, isDone } from "./work.js";

const summary = make("p");
const status = statusBox();

function save() {
  const text = JSON.stringify(progressFile(), null, 1);
  saveFile("evaluating-classifiers-progress.json", text, "application/json");
}

/** @returns {never} */
function noNotebook() {
  throw new Refusal("is a notebook. Load it on its own page of exercises");
}

/**
 * A task that was left half done, or the one after the last that is done, or else the first gap, or else the first task.
 * @param {string[]} done
 */
function linkToNext(done) {
  const { ids, sets } = progress;
  const after = ids.slice(ids.indexOf(done[done.length - 1]) + 1);
  const open = ids.filter((id) => !done.includes(id));
  const gaps = open.filter((id) => ids.indexOf(id) > ids.indexOf(done[0]));
  const next = gaps.find((id) => !isBlank(id)) ?? after[0] ?? gaps[0] ?? open[0];
  if (!next) return "";
  const set = Object.keys(sets).find((name) => sets[name].includes(next));
  return link(`Go on with task ${next}.`, `exercises/${set}.html#task-${next}`);
}

const load = fileButton("Load progress", ".json", (file) => bringIn(file, status, noNotebook));
const buttons = buttonRow(button("Save progress", save), load);
find(document, ".reader-progress").append(summary, buttons, status.element);

watch(() => {
  const done = progress.ids.filter(isDone);
  summary.replaceChildren(
    make("progress", { max: progress.ids.length, value: done.length, ariaLabel: "Tasks done" }),
    make("b", {}, `${done.length} of ${progress.ids.length} tasks done. `),
    done.length ? linkToNext(done) : "",
  );
});

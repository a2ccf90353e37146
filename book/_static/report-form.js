// The form in which a reader says what the columns of their file are.
import { buttonRow, make } from "./dom.js";

/**
 * @typedef {object} Contents What Python found in a file.
 * @property {number} rows
 * @property {[string, string[]][]} columns Each name, with some of its values.
 * @property {Record<string, string>} guesses A column's name, by field.
 */

/** @type {Record<string, string>} */
const NO_CHOICE = { label: "Choose a column", score: "Find by name" };

/**
 * @param {string} name
 * @param {string} title
 * @param {string} help
 * @param {HTMLInputElement | HTMLSelectElement} control
 */
function field(name, title, help, control = make("select")) {
  control.name = name;
  return make("label", {}, make("b", {}, title), make("small", {}, help), control);
}

/** @param {HTMLElement} stopButton */
export function reportForm(stopButton) {
  const about = make("p");
  const label = make("select");
  const suggestions = make("datalist", { id: "classes" });
  const positive = make("input", { autocomplete: "off" });
  positive.setAttribute("list", suggestions.id);
  const threshold = make("input", { type: "number", step: "any", placeholder: "0.5" });
  const fields = [
    field("label", "Label", "The actual class", label),
    field("score", "Score", "Scores, or predicted classes"),
    field("second", "Second score", "Another model, to compare"),
    field("positive", "Positive", "The class to find, unless it is 1 or TRUE", positive),
    field("threshold", "Threshold", "Flag scores from here up", threshold),
    field("group", "Group", "Report on each value too"),
    field("cluster", "Cluster", "Joins rows, as a patient's id does"),
    field("weight", "Weight", "How many a row stands for"),
  ];
  const element = make(
    "form",
    { hidden: true },
    about,
    make("div", { className: "fields" }, ...fields),
    suggestions,
    buttonRow(make("button", { className: "primary" }, "Make the report"), stopButton),
  );
  /** @type {Map<string, string[]>} */
  let columns = new Map();

  function suggest() {
    const values = columns.get(label.value) ?? [];
    suggestions.replaceChildren(...values.map((value) => make("option", { value })));
  }

  /**
   * @param {string} fileName
   * @param {Contents} contents
   */
  function show(fileName, contents) {
    columns = new Map(contents.columns);
    element.reset();
    for (const select of element.querySelectorAll("select")) {
      const names = [...columns.keys()].map((name) => new Option(name, name));
      select.replaceChildren(new Option(NO_CHOICE[select.name] ?? "None", ""), ...names);
      select.value = contents.guesses[select.name] ?? "";
    }
    suggest();
    const size = ` has ${contents.rows.toLocaleString("en-US")} rows.`;
    about.replaceChildren(make("b", {}, fileName), size);
    element.hidden = false;
  }

  /** By field. One that is empty is null. */
  function choices() {
    const entries = [...new FormData(element)];
    return Object.fromEntries(entries.map(([name, value]) => [name, value || null]));
  }

  element.addEventListener("change", suggest);
  return { element, threshold, show, choices };
}

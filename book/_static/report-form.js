// The form in which a reader says what their file holds, and what they want to know.
import { button, buttonRow, make } from "./dom.js";
import { fileButton } from "./files.js";

/** @typedef {[string, string]} Setting An option of `prlib report`, and its value as typed. */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

export const TABLES = ".csv,.tsv,.txt,.xlsx,.xls,.ods,.json,.jsonl,.ndjson,.gz";

/**
 * @param {string} title
 * @param {string} help
 * @param {Control} control
 */
const field = (title, help, control) =>
  make("label", {}, make("b", {}, title), make("small", {}, help), control);

/** @param {string} name */
const column = (name, unchosen = "None") => make("select", { name }, new Option(unchosen, ""));

/** @param {string} name */
const text = (name, placeholder = "") => make("input", { name, placeholder, autocomplete: "off" });

/** @param {HTMLElement[]} children */
const grid = (...children) => make("div", { className: "fields" }, ...children);

/**
 * @param {string} title
 * @param {HTMLElement[]} fields
 */
const part = (title, ...fields) => make("fieldset", {}, make("legend", {}, title), grid(...fields));

const mainParts = () => [
  part(
    "What the file holds",
    field("Label", "The actual class", column("label", "Find by name")),
    field("Score", "Scores, or predicted classes", column("score", "Find by name")),
    field("Second score", "Another model, to compare", column("score")),
    field("Positive", "The class to find, unless it is 1 or TRUE", text("positive")),
    field("Group", "Report on each value too", column("group")),
    field("Prevalence", "The true share of positives, if not the file's", text("prevalence")),
    field("Cluster", "Joins rows, as a patient's id does", column("cluster")),
  ),
  part(
    "Where to cut the scores: a threshold, a recall or two costs",
    field("Threshold", "Flag scores from here up", text("threshold")),
    field("Recall", "The share to find, such as 80%", text("recall")),
    field("False alarm", "What one costs", text("fp_cost")),
    field("Miss", "What one costs", text("fn_cost")),
  ),
];

const moreFields = () => [
  field("Prediction", "The model's own decisions", column("prediction", "Find by name")),
  field("Confidence", "In the predicted class", column("confidence")),
  field("Right", "A right answer's mark, if scores are marks", text("right")),
  field("Versus", "A second model's rows, such as model=big", text("versus")),
  field("Second group", "Report on each value too", column("group")),
  field("Id within", "An id is a different example in each of these", column("cluster")),
  field("Weight", "How many a row stands for", column("weight")),
  field("Count", "How many examples a row is", column("count")),
  field("Only rows", "Such as split=test", text("where")),
  field("Choose on", "Rows that set the threshold, such as split=validation", text("tune")),
  field("Title", "Of the report", text("title")),
];

export function reportForm() {
  /** What no field can hold, by the button that takes it back.
   * @type {Map<HTMLElement, { settings?: Setting[], upload?: [string, File] }>} */
  const kept = new Map();
  const about = make("b");
  const keptRow = make("div", { className: "buttons kept" });
  const more = make(
    "details",
    {},
    make("summary", {}, "More choices"),
    grid(...moreFields()),
    buttonRow(
      adder("second", "a second model's file"),
      adder("truth", "a file of actual classes"),
      adder("tune", "a file to choose on"),
    ),
  );
  const submit = buttonRow(make("button", { className: "primary" }, "Make the report"));
  const parts = [make("p", {}, about), ...mainParts(), more, keptRow, submit];
  const element = make("form", { hidden: true }, ...parts);
  const controls = /** @type {Control[]} */ ([...element.querySelectorAll("[name]")]);

  /**
   * @param {string} words
   * @param {{ settings?: Setting[], upload?: [string, File] }} what
   */
  function keep(words, what) {
    const chip = button(`${words} ✕`, () => {
      drop(chip);
      element.dispatchEvent(new Event("input"));
    });
    chip.title = "Take this back";
    kept.set(chip, what);
    keptRow.append(chip);
  }

  /** @param {HTMLElement} chip */
  function drop(chip) {
    kept.delete(chip);
    chip.remove();
  }

  /**
   * @param {string} role
   * @param {string} what
   */
  function adder(role, what) {
    return fileButton(`Add ${what}`, TABLES, (file) => {
      for (const [chip, { upload }] of kept) if (upload?.[0] === role) drop(chip);
      keep(`${file.name}, ${what}`, { upload: [role, file] });
      element.requestSubmit();
    });
  }

  /**
   * Put an answer in its field, if it has one.
   * @param {string} words
   * @param {Setting[]} settings
   */
  function answer(words, settings) {
    const [[option, value], ...others] = settings;
    const own = controls.filter(({ name }) => name === option);
    const takesOne = own.length === 1 && option !== "where";
    const control = takesOne ? own[0] : own.find((one) => !one.value);
    if (!control || others.length) return keep(words, { settings });
    control.value = value;
    more.open ||= more.contains(control);
  }

  /** @param {string} threshold */
  function cutAt(threshold) {
    for (const control of controls) {
      if (["recall", "fp_cost", "fn_cost", "tune"].includes(control.name)) control.value = "";
    }
    for (const [chip, { upload }] of kept) if (upload?.[0] === "tune") drop(chip);
    answer("", [["threshold", threshold]]);
  }

  /** @param {string[]} names */
  function offer(names) {
    for (const select of element.querySelectorAll("select")) {
      const { value } = select;
      select.replaceChildren(select.options[0], ...names.map((name) => new Option(name, name)));
      select.value = names.includes(value) ? value : "";
    }
    element.hidden = false;
  }

  /** @param {string} fileName */
  function reset(fileName) {
    element.reset();
    for (const chip of kept.keys()) drop(chip);
    about.textContent = fileName;
  }

  function settings() {
    const typed = controls.filter(({ value }) => value.trim());
    const answered = [...kept.values()].flatMap((own) => own.settings ?? []);
    return [...answered, ...typed.map(({ name, value }) => [name, value.trim()])];
  }

  const uploads = () => [...kept.values()].flatMap(({ upload }) => (upload ? [upload] : []));
  return { element, reset, offer, answer, cutAt, settings, uploads };
}

import { explorer, mapValues, metricsOf, number, whole } from "./core.js";

/** @import { Figure, Slots } from "./core.js" */
/** @typedef {[name: string, formula: string, whyUndefined: string]} Metric */

/** @param {Figure<{ chosen: string, metrics: Record<string, Metric> }>} figure */
function start({ root, control, update, model }) {
  let chosen = model.chosen;
  for (const button of root.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      chosen = button.value;
      update();
    });
  }
  return () => {
    const outcomes = ["tp", "fp", "fn", "tn"];
    const [tp, fp, fn, tn] = outcomes.map((name) => control(name).valueAsNumber);
    /** @type {Slots} */
    const values = mapValues(metricsOf({ tp, fp, fn, tn }), number);
    const [name, formula, why] = model.metrics[chosen];
    const worked = formula.replace(/[TF][PN]/g, (cell) =>
      whole(control(cell.toLowerCase()).valueAsNumber),
    );
    for (const cell of outcomes) {
      values[`${cell}_role`] = formula.includes(cell.toUpperCase()) ? "used" : "not used";
    }
    for (const metric in model.metrics) values[`${metric}_pressed`] = metric === chosen;
    return {
      ...values,
      formula: `${name} = ${formula}`,
      worked: `= ${worked} = ${values[chosen]}${values[chosen] === "undefined" ? ` (${why})` : ""}`,
      layout: `${control("transposed").checked ? "predicted" : "actual"} ${control("reversed").checked ? "negative" : "positive"}`,
    };
  };
}

explorer("counts", start);

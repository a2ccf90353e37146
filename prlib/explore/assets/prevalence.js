import { bar, countSlots, explorer, mapValues, number, ratio } from "./core.js";

/** @import { Figure, Slots } from "./core.js" */

/** @param {Figure<Record<string, string>>} figure */
function start({ control, model: shapes }) {
  return () => {
    /** @param {string} name */
    const percent = (name) => Math.round(100 * control(name).valueAsNumber);
    const rates = {
      prevalence: percent("prevalence"),
      sensitivity: percent("sensitivity"),
      specificity: percent("specificity"),
    };
    const { prevalence: ill, sensitivity: found, specificity: cleared } = rates;
    const well = 100 - ill;
    const precision = ratio(ill * found, ill * found + well * (100 - cleared));
    const [tp, tn] = [ill * found, well * cleared].map((count) => Math.round(count / 10));
    const counts = { tp, fn: 10 * ill - tp, fp: 10 * well - tn, tn };
    /** @type {Slots} */
    const values = {
      ...countSlots(counts),
      ...mapValues(rates, (rate) => (rate / 100).toFixed(2)),
      precision: number(precision),
      precision_bar: bar(precision),
    };
    let person = 0;
    /** @param {string} name */
    const mark = (name) => `M${Math.floor(person / 20)} ${person++ % 20}${shapes[name]}`;
    for (const [name, length] of Object.entries(counts)) {
      values[`${name}_marks`] = Array.from({ length }, () => mark(name)).join("");
    }
    return values;
  };
}

explorer("prevalence", start);

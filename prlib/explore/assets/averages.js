import { bar, explorer, metricsOf, number, ratio, sum } from "./core.js";

/** @import { Figure, Slots } from "./core.js" */

/** @param {Figure<{ size: number }>} figure */
function start({ control, model }) {
  return () => {
    const classes = [...Array(model.size).keys()];
    const table = classes.map((i) => classes.map((j) => control(`cell${i}_${j}`).valueAsNumber));
    const support = table.map(sum);
    const perClass = classes.map((i) => {
      const tp = table[i][i];
      return metricsOf({
        tp,
        fp: sum(table.map((row) => row[i])) - tp,
        fn: support[i] - tp,
        tn: 0,
      });
    });
    const right = sum(classes.map((i) => table[i][i]));
    const pooled = metricsOf({
      tp: right,
      fp: sum(support) - right,
      fn: sum(support) - right,
      tn: 0,
    });

    /** @type {Slots} */
    const values = { note: "" };
    for (const metric of ["precision", "recall", "f1"]) {
      const each = perClass.map((metrics) => metrics[metric]);
      const kept = classes.filter((i) => !Number.isNaN(each[i]));
      const macro = ratio(sum(kept.map((i) => each[i])), kept.length);
      const weight = sum(kept.map((i) => support[i]));
      const results = {
        ...Object.fromEntries(each.map((value, i) => [`class${i}`, value])),
        macro,
        weighted: weight ? sum(kept.map((i) => support[i] * each[i])) / weight : macro,
        micro: pooled[metric],
      };
      for (const [row, value] of Object.entries(results)) {
        values[`${row}_${metric}`] = number(value);
        values[`${row}_${metric}_bar`] = bar(value);
      }
      if (kept.length < model.size) {
        values.note = "An undefined class is left out of the macro and weighted averages.";
      }
    }
    return values;
  };
}

explorer("averages", start);

import { bar, explorer, metricsOf, number, ratio, sum } from "./core.js";

/** @import { Figure, Slots } from "./core.js" */

/** @param {Figure<{ size: number }>} figure */
function start({ control, model }) {
  return () => {
    const classes = [...Array(model.size).keys()];
    const table = classes.map((i) => classes.map((j) => control(`cell${i}_${j}`).valueAsNumber));
    const support = table.map(sum);
    const actual = classes.filter((i) => support[i] > 0);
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
      const macro = ratio(sum(actual.map((i) => each[i])), actual.length);
      const results = {
        ...Object.fromEntries(each.map((value, i) => [`class${i}`, value])),
        macro,
        weighted: ratio(sum(actual.map((i) => support[i] * each[i])), sum(support)),
        micro: pooled[metric],
      };
      for (const [row, value] of Object.entries(results)) {
        values[`${row}_${metric}`] = number(value);
        values[`${row}_${metric}_bar`] = bar(value);
      }
      if (Number.isNaN(macro)) values.note = "An average over an undefined value is undefined too.";
    }
    return values;
  };
}

explorer("averages", start);

explorer("counts", ({ root, control, update, model }) => {
  let chosen = model.chosen;
  for (const button of root.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      chosen = button.value;
      update();
    });
  }
  return () => {
    const outcomes = ["tp", "fp", "fn", "tn"];
    const counts = Object.fromEntries(outcomes.map((name) => [name, control(name).valueAsNumber]));
    const values = mapValues(metricsOf(counts), number);
    const [name, formula, why] = model.metrics[chosen];
    const worked = formula.replace(/[TF][PN]/g, (cell) => whole(counts[cell.toLowerCase()]));
    for (const cell of outcomes) values[`${cell}_role`] = formula.includes(cell.toUpperCase()) ? "used" : "not used";
    for (const metric in model.metrics) values[`${metric}_pressed`] = metric === chosen;
    return {
      ...values,
      formula: `${name} = ${formula}`,
      worked: `= ${worked} = ${values[chosen]}${values[chosen] === "undefined" ? ` (${why})` : ""}`,
      layout: `${control("transposed").checked ? "predicted" : "actual"} ${control("reversed").checked ? "negative" : "positive"}`,
    };
  };
});

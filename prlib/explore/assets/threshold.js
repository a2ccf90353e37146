explorer("threshold", ({ root, control, update, model }) => {
  const chart = root.querySelector(".drag");
  const drag = (event) => {
    const box = chart.getBoundingClientRect();
    const gaps = model.across.map((x) => Math.abs(x - (event.clientX - box.left) / box.width));
    control("index").value = gaps.indexOf(Math.min(...gaps));
    update();
  };
  chart.addEventListener("pointerdown", (event) => {
    chart.setPointerCapture(event.pointerId);
    drag(event);
  });
  chart.addEventListener("pointermove", (event) => chart.hasPointerCapture(event.pointerId) && drag(event));

  return () => {
    const index = control("index").valueAsNumber;
    const counts = entry(model, index);
    const metrics = metricsOf(counts);
    return {
      ...countSlots(counts),
      ...mapValues(metrics, number),
      threshold: model.names[index],
      x: at(model.across[index]),
      handle: dot(model.across[index], 0.5),
      roc_dot: dot(metrics.fpr, metrics.recall),
      pr_dot: dot(metrics.recall, metrics.precision),
    };
  };
});

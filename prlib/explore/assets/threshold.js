import { at, countSlots, dot, entry, explorer, mapValues, metricsOf, number } from "./core.js";

/** @import { Figure, Table } from "./core.js" */

/** @param {Figure<Table & { across: number[], names: string[] }>} figure */
function start({ root, control, update, model }) {
  const chart = /** @type {HTMLElement} */ (root.querySelector(".drag"));
  /** @param {PointerEvent} event */
  const drag = (event) => {
    const box = chart.getBoundingClientRect();
    const gaps = model.across.map((x) => Math.abs(x - (event.clientX - box.left) / box.width));
    control("index").valueAsNumber = gaps.indexOf(Math.min(...gaps));
    update();
  };
  // A finger may be about to scroll the page, so it counts only once it taps or moves sideways.
  /** @type {PointerEvent} */
  let from;
  let dragging = false;
  chart.addEventListener("pointerdown", (event) => {
    chart.setPointerCapture(event.pointerId);
    [from, dragging] = [event, event.pointerType !== "touch"];
    if (dragging) drag(event);
  });
  chart.addEventListener("pointermove", (event) => {
    if (!chart.hasPointerCapture(event.pointerId)) return;
    dragging ||=
      Math.abs(event.clientX - from.clientX) > 6 + Math.abs(event.clientY - from.clientY);
    if (dragging) drag(event);
  });
  chart.addEventListener(
    "pointerup",
    (event) => from && Math.abs(event.clientY - from.clientY) < 6 && drag(event),
  );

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
}

explorer("threshold", start);

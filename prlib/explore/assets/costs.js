import { at, countSlots, dot, entry, explorer, line } from "./core.js";

/** @import { Figure, Table } from "./core.js" */
/** @typedef {Table & { across: number[], names: string[] }} Points */

/** @param {Figure<{ grid: Points, corners: Points, stops: number[] }>} figure */
function start({ control, model: { grid, corners, stops } }) {
  for (const error of ["fp", "fn"]) {
    const [price, slider] = [control(`${error}_cost`), control(`${error}_stop`)];
    slider.addEventListener("input", () => {
      price.valueAsNumber = stops[slider.valueAsNumber];
    });
    price.addEventListener("input", () => {
      slider.valueAsNumber = stops.findLastIndex((stop) => stop <= price.valueAsNumber);
    });
  }
  return () => {
    const [fpCost, fnCost] = ["fp_cost", "fn_cost"].map((name) => control(name).valueAsNumber);
    /** @param {number} value */
    const amount = (value) =>
      value
        .toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 2 })
        .replace(/\.00$/, "");
    const totals = corners.fp.map((fp, i) => fpCost * fp + fnCost * corners.fn[i]);
    const least = Math.min(...totals);
    const best = totals.findIndex((total) => total <= least * (1 + 1e-14)); // the highest threshold
    const alarms = grid.fp.map((fp) => fpCost * fp);
    const misses = grid.fn.map((fn) => fnCost * fn);
    const top = 1.25 * Math.min(alarms[0], misses[misses.length - 1]) || 1;
    /** @param {number[]} values */
    const curve = (values) =>
      line(
        grid.across,
        values.map((value) => value / top),
      );
    return {
      ...countSlots(entry(corners, best)),
      fp_text: fpCost,
      fn_text: fnCost,
      threshold: corners.names[best],
      cost: amount(least),
      alarms: curve(alarms),
      misses: curve(misses),
      total: curve(alarms.map((cost, i) => cost + misses[i])),
      x: at(corners.across[best]),
      best: dot(corners.across[best], least / top),
    };
  };
}

explorer("costs", start);

import { dot, explorer, line, number, sum, whole } from "./core.js";

/** @import { Figure } from "./core.js" */

/** @param {Figure<{ found: number[] }>} figure */
function start({ root, control, update, model }) {
  const z = 1.959963984540054;
  /** @type {(k: number, n: number) => number[]} */
  const wilson = (k, n) => {
    const centre = (k + (z * z) / 2) / (n + z * z);
    const half = (z * Math.sqrt((k * (n - k)) / n + (z * z) / 4)) / (n + z * z);
    return [k > 0 ? centre - half : 0, k < n ? centre + half : 1];
  };
  /** @param {(input: HTMLInputElement) => string} read */
  const settingOf = (read) =>
    `${Number(read(control("positives")))} ${Number(read(control("recall")))}`;
  let setting = settingOf((input) => input.defaultValue);
  /** @type {number[] | null} */
  let first = model.found;
  let [coveredSoFar, drawnSoFar] = [0, 0];
  root.querySelector("button")?.addEventListener("click", update);

  return () => {
    const [size, truth] = ["positives", "recall"].map((name) => control(name).valueAsNumber);
    const now = settingOf((input) => input.value);
    if (now !== setting) [setting, first, coveredSoFar, drawnSoFar] = [now, null, 0, 0];
    const draw = () => sum(Array.from({ length: size }, () => Number(Math.random() < truth)));
    const found = first ?? model.found.map(draw);
    first = null;

    const values = { covering: "", missing: "", estimates: "" };
    let [covered, width] = [0, 0];
    found.forEach((hits, row) => {
      const [low, high] = wilson(hits, size);
      const y = 1 - (row + 0.5) / found.length;
      const covers = low <= truth && truth <= high;
      values[covers ? "covering" : "missing"] += line([low, high], [y, y]);
      values.estimates += dot(hits / size, y);
      covered += Number(covers);
      width += (high - low) / found.length;
    });
    coveredSoFar += covered;
    drawnSoFar += found.length;
    return {
      ...values,
      positives: size,
      recall: truth.toFixed(2),
      truth: line([truth, truth], [0, 1]),
      covered: `${covered} of ${found.length}`,
      tally: `${whole(coveredSoFar)} of ${whole(drawnSoFar)}`,
      width: number(width),
      found: found.join(" "),
    };
  };
}

explorer("sample_size", start);

import { explorer, mapValues } from "./core.js";

/** @param {import("./core.js").Figure<Record<string, string[]>>} figure */
function start({ control, model }) {
  return () => mapValues(model, (states) => states[control("index").valueAsNumber]);
}

explorer("slider", start);

/**
 * What the live figures share. `_page.py` puts this and a figure's module into one plain script, so
 * that a notebook's output needs no other file. It drops imports, `export` and comments like this.
 */

/** @typedef {{ tp: number, fp: number, fn: number, tn: number }} Counts */
/** @typedef {Record<keyof Counts, number[]>} Table The counts at each threshold. */
/** @typedef {Record<string, string | number | boolean>} Slots */
/**
 * @template Model
 * @typedef {object} Figure
 * @property {HTMLElement} root
 * @property {(name: string) => HTMLInputElement} control
 * @property {() => void} update
 * @property {Model} model
 */

/** @type {(part: number, whole: number) => number} */
export const ratio = (part, whole) => (whole ? part / whole : NaN);
/** @type {(values: number[]) => number} */
export const sum = (values) => values.reduce((a, b) => a + b, 0);
/** @type {(share: number) => string} */
export const at = (share) => (100 * share).toFixed(2);
/** @type {(x: number, y: number) => string} */
export const dot = (x, y) => line([x, x], [y, y]);
/** @type {(share: number) => string} */
export const bar = (share) => `width:${at(Math.max(share || 0, 0))}%`;
/** @type {(table: Table, i: number) => Counts} */
export const entry = ({ tp, fp, fn, tn }, i) => ({ tp: tp[i], fp: fp[i], fn: fn[i], tn: tn[i] });

/** @param {number} count */
export function whole(count) {
  const digits = count < 1000 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 0 };
  return count.toLocaleString("en-US", digits);
}

/**
 * Three decimals, as Python prints them: an exact half, such as 0.0625, goes to the even digit.
 * @param {number} value
 */
export function number(value) {
  if (Number.isNaN(value)) return "undefined";
  return (Math.abs(value * 16) % 2 === 1 ? Math.round(value * 500) / 500 : value).toFixed(3);
}

/**
 * @param {number[]} xs
 * @param {number[]} ys
 */
export function line(xs, ys) {
  const points = xs.flatMap((x, i) => (Number.isNaN(x + ys[i]) ? [] : `${at(x)} ${at(1 - ys[i])}`));
  return points.length ? `M${points.join("L")}` : "";
}

/**
 * @param {Counts} counts
 * @returns {Record<string, number>}
 */
export function metricsOf({ tp, fp, fn, tn }) {
  const recall = ratio(tp, tp + fn);
  const specificity = ratio(tn, tn + fp);
  return {
    accuracy: ratio(tp + tn, tp + fp + fn + tn),
    precision: ratio(tp, tp + fp),
    recall,
    specificity,
    f1: ratio(2 * tp, 2 * tp + fp + fn),
    fpr: ratio(fp, fp + tn),
    npv: ratio(tn, tn + fn),
    balanced_accuracy: (recall + specificity) / 2,
    mcc: ratio(tp * tn - fp * fn, Math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))),
  };
}

/**
 * @template From, To
 * @param {Record<string, From>} object
 * @param {(value: From) => To} f
 */
export function mapValues(object, f) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, f(value)]));
}

/** @param {Counts} counts */
export const countSlots = (counts) => mapValues(counts, whole);

/**
 * @template Model
 * @param {HTMLElement} root
 * @param {(figure: Figure<Model>) => () => Slots} start
 */
function bringToLife(root, start) {
  const inputs = [...root.querySelectorAll("input")];
  /** @param {string} name */
  const control = (name) => inputs.filter((input) => input.name === name)[0];
  const slots = [...root.querySelectorAll("*")].flatMap((element) =>
    [...element.attributes]
      .filter(({ name }) => name.startsWith("data-bind"))
      .map(({ name, value }) => ({
        element,
        attribute: name.slice("data-bind-".length),
        key: value,
      })),
  );
  const stateNow = () => inputs.map((input) => input.value + input.checked).join();
  let drawn = "";
  const update = () => {
    drawn = stateNow();
    for (const box of inputs.filter(({ type }) => type === "number")) {
      box.ariaInvalid = String(!box.validity.valid);
      box.classList.toggle("long", box.value.length > 3);
      box.style.setProperty("--digits", String(box.value.length + 1));
    }
    const invalid = root.querySelector("input[type=number]:invalid");
    root.classList.toggle("invalid", Boolean(invalid));
    if (invalid) return;
    const values = valuesNow();
    for (const { element, attribute, key } of slots) {
      if (!(key in values)) continue;
      if (attribute) element.setAttribute(attribute, String(values[key]));
      else element.textContent = String(values[key]);
    }
  };
  const valuesNow = start({ root, control, update, model: JSON.parse(root.dataset.model ?? "") });
  // Coming Back, a browser would put typed values into the inputs and tell nobody.
  for (const input of inputs) input.autocomplete = "off";
  window.addEventListener("pageshow", () => setTimeout(() => stateNow() === drawn || update()));
  // Otherwise JupyterLab takes the arrow keys to move between cells.
  for (const element of root.querySelectorAll("input, button")) {
    element.setAttribute("data-lm-suppress-shortcuts", "true");
  }
  root.addEventListener("input", update);
  root.querySelector("fieldset")?.removeAttribute("disabled");
  update();
}

/**
 * Bring to life each figure of this kind that is not yet live.
 * @template Model
 * @param {string} kind
 * @param {(figure: Figure<Model>) => () => Slots} start Returns a function that gives the slots'
 *   values. That is called after every input, unless a count has been typed wrongly.
 */
export function explorer(kind, start) {
  /** @type {NodeListOf<HTMLElement & { live?: boolean }>} */
  const roots = document.querySelectorAll(`[data-explorer="${kind}"]`);
  for (const root of roots) {
    if (root.live) continue;
    root.live = true;
    bringToLife(root, start);
  }
}

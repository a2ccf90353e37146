// Where a result is announced.
import { make } from "./dom.js";

/** @typedef {"busy" | "right" | "wrong" | "blank" | "ran" | "trouble"} State */
/** @typedef {(message: string, share?: number) => void} OnProgress */
/** @typedef {ReturnType<typeof statusBox>} StatusBox */

export function statusBox() {
  const element = make("div", { className: "status", role: "status" });
  const bar = make("progress", { ariaLabel: "Progress" });

  /**
   * @param {State} state
   * @param {string} [message]
   * @param {Node[]} extras
   */
  function show(state, message, ...extras) {
    element.dataset.state = state;
    element.replaceChildren(message ? make("p", {}, message) : "", ...extras);
  }

  /** @type {OnProgress} */
  function progress(message, share) {
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
    // Said once, and not again for each step of the bar.
    if (!bar.isConnected || element.firstChild?.textContent !== message) show("busy", message, bar);
  }

  function clear() {
    element.replaceChildren();
    delete element.dataset.state;
  }

  return { element, show, progress, clear, state: () => element.dataset.state };
}

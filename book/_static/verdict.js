// Ask Python whether an answer is right.
import * as python from "./python.js";

/** @typedef {Record<string, string>} Answers By task. */
/**
 * @typedef {object} Diagnosis
 * @property {string} [mistake] The known mistake that was made.
 * @property {string} [section] The title of the section that explains it.
 * @property {string} [link] That section's address.
 * @property {Answers} [uses] The other answers that the verdict rests on.
 */
/** @typedef {python.Result & Diagnosis} Verdict */

export const CHECKING = "Checking…";

// A bootstrap can be slow on a phone, so only code that may never end gets the short limit.
const SHORT_LIMIT = {
  seconds: 10,
  whenStopped:
    "It probably has an endless loop: make sure that each while loop changes what its condition tests.",
};
const LONG_LIMIT = {
  seconds: 60,
  whenStopped:
    "If it has no endless loop, this device may be busy. Try again, or use the notebook.",
};

/**
 * @param {{ setup: string, answer: string, check: string, earlier: Answers, later: Answers }} request
 * @param {import("./status.js").OnProgress} [onProgress]
 * @returns {Promise<Verdict>}
 */
export function checkAnswer(request, onProgress) {
  const limit = /\bwhile\b/.test(request.answer) ? SHORT_LIMIT : LONG_LIMIT;
  return python.call("answer", request, { ...limit, doing: CHECKING, onProgress });
}

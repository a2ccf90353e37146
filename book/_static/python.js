// Python in a worker: started on first use, and ended if a job runs for too long or is stopped.
// Jobs take turns, but one that is slow keeps its worker, and the next gets another.
import { pageData } from "./assets.js";

/** @import { OnProgress, State } from "./status.js" */
/** @typedef {{ state: State, message?: string, printed?: string, html?: string }} Result */
/**
 * @typedef {object} Options
 * @property {[string, File][]} [files] Each with the name of its argument.
 * @property {boolean} [isLimited] Whether the job is ended after `SECONDS`.
 * @property {AbortSignal} [signal]
 * @property {string} [doing]
 * @property {OnProgress} [onProgress]
 */

const SECONDS = 60; // a bootstrap can be slow on a phone
const TURN_SECONDS = 2;
const MAX_WORKERS = 3;
const LOADING = "Loading Python, up to 20 MB. The first time, this can take half a minute…";
/** @type {Result} */
const STOPPED = { state: "trouble", message: "Stopped." };
/** @type {Result} */
const TOO_LONG = {
  state: "wrong",
  message: `Your code was stopped after ${SECONDS} seconds. Look for an endless loop. If there is none, this device may be busy: try again, or use the notebook.`,
};
/** @type {Worker | null} */
let idle = null;
/** @type {Set<{ isSlow: boolean }>} */
const running = new Set();
/** @type {Set<() => void>} */
const waiting = new Set();

function next() {
  const [start] = waiting;
  if (start && running.size < MAX_WORKERS && [...running].every(({ isSlow }) => isSlow)) {
    waiting.delete(start);
    start();
  }
}

/**
 * @param {{ job: string, request: object }} order
 * @param {Options} options
 * @param {(result: Result) => void} resolve
 */
function attempt(order, { files = [], isLimited, signal, doing, onProgress }, resolve) {
  const worker = idle ?? new Worker(import.meta.resolve("./python-worker.js"), { type: "module" });
  const turn = { isSlow: false };
  /** @type {number[]} */
  const timers = [];
  idle = null;
  running.add(turn);

  /** @param {Result} result */
  function finish(result, isSound = false) {
    timers.forEach(clearTimeout);
    signal?.removeEventListener("abort", stop);
    worker.onmessage = worker.onerror = null;
    if (isSound && !idle) idle = worker;
    else worker.terminate();
    running.delete(turn);
    resolve(result);
    next();
  }

  function startClocks() {
    const giveWay = () => {
      turn.isSlow = true;
      next();
    };
    timers.push(setTimeout(giveWay, TURN_SECONDS * 1000));
    if (isLimited) timers.push(setTimeout(() => finish(TOO_LONG), SECONDS * 1000));
    onProgress?.(doing ?? "Running…");
  }

  const stop = () => finish(STOPPED);
  /** @param {string} why */
  const fail = (why) => {
    const message = `Python could not start or has crashed (${why}). Nothing is lost. Try again.`;
    finish({ state: "trouble", message });
  };
  signal?.addEventListener("abort", stop);
  worker.onerror = (event) => fail(event.message ?? "a file did not load");
  /** @param {MessageEvent<import("./python-worker.js").News>} message */
  worker.onmessage = ({ data }) => {
    if (data.type === "loading") onProgress?.(LOADING, data.share);
    if (data.type === "running") startClocks();
    if (data.type === "failed") fail(data.text);
    if (data.type === "result") finish(data.result, true);
  };
  worker.postMessage({ ...order, files, settings: pageData("python") });
}

/**
 * @param {string} job A module of booksite/in_browser.
 * @param {object} request The arguments of its `run`.
 * @param {Options} options
 * @returns {Promise<Result>} What `run` returned, or why it did not.
 */
export function call(job, request, options = {}) {
  return new Promise((resolve) => {
    const start = () => attempt({ job, request }, options, resolve);
    options.signal?.addEventListener("abort", () => waiting.delete(start) && resolve(STOPPED));
    waiting.add(start);
    next();
  });
}

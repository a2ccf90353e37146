// Python in a worker: started on first use, and ended if a job runs for too long or is stopped.
import { pageData } from "./assets.js";

/** @import { OnProgress, State } from "./status.js" */
/** @typedef {{ state: State, message?: string, printed?: string, html?: string }} Result */
/**
 * @typedef {object} Options
 * @property {[string, File][]} [files] Each with the name of its argument.
 * @property {number} [seconds] How long the job may run.
 * @property {string} [whenStopped] The advice to give if it runs for longer.
 * @property {AbortSignal} [signal]
 * @property {string} [doing]
 * @property {OnProgress} [onProgress]
 */

const LOADING = "Loading Python, up to 20 MB. This takes a few seconds the first time…";
/** @type {Result} */
const STOPPED = { state: "blank", message: "Stopped." };
/** @type {Worker | null} */
let worker = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {string} job
 * @param {object} request
 * @param {Options} options
 * @returns {Result | Promise<Result>}
 */
function attempt(job, request, options) {
  const { files = [], seconds, whenStopped, signal, doing = "Running…", onProgress } = options;
  if (signal?.aborted) return STOPPED;
  worker ??= new Worker(import.meta.resolve("./python-worker.js"), { type: "module" });
  const own = worker;
  return new Promise((resolve) => {
    /** @type {number | undefined} */
    let timer;
    /** @param {Result} result */
    const finish = (result) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
      resolve(result);
    };
    /** @param {Result} result */
    const abandon = (result) => {
      own.onmessage = own.onerror = null;
      own.terminate();
      worker = null;
      finish(result);
    };
    const stop = () => abandon(STOPPED);
    /** @param {string} why */
    const fail = (why) => {
      const message = `Python could not start or has crashed (${why}). Nothing is lost. Try again.`;
      abandon({ state: "trouble", message });
    };
    const tooLong = () => {
      const message = `Your code was stopped after ${seconds} seconds. ${whenStopped}`;
      abandon({ state: "wrong", message });
    };
    signal?.addEventListener("abort", stop);
    own.onerror = (event) => fail(event.message ?? "a file did not load");
    /** @param {MessageEvent<import("./python-worker.js").News>} message */
    own.onmessage = ({ data }) => {
      if (data.type === "loading") onProgress?.(LOADING, data.share);
      if (data.type === "running") onProgress?.(doing);
      if (data.type === "running" && seconds) timer = setTimeout(tooLong, seconds * 1000);
      if (data.type === "failed") fail(data.text);
      if (data.type === "result") finish(data.result);
    };
    own.postMessage({ job, request, files, settings: pageData("python") });
  });
}

/**
 * @param {string} job A module of booksite/in_browser.
 * @param {object} request The arguments of its `run`.
 * @param {Options} options
 * @returns {Promise<Result>} What `run` returned, or why it did not.
 */
export function call(job, request, options = {}) {
  const result = queue.then(() => attempt(job, request, options));
  queue = result;
  return result;
}

export const isLoaded = () => worker !== null;

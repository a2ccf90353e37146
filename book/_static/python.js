// Python in a worker: started on first use, and ended if an answer runs for too long.
const python = (() => {
  const SECONDS = 10;
  const workerUrl = new URL("python-worker.js", document.currentScript.src);
  let worker = null;
  let queue = Promise.resolve();

  function attempt(task, onProgress) {
    if (location.protocol === "file:") {
      const message =
        "A browser will not run Python in a page that was opened as a file. In the book's folder, run " +
        "“make serve” (or “python -m http.server -d _build/html”), and open http://localhost:8000.";
      return { state: "trouble", message };
    }
    return new Promise((resolve) => {
      let timer;
      const abandon = (state, message) => {
        clearTimeout(timer);
        worker.terminate();
        worker = null;
        resolve({ state, message });
      };
      const failed = (why) =>
        abandon("trouble", `Python could not start or has crashed (${why}). Your answer is kept. Press Check to try again.`);
      worker ??= new Worker(workerUrl, { type: "module" });
      worker.onerror = (event) => failed(event.message ?? "a file did not load");
      worker.onmessage = ({ data }) => {
        if (data.type === "loading") onProgress(data.text, data.share);
        if (data.type === "failed") failed(data.text);
        if (data.type === "running") {
          onProgress("Checking…");
          const message =
            `Your code was stopped after ${SECONDS} seconds. It probably has an endless loop: ` +
            "make sure that each while loop changes what its condition tests.";
          timer = setTimeout(() => abandon("wrong", message), SECONDS * 1000);
        }
        if (data.type === "result") {
          clearTimeout(timer);
          resolve(data.result);
        }
      };
      worker.postMessage({ task, settings: EXERCISES.python });
    });
  }

  return { run: (task, onProgress) => (queue = queue.then(() => attempt(task, onProgress))) };
})();

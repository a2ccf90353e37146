// Loads Pyodide, numpy and prlib once, and then runs one task for each message.
const here = (path) => new URL(path, import.meta.url).href;
const say = (text, share) => postMessage({ type: "loading", text, share });

// Pyodide reports no progress of its own, so count the bytes that pass through fetch.
function countDownloads(total) {
  const plainFetch = self.fetch.bind(self);
  let [loaded, shown] = [0, 0];
  const count = (chunk) => {
    loaded += chunk.length;
    if (loaded - shown < 250_000) return;
    shown = loaded;
    say(`Loading Python: ${(loaded / 1e6).toFixed(0)} MB so far…`, total ? Math.min(loaded / total, 0.95) : undefined);
  };
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    response.clone().body?.pipeTo(new WritableStream({ write: count })).catch(() => {});
    return response;
  };
}

async function start({ pyodide: folder, numpy, bytes }) {
  say("Loading Python. This takes a few seconds the first time…", 0);
  countDownloads(bytes);
  const { loadPyodide } = await import(here(`${folder}pyodide.mjs`));
  const pyodide = await loadPyodide({ indexURL: here(folder), stdin: () => null });
  await pyodide.loadPackage(numpy ? here(numpy) : "numpy", { messageCallback: () => {} });
  const zip = await fetch(here("prlib.zip"), { cache: "no-cache" });
  if (!zip.ok) throw new Error("prlib.zip did not load");
  pyodide.unpackArchive(await zip.arrayBuffer(), "zip");
  say("Starting Python…", 0.97);
  return pyodide.pyimport("in_browser").run;
}

let ready;
self.onmessage = async ({ data: { task, settings } }) => {
  try {
    const run = await (ready ??= start(settings));
    postMessage({ type: "running" });
    postMessage({ type: "result", result: JSON.parse(run(JSON.stringify(task))) });
  } catch (error) {
    postMessage({ type: "failed", text: String(error.message ?? error).trim().split("\n").pop() });
  }
};

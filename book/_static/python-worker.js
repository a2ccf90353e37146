// Loads Pyodide, numpy and prlib once, and then does one job for each message.
const here = (path) => new URL(path, import.meta.url).href;
const say = (share) => postMessage({ type: "loading", share });

// Pyodide reports no progress of its own, and waits for ever if its WebAssembly does not arrive.
// So watch what passes through fetch.
function watchDownloads(total) {
  const plainFetch = self.fetch.bind(self);
  let [loaded, shown] = [0, 0];
  const count = (chunk) => {
    loaded += chunk.length;
    if (loaded - shown < 250_000) return;
    shown = loaded;
    say(total ? Math.min(loaded / total, 0.95) : undefined);
  };
  const fail = () => postMessage({ type: "failed", text: "a file did not load" });
  self.fetch = async (...request) => {
    const response = await plainFetch(...request).catch(() => Response.error());
    if (!response.ok) fail();
    response.clone().body?.pipeTo(new WritableStream({ write: count })).catch(fail);
    return response;
  };
  return () => (self.fetch = plainFetch);
}

const unpacked = new Set();

async function unpack(pyodide, name) {
  if (unpacked.has(name)) return;
  const zip = await fetch(here(`${name}.zip`), { cache: "no-cache" });
  if (!zip.ok) throw new Error("a file did not load");
  pyodide.unpackArchive(await zip.arrayBuffer(), "zip");
  pyodide.pyimport("importlib").invalidate_caches();
  unpacked.add(name);
}

async function start({ pyodide: folder, numpy, bytes }) {
  say(0);
  const stopWatching = watchDownloads(bytes);
  const { loadPyodide } = await import(here(`${folder}pyodide.mjs`));
  const pyodide = await loadPyodide({ indexURL: here(folder), stdin: () => null });
  await pyodide.loadPackage(numpy ? here(numpy) : "numpy", { messageCallback: () => {} });
  await unpack(pyodide, "prlib");
  stopWatching();
  pyodide.runPython("import prlib.exercises");
  return pyodide;
}

let ready;
self.onmessage = async ({ data: { job, request, file, settings } }) => {
  try {
    const pyodide = await (ready ??= start(settings));
    await unpack(pyodide, job);
    const { call } = pyodide.pyimport("in_browser");
    postMessage({ type: "running" });
    const upload = file && new Uint8Array(await file.arrayBuffer());
    const tell = (share) => postMessage({ type: "progress", share });
    postMessage({ type: "result", result: JSON.parse(call(job, JSON.stringify(request), upload, tell)) });
  } catch (error) {
    postMessage({ type: "failed", text: String(error.message ?? error).trim().split("\n").pop() });
  }
};

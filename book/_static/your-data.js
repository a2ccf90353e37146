// `prlib report` in the page. The file goes to a worker in this browser, and nowhere else.
import { addressOf, pageData } from "./assets.js";
import { button, buttonRow, find, findAll, fragment, make } from "./dom.js";
import { fileButton, saveFile } from "./files.js";
import * as python from "./python.js";
import { reportForm } from "./report-form.js";
import { statusBox } from "./status.js";

/** @import { Contents } from "./report-form.js" */
/** @typedef {{ html: string, page: string, figures: [string, string][] }} Report */

const MAX_MB = 50;
const CAUTION =
  "A threshold that you choose by looking at these rows will do a little worse on new ones. Choose it on other rows than those that you report.";
const status = statusBox();
const results = make("div");
const stopButton = button("Stop", () => running?.abort());
stopButton.hidden = true;
const form = reportForm(stopButton);
/** @type {File} */
let file;
/** @type {AbortController | null} */
let running = null;

/**
 * @param {object} request
 * @param {string} doing
 * @returns {Promise<unknown>} The result, or null if it failed or something newer has taken over.
 */
async function ask(request, doing) {
  running?.abort();
  const own = new AbortController();
  running = own;
  results.replaceChildren();
  stopButton.hidden = false;
  status.progress(doing);
  const options = { file, doing, signal: own.signal, onProgress: status.progress };
  const result = await python.call("own_data", { name: file.name, ...request }, options);
  if (own !== running) return null;
  running = null;
  stopButton.hidden = true;
  if (result.state === "ran") return result;
  status.show(result.state, result.message);
  return null;
}

/**
 * @param {File} chosen
 * @returns {Promise<boolean>} Whether it could be read.
 */
async function open(chosen) {
  running?.abort();
  running = null;
  form.element.hidden = true;
  results.replaceChildren();
  if (chosen.size > MAX_MB * 2 ** 20) {
    status.show(
      "trouble",
      `${chosen.name} is larger than this page's limit of ${MAX_MB} MB. The command prlib report takes larger files.`,
    );
    return false;
  }
  file = chosen;
  const contents = /** @type {Contents | null} */ (await ask({}, "Reading the file…"));
  if (!contents) return false;
  form.show(file.name, contents);
  status.show("ran", "Choose the columns, and make the report.");
  return true;
}

/**
 * @param {string} name
 * @param {string} html
 * @param {boolean} isOneOfTwo
 */
function thresholdFigure(name, html, isOneOfTwo) {
  const figure = make("div", {}, isOneOfTwo ? make("h3", {}, name) : "", fragment(html));
  const use = button("Report at this threshold", () => {
    form.threshold.value = find(figure, "[data-bind=threshold]").textContent;
    status.element.scrollIntoView({ block: "center" });
    report();
  });
  figure.append(buttonRow(use));
  return figure;
}

/** @param {Report} report */
function showReport({ html, page, figures }) {
  const download = button("Download the report", () => saveFile("report.html", page, "text/html"));
  status.show("ran", "The report is ready.", buttonRow(download));
  results.append(fragment(html));
  if (!figures.length) return;
  const live = figures.map((own) => thresholdFigure(...own, figures.length > 1));
  const lastHeading = findAll(results, "h2").at(-1);
  lastHeading?.before(make("h2", {}, "Other thresholds"), make("p", {}, CAUTION), ...live);
}

async function report() {
  const { score, second, threshold, ...rest } = form.choices();
  if (second && !score) return status.show("wrong", "Choose “Score” as well as “Second score”.");
  const options = {
    ...rest,
    score: [score, second].filter(Boolean),
    threshold: threshold && Number(threshold),
  };
  const result = await ask({ options, links: pageData("explanations") }, "Measuring…");
  if (result) showReport(/** @type {Report} */ (result));
}

async function sample() {
  const response = await fetch(addressOf("sample.csv")).catch(() => Response.error());
  if (!response.ok) return status.show("trouble", "The sample did not load. Try again.");
  if (await open(new File([await response.blob()], "sample.csv"))) report();
}

form.element.addEventListener("input", () => {
  if (!results.firstChild) return;
  status.show("blank", "The report below is for your earlier choices. Make it again.");
});
form.element.addEventListener("submit", (event) => {
  event.preventDefault();
  report();
});
// Dropped beside the zone, a file would take the place of the page.
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  const dropped = event.dataTransfer?.files[0];
  if (!dropped) return;
  event.preventDefault();
  open(dropped);
});
const zone = make(
  "div",
  { className: "drop-zone" },
  make("p", {}, "Drop a CSV file here"),
  buttonRow(fileButton("Choose a file", ".csv,.tsv,.txt", open), button("Try a sample", sample)),
);
find(document, ".your-data").replaceChildren(zone, form.element, status.element, results);

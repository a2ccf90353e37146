// Give the reader a file, or ask for one.
import { button, make } from "./dom.js";

/**
 * @param {string} name
 * @param {string} text
 * @param {string} type
 */
export function saveFile(name, text, type) {
  make("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

/**
 * @param {string} text
 * @param {string} accept
 * @param {(file: File) => unknown} onFile
 */
export function fileButton(text, accept, onFile) {
  const input = make("input", { type: "file", accept, hidden: true });
  input.onchange = () => {
    const file = input.files?.[0];
    input.value = ""; // so that the same file can be chosen again
    if (file) onFile(file);
  };
  const opener = button(text, () => input.click());
  return make("span", {}, opener, input);
}

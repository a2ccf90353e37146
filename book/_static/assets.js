// What the build gives the scripts: data in the page, and the files beside this one.
import { find, make } from "./dom.js";

/**
 * The JSON that booksite/scripts.py put in the page under this name.
 * @param {string} name
 */
export const pageData = (name) => JSON.parse(find(document, `script#data-${name}`).textContent);

/** @param {string} name */
export const addressOf = (name) => new URL(name, import.meta.url).href;

/**
 * @param {string} name A style sheet, or a script that is not a module.
 * @returns {Promise<boolean>} Whether it arrived.
 */
export function loadFile(name) {
  const element = name.endsWith(".css")
    ? make("link", { rel: "stylesheet", href: addressOf(name) })
    : make("script", { src: addressOf(name), async: false });
  document.head.prepend(element);
  return new Promise((resolve) => {
    element.onload = () => resolve(true);
    element.onerror = () => resolve(false);
  });
}

// Mends Sphinx's search: the glossary comes first, and no snippet shows raw TeX or a solution.
import { pageData } from "./assets.js";
import { find, findAll } from "./dom.js";

/** @typedef {{ title: string, anchor: string, names: string[], others: string[] }} Term */

const NOT_IN_A_SNIPPET =
  ".task-solution, .task-hint, .prlib-explorer, details.hide, #jb-print-docs-body, .bd-header-article, .bd-sidebar-secondary";
/** @type {{ page: string, entries: Term[] }} */
const glossary = pageData("glossary");

/** @param {string} text */
const plain = (text) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .replace(/s$/, "");

/** @param {string} query */
function termsFor(query) {
  /** @param {"names" | "others"} key */
  const called = (key) =>
    glossary.entries.filter((term) => term[key].some((name) => plain(name) === plain(query)));
  const exact = [...new Set([...called("names"), ...called("others")])];
  if (exact.length) return exact;
  /** @param {string} name */
  const hasWord = (name) => ` ${plain(name)} `.includes(` ${plain(query)} `);
  return glossary.entries
    .filter(({ names, others }) => [...names, ...others].some(hasWord))
    .slice(0, 5);
}

const search = Search._performSearch;
Search._performSearch = (query, ...rest) => {
  const first = termsFor(query).map(({ title, anchor }) => [
    glossary.page,
    `Glossary > ${title}`,
    `#${anchor}`,
    null,
    1000,
    "",
  ]);
  const others = search(query, ...rest).filter(
    ([page]) => !(first.length && page === glossary.page),
  );
  return [...others, ...first.reverse()]; // they are shown from the end
};

const toText = Search.htmlToText;
Search.htmlToText = (html, anchor) => {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const formula of findAll(page, ".math")) {
    const inside = formula.textContent.trim().slice(2, -2);
    formula.replaceWith(/[\\^_{]/.test(inside) ? " … " : inside);
  }
  if (anchor?.startsWith("#term-")) return find(page, `${anchor} + dd`).textContent;
  for (const term of findAll(page, "dt")) term.append(": ");
  for (const part of findAll(page, NOT_IN_A_SNIPPET)) part.remove();
  return toText(page.documentElement.outerHTML, anchor);
};

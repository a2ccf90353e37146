// Mends Sphinx's search: the glossary's own entry comes first, and no snippet shows raw TeX or a solution.
(() => {
  const plain = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim().replace(/s$/, "");

  const search = Search._performSearch;
  Search._performSearch = (query, ...rest) => {
    const called = (key) => GLOSSARY.entries.filter((entry) => entry[key].some((name) => plain(name) === plain(query)));
    const hasWord = (name) => ` ${plain(name)} `.includes(` ${plain(query)} `);
    const exact = [...new Set([...called("names"), ...called("others")])];
    const entries = exact.length ? exact : GLOSSARY.entries.filter(({ names, others }) => [...names, ...others].some(hasWord)).slice(0, 5);
    const first = entries.map(({ title, anchor }) => [GLOSSARY.page, `Glossary > ${title}`, `#${anchor}`, null, 1000, ""]);
    const others = search(query, ...rest).filter(([page]) => !(first.length && page === GLOSSARY.page));
    return [...others, ...first.reverse()]; // they are shown from the end
  };

  const toText = Search.htmlToText;
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const formula of page.querySelectorAll(".math")) {
      const inside = formula.textContent.trim().slice(2, -2);
      formula.replaceWith(/[\\^_{]/.test(inside) ? " … " : inside);
    }
    if (anchor?.startsWith("#term-")) return page.querySelector(`${anchor} + dd`).textContent;
    page.querySelectorAll("dt").forEach((term) => term.append(": "));
    page.querySelectorAll(".task-solution, .task-hint, .prlib-explorer, details.hide, #jb-print-docs-body, .bd-header-article, .bd-sidebar-secondary").forEach((part) => part.remove());
    return toText(page.documentElement.outerHTML, anchor);
  };
})();

// Says so when the modules do not load, as in a page that was opened as a file. So it is not one.
window.addEventListener(
  "error",
  ({ target }) => {
    const isModule = target instanceof HTMLScriptElement && target.type === "module";
    if (!isModule || document.querySelector(".not-loaded")) return;
    const remedy =
      location.protocol === "file:"
        ? "This page was opened as a file. In the book's folder, run “make serve” (or “python -m http.server -d _build/html”), and open http://localhost:8000."
        : "Its scripts did not arrive. Reload it to try again.";
    const notice = document.createElement("p");
    notice.className = "not-loaded alert alert-info";
    notice.role = "alert";
    notice.textContent = `You can read here, but not run code, check answers or see your progress. ${remedy}`;
    document.querySelector("article.bd-article, .bd-search-container")?.prepend(notice);
  },
  { capture: true },
);

// The arrows that open a chapter's part of the menu have no name for a screen reader.
for (const arrow of document.querySelectorAll(".bd-sidebar-primary li > details > summary")) {
  arrow.ariaLabel = `Exercises for ${arrow.closest("li").querySelector("a").textContent}`;
}

// Whatever scrolls sideways must be reachable by keyboard, too.
(() => {
  const scrollers = "article :is(pre, .math, .prlib-table, .pst-scrollable-table-container)";
  const mark = () => {
    for (const box of document.querySelectorAll(scrollers)) {
      if (box.scrollWidth > box.clientWidth + 1) box.tabIndex = 0;
    }
  };
  new ResizeObserver(mark).observe(document.body);
})();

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

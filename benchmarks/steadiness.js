// Watches every frame until `stopWatching()`, which gives the columns of steadiness.py's table.

() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const top = () => all(".st-key-picture")[0]?.getBoundingClientRect().top ?? 0;
  const isBlank = (chart) => chart.offsetParent && !chart.querySelector(".main-svg, .held-chart");
  const start = top();
  let [shift, moved, opacity, blank, next] = [0, 0, 1, 0];

  const shifts = new PerformanceObserver((list) => list.getEntries().forEach((each) => (shift += each.value)));
  shifts.observe({ type: "layout-shift" });
  (function look() {
    moved = Math.max(moved, Math.abs(top() - start));
    opacity = Math.min(opacity, ...all("[data-stale=true]").map((each) => getComputedStyle(each).opacity));
    blank += all(".st-key-picture :--element[class*=st-key-chart-]").some(isBlank);
    next = requestAnimationFrame(look);
  })();
  window.stopWatching = () => {
    shifts.disconnect();
    cancelAnimationFrame(next);
    return [shift, moved, opacity, blank];
  };
}

// Streamlit throws a chart away when its figure changes, and its place is blank until the new one
// is drawn. This shows a copy of the old one meanwhile, where no script or screen reader finds it.
function holdCharts() {
  const LONGEST_MILLISECONDS = 3000;
  const drawingIn = (place) => place.querySelector(":--plot .svg-container:has(> .main-svg)");
  const places = () => document.querySelectorAll(":--element[class*=st-key-chart-]");
  const keyOf = (place) => place.className.match(/st-key-chart-\S+/)[0];
  const app = document.querySelector(":--app");
  const copies = new Map(); // a chart's key → a copy of its drawing, made when the redraw began

  function hold(place, copy) {
    const cover = Object.assign(document.createElement("div"), { className: "held-chart", inert: true });
    const inside = cover.attachShadow({ mode: "closed" });
    inside.innerHTML = "<style>.main-svg { position: absolute; } .modebar-container { display: none; } :is(.textpoint, .barlayer) text { fill-opacity: 0.95 !important; }</style>";
    inside.append(copy);
    place.append(cover);
    const since = performance.now();
    (function release() {
      const drawn = drawingIn(place)?.checkVisibility({ visibilityProperty: true });
      const late = performance.now() - since > LONGEST_MILLISECONDS;
      if (late) copies.delete(keyOf(place));
      if (drawn || late) cover.remove();
      else requestAnimationFrame(release);
    })();
  }

  // Plotly empties a drawing as it goes, so the copy is made beforehand.
  new MutationObserver(() => {
    if (app.matches(":--idle")) return;
    copies.clear();
    for (const place of places()) copies.set(keyOf(place), drawingIn(place)?.cloneNode(true));
  }).observe(app, { attributeFilter: ["data-test-script-state"] });

  // One redraw may throw a chart away more than once.
  new MutationObserver(() => {
    for (const place of places()) {
      const copy = copies.get(keyOf(place));
      if (copy && !drawingIn(place) && !place.querySelector(".held-chart")) hold(place, copy);
    }
  }).observe(app, { childList: true, subtree: true });
}

// Streamlit throws a chart away when its figure changes, and its place is blank until the new one
// is drawn. This shows a copy of the old one meanwhile, where no script or screen reader finds it.
function holdCharts() {
  const LONGEST_MILLISECONDS = 3000;
  const drawingIn = (place) => place.querySelector(":--plot .svg-container:has(> .main-svg)");
  const places = () => document.querySelectorAll(":--element[class*=st-key-chart-]");
  const keyOf = (place) => place.className.match(/st-key-chart-\S+/)[0];
  const app = document.querySelector(":--app");
  const copies = new Map(); // a chart's key → its drawing, and a copy made when the redraw began

  function hold(place, copy) {
    const cover = Object.assign(document.createElement("div"), { className: "held-chart", inert: true });
    const inside = cover.attachShadow({ mode: "closed" });
    inside.innerHTML = "<style>.main-svg { position: absolute; } .modebar-container { display: none; } :is(.textpoint, .barlayer) text { fill-opacity: 0.95 !important; }</style>";
    inside.append(copy);
    place.append(cover);
    const since = performance.now();
    (function release() {
      const drawn = drawingIn(place)?.checkVisibility({ visibilityProperty: true });
      if (drawn || performance.now() - since > LONGEST_MILLISECONDS) cover.remove();
      else requestAnimationFrame(release);
    })();
  }

  // Plotly empties a drawing as it goes, so the copy is made beforehand.
  new MutationObserver(() => {
    if (app.matches(":--idle")) return;
    for (const place of places()) {
      const drawing = drawingIn(place);
      if (drawing) copies.set(keyOf(place), { drawing, copy: drawing.cloneNode(true) });
    }
  }).observe(app, { attributeFilter: ["data-test-script-state"] });

  new MutationObserver(() => {
    for (const [key, { drawing, copy }] of copies) {
      if (drawing.isConnected) continue;
      copies.delete(key);
      const place = [...places()].find((each) => keyOf(each) === key);
      if (place && !drawingIn(place)) hold(place, copy);
    }
  }).observe(app, { childList: true, subtree: true });
}

// Streamlit throws a chart away when its figure changes, and its place is blank until the new one
// is drawn. This leaves the old drawing there meanwhile, where no script or screen reader finds it.
function holdCharts() {
  const LONGEST_MILLISECONDS = 3000;
  const drawingIn = (place) => place.querySelector(":--plot .svg-container:has(> .main-svg)");
  let drawings = new Map(); // a chart's key → what it drew last

  function hold(place, drawing) {
    const cover = Object.assign(document.createElement("div"), { className: "held-chart", inert: true });
    const inside = cover.attachShadow({ mode: "closed" });
    inside.innerHTML = "<style>.main-svg { position: absolute; } .modebar-container { display: none; }</style>";
    inside.append(drawing);
    place.append(cover);
    const since = performance.now();
    (function release() {
      const drawn = drawingIn(place)?.checkVisibility({ visibilityProperty: true });
      if (drawn || performance.now() - since > LONGEST_MILLISECONDS) cover.remove();
      else requestAnimationFrame(release);
    })();
  }

  new MutationObserver(() => {
    const before = drawings;
    drawings = new Map();
    for (const place of document.querySelectorAll(":--element[class*=st-key-chart-]")) {
      const key = place.className.match(/st-key-chart-\S+/)[0];
      const [now, old] = [drawingIn(place), before.get(key)];
      if (!now && old && !old.isConnected) hold(place, old);
      drawings.set(key, now ?? old);
    }
  }).observe(document.body, { childList: true, subtree: true });
}

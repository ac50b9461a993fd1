// Play and the slider of an animation. The frame on screen is kept in the chart's layout.meta, so
// the controls follow when the server sends a new figure.

const MARKUP = `<button type="button" disabled>Play</button><input type="range" aria-label="Frame" value="0" disabled><span></span>`;
const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };

export default function ({ data, parentElement }) {
  const root = parentElement.querySelector(".player") ?? build(parentElement, data);
  const [button, slider, stop] = root.children;
  const chart = () => document.querySelector(`.st-key-chart-${data.name} .js-plotly-plot`);
  const frame = () => chart()?.layout?.meta?.frame;
  const frames = () => chart()?._transitionData?._frames ?? [];
  let drawing = false;
  slider.max = data.last;
  slider.hidden = !data.stops.length;

  function follow() {
    button.disabled = slider.disabled = frame() === undefined;
    button.textContent = root.playing ? "Pause" : "Play";
    button.dataset.playing = root.playing;
    slider.value = frame() ?? data.opening;
    stop.textContent = slider.ariaValueText = data.stops[slider.value] ?? "";
  }
  async function show(next) {
    if (!frames()[next]) return;
    chart().layout.meta = { frame: next };
    root.playing &&= next < data.last;
    follow();
    drawing = true;
    await draw(chart(), frames()[next], data.redraw);
    drawing = false;
  }

  button.onclick = () => {
    root.playing = !root.playing;
    if (root.playing) show(frame() < data.last ? frame() : 0);
    follow();
  };
  slider.oninput = () => {
    root.playing = false;
    show(slider.valueAsNumber);
  };
  const ticking = setInterval(() => {
    if (root.playing && !drawing) show(frame() < data.last ? frame() + 1 : 0);
    else follow();
  }, data.milliseconds);
  follow();
  return () => clearInterval(ticking);
}

// Plotly's animation is quick, but it wipes a heatmap at each frame, which makes that flicker.
function draw(chart, frame, redraw) {
  if (!redraw) return Plotly.animate(chart, [frame.name], AT_ONCE).catch(() => {}); // overtaken
  frame.data.forEach((changes, trace) => Object.assign(chart.data[trace], changes));
  return Plotly.redraw(chart);
}

function build(parent, { autoplay }) {
  const root = Object.assign(document.createElement("div"), { className: "player" });
  root.innerHTML = MARKUP;
  root.playing = autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  parent.append(root);
  return root;
}

// Play and the slider of one or more charts. `root.at` is the frame that is wanted, and the `meta`
// of a chart's first trace is the one that is drawn. A page that follows is told where it rests.
// `drawFrame` is in internals/draw_frame.js.

const MARKUP = `<button type="button" disabled>Play</button><input type="range" aria-label="Frame" value="0" disabled><span></span>`;
const REST_MILLISECONDS = 200; // so that a row of key presses is told once
const parsed = new WeakMap(); // a chart → its frames

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".player") ?? build(parentElement, data);
  const [button, slider, stop] = root.children;
  const chart = (name) => document.querySelector(`.st-key-chart-${name} :--plot`);
  const drawn = (name) => chart(name)?.data?.[0]?.meta;
  const ready = () => data.charts.every(([name]) => drawn(name) !== undefined);
  let drawing = false;
  slider.max = data.last;
  slider.hidden = !data.stops.length;
  if (data.opening !== root.opening || root.at > data.last) {
    root.opening = data.opening;
    // The page's answer to a pause must not undo what was done since. Any other move holds.
    const answered = root.told.indexOf(data.opening) + 1;
    root.told = answered ? root.told.slice(answered) : [];
    if (!answered) {
      clearTimeout(root.resting);
      Object.assign(root, { at: data.opening, playing: false });
    }
  }

  async function show() {
    if (ready()) button.disabled = slider.disabled = false;
    button.textContent = root.playing ? "Pause" : "Play";
    button.dataset.playing = root.playing;
    slider.value = root.at;
    stop.textContent = slider.ariaValueText = data.stops[root.at] ?? "";
    drawing = true;
    await Promise.allSettled(data.charts.map(draw)); // one may be overtaken by another, or removed
    drawing = false;
  }
  async function draw([name, redraw]) {
    const frame = framesOf(chart(name))?.[root.at];
    if (!frame || drawn(name) === root.at) return;
    frame[0].meta = root.at;
    await drawFrame(chart(name), frame, redraw);
  }
  function move(at, playing) {
    Object.assign(root, { at, playing: playing && at < data.last });
    show();
    clearTimeout(root.resting);
    if (!data.followed || root.playing) return;
    root.resting = setTimeout(() => {
      root.told.push(at);
      setTriggerValue("paused", at);
    }, REST_MILLISECONDS);
  }

  button.onclick = () => move(root.playing || root.at < data.last ? root.at : 0, !root.playing);
  slider.oninput = () => move(slider.valueAsNumber, false);
  slider.onkeydown = (event) => {
    if (event.key !== " ") return;
    event.preventDefault(); // or the page would scroll
    button.click();
  };
  const ticking = setInterval(() => {
    if (root.playing && !drawing && ready()) move(root.at + 1, true);
    else if (!drawing) show();
  }, data.milliseconds);
  show();
  return () => clearInterval(ticking);
}

// A chart brings its own frames, so that one is never drawn on a chart that it was not made for.
function framesOf(chart) {
  if (!chart?.layout?.meta) return undefined;
  if (parsed.get(chart)?.text !== chart.layout.meta) {
    parsed.set(chart, { text: chart.layout.meta, frames: JSON.parse(chart.layout.meta) });
  }
  return parsed.get(chart).frames;
}

function build(parent, { autoplay, opening }) {
  const root = Object.assign(document.createElement("div"), { className: "player" });
  root.innerHTML = MARKUP;
  const playing = autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  Object.assign(root, { opening, playing, at: playing ? 0 : opening, told: [] });
  parent.append(root);
  return root;
}

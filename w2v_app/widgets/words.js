// Streamlit reports clicks on flat points. This reports those on labels, on an axis's words and on 3-D points.

const DRAG_PIXELS = 4;
const pointedAt = new WeakMap(); // a plot → the word of the 3-D point under the pointer

export default function ({ data: chartKey, setTriggerValue }) {
  function plotOf(event) {
    const chart = event.target.closest?.(`.st-key-${chartKey}`);
    return chart?.querySelector(":--plot");
  }
  let pressed;
  function press(event) {
    pressed = event;
  }
  function click(event) {
    const plot = plotOf(event);
    const moved = pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) > DRAG_PIXELS;
    const word = !moved && (wordAt(plot, event) ?? pointedAt.get(plot));
    if (!word) return;
    setTriggerValue("word", word);
    if (pointedAt.has(plot)) pointedAt.set(plot, undefined); // the points are about to move
  }
  function hover(event) {
    const plot = plotOf(event);
    if (plot?.layout?.scene && !pointedAt.has(plot)) follow(plot);
    if (plot) plot.style.cursor = wordAt(plot, event) || pointedAt.get(plot) ? "pointer" : "";
  }
  document.addEventListener("pointerdown", press, true);
  document.addEventListener("click", click);
  document.addEventListener("mousemove", hover);
  return () => {
    document.removeEventListener("pointerdown", press, true);
    document.removeEventListener("click", click);
    document.removeEventListener("mousemove", hover);
  };
}

function follow(plot) {
  pointedAt.set(plot, undefined);
  plot.on("plotly_hover", ({ points }) => pointedAt.set(plot, points[0].customdata));
  plot.on("plotly_unhover", () => pointedAt.set(plot, undefined));
}

// The word whose label or tick label is under the pointer. Only a word that some point reports counts.
function wordAt(plot, { target, clientX: x, clientY: y }) {
  const label = plot && target.closest("[data-word]");
  if (label) return label.dataset.word;
  const distance = (box) => Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
  const [hit] = [...(plot?.querySelectorAll(":--tick-label") ?? [])]
    .map((label) => ({ text: label.textContent, box: label.getBoundingClientRect() }))
    .filter(({ box }) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom)
    .sort((a, b) => distance(a.box) - distance(b.box)); // the boxes of slanted labels overlap
  if (!hit) return undefined;
  const words = plot.data.flatMap((trace) => trace.customdata ?? []);
  const text = hit.text.replace(/ ▸$/, "");
  const isCut = (word) => text.endsWith("…") && word.startsWith(text.slice(0, -1));
  return words.includes(text) ? text : words.find(isCut);
}

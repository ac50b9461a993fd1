// Plotly reports clicks on points, but not on the words along an axis. This reports those.

export default function ({ data: chartKey, setTriggerValue }) {
  function plotOf(event) {
    const chart = event.target.closest?.(`.st-key-${chartKey}`);
    return chart?.querySelector(".js-plotly-plot");
  }
  function click(event) {
    const word = wordAt(plotOf(event), event);
    if (word) setTriggerValue("word", word);
  }
  function hover(event) {
    const plot = plotOf(event);
    if (plot) plot.style.cursor = wordAt(plot, event) ? "pointer" : "";
  }
  document.addEventListener("click", click);
  document.addEventListener("mousemove", hover);
  return () => {
    document.removeEventListener("click", click);
    document.removeEventListener("mousemove", hover);
  };
}

// The word whose tick label is under the pointer. Only a word that some point reports counts.
function wordAt(plot, { clientX: x, clientY: y }) {
  const distance = (box) => Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
  const [hit] = [...(plot?.querySelectorAll("[class$=tick] > text") ?? [])]
    .map((label) => ({ text: label.textContent, box: label.getBoundingClientRect() }))
    .filter(({ box }) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom)
    .sort((a, b) => distance(a.box) - distance(b.box)); // the boxes of slanted labels overlap
  if (!hit) return undefined;
  const words = plot.data.flatMap((trace) => trace.customdata ?? []);
  const text = hit.text.replace(/ ▸$/, "");
  const isCut = (word) => text.endsWith("…") && word.startsWith(text.slice(0, -1));
  return words.includes(text) ? text : words.find(isCut);
}

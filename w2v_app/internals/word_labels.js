// Moves the labels of every trace whose `meta` is "words" to where `placeLabels` wants them, after
// plotly has drawn them and before the browser shows them. The camera's picture is a second chart
// that plotly draws off screen, so it gets the same places.

const INK_STEP = 6; // pixels between the samples of a line
const HAIRLINE = 1.2; // a line that a label may lie on, such as a trail
const REMEMBERED = 20; // pictures
const pictures = new Map(); // by words, size and range, since Streamlit replaces a chart's element

function arrange(plot) {
  const traceOf = (group) => group.__data__[0].trace;
  const groups = [...plot.querySelectorAll(".scatterlayer > .trace")];
  const named = groups.filter((group) => traceOf(group).meta === "words");
  if (!named.length || !plot._fullLayout) return;
  const { xaxis, yaxis } = traceOf(named[0]);
  const [across, up] = [xaxis, yaxis].map((id) => plot._fullLayout[id.replace(/^./, "$&axis")]);
  const [width, height] = [across._length, up._length];
  const inSight = ({ x, y }) => x >= 0 && x <= width && y >= 0 && y <= height;

  const all = named.flatMap((group) => [...group.querySelectorAll(".textpoint text")]);
  const pointOf = (text) => ({ x: +text.getAttribute("x"), y: +text.getAttribute("y") });
  plot.querySelectorAll(".leader").forEach((leader) => leader.remove());
  for (const text of all) text.style.display = inSight(pointOf(text)) ? "" : "none";
  const texts = all.filter((text) => !text.style.display);
  const measured = texts.map((text) => text.getBBox());
  const labels = texts.map((text, at) => ({ ...pointOf(text), w: measured[at].width, h: measured[at].height }));
  if (!labels.some(({ w }) => w)) return; // the chart is hidden

  const key = JSON.stringify([texts.map((text) => text.textContent), width, height, across.range, up.range]);
  const taken = [...plot.querySelectorAll(".annotation-text-g")].map((tag) => boxIn(named[0], tag));
  const state = JSON.stringify([labels, taken], (_, value) => value.toFixed?.(1) ?? value);
  let picture = pictures.get(key);
  if (picture?.state !== state) {
    const ink = groups.filter((group) => traceOf(group).xaxis === xaxis).flatMap((group) => inkOf(group, inSight));
    picture = { state, placed: placeLabels(labels, { width, height, ink, taken }, picture?.placed) };
  }
  pictures.delete(key);
  pictures.set(key, picture);
  if (pictures.size > REMEMBERED) pictures.delete(pictures.keys().next().value);

  picture.placed.forEach(({ box, list, leader }, at) => {
    const [text, own] = [texts[at], measured[at]];
    if (!box) return void (text.style.display = "none");
    const side = shiftOf(text.parentNode);
    const [x, y] = [box.x - own.x - own.width / 2 - side.x, box.y - own.y - own.height / 2 - side.y];
    text.setAttribute("transform", `translate(${x},${y})`);
    // A saved picture may be opened where its font is missing, and another would be wider.
    if (plot._context.staticPlot) {
      text.setAttribute("textLength", own.width);
      text.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
    // A label may be far from its point, so it takes its own clicks: see widgets/words.js.
    text.dataset.word = (!plot._fullLayout.dragmode && text.parentNode.__data__.data) || "";
    text.style.pointerEvents = text.dataset.word && "all";
    if (leader) texts[0].closest(".text").prepend(leaderPath(leader, list, plot._fullLayout.paper_bgcolor));
  });
}

// A line from a point to its label, and a frame around a list, which veils the trails behind it.
function leaderPath([from, to], list, paper) {
  const frame = list ? `M${list.x - list.w / 2},${list.y - list.h / 2}h${list.w}v${list.h}h${-list.w}z` : "";
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  const look = { class: "leader", fill: paper, "fill-opacity": 0.85, stroke: "#8A8D9B", "stroke-width": 0.8 };
  const d = `M${from.x},${from.y}L${to.x},${to.y}${frame}`;
  for (const [name, value] of Object.entries({ ...look, d })) path.setAttribute(name, value);
  return path;
}

// A trace's dots, and points along its lines. The thicker a line, the more it is avoided.
function inkOf(group, inSight) {
  const ink = new Map();
  const add = (mark) => inSight(mark) && ink.set(`${Math.round(mark.x / 4)} ${Math.round(mark.y / 4)}`, mark);
  for (const line of group.querySelectorAll(".js-line")) {
    const thickness = parseFloat(line.style.strokeWidth);
    if (thickness <= HAIRLINE) continue;
    const weight = 0.1 * thickness ** 2;
    const numbers = (line.getAttribute("d")?.match(/-?[\d.]+(e-?\d+)?/g) ?? []).map(Number);
    for (let at = 2; at < numbers.length; at += 2) {
      const [x, y, toX, toY] = numbers.slice(at - 2, at + 2);
      const step = Math.max(INK_STEP / Math.hypot(toX - x, toY - y), 0.002);
      for (let share = 0; share < 1; share += step) {
        add({ x: x + share * (toX - x), y: y + share * (toY - y), w: 4, h: 4, weight });
      }
    }
  }
  for (const dot of group.querySelectorAll(".point")) {
    const r = dot.__data__.mrc;
    if (r) add({ ...shiftOf(dot), w: 2 * r, h: 2 * r, weight: 0.6 * r });
  }
  return [...ink.values()];
}

function shiftOf(element) {
  const { e = 0, f = 0 } = element.transform.baseVal[0]?.matrix ?? {};
  return { x: e, y: f };
}

function boxIn(group, element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const { a: scale, e: left, f: top } = group.getScreenCTM();
  return { x: (x + width / 2 - left) / scale, y: (y + height / 2 - top) / scale, w: width / scale, h: height / scale };
}

if (!window.wordLabels) {
  const arrangeAll = (plots) => {
    for (const plot of plots) if (plot) arrange(plot);
    window.wordLabels.takeRecords(); // our own changes
  };
  const everyPlot = () => arrangeAll(document.querySelectorAll(".js-plotly-plot"));
  window.wordLabels = new MutationObserver((changes) => {
    const drawn = [...new Set(changes.map(({ target }) => target.closest(".scatterlayer, .infolayer")))];
    arrangeAll(new Set(drawn.map((layer) => layer?.closest(".js-plotly-plot"))));
  });
  window.wordLabels.observe(document.documentElement, { subtree: true, childList: true, attributeFilter: ["x", "y"] });
  document.fonts.addEventListener("loadingdone", everyPlot);
  everyPlot();
}

// Where the labels of points go, so that no two overlap. Only geometry, in pixels with y down:
// internals/word_labels.js measures a chart and moves its labels.
//
// Each label in turn takes the cheapest free place. It pays for its distance from its point, for
// the dots and lines that it covers, and for leaving the place that it had in the frame before.

const FEW = 16; // labels, of which none is ever dropped
const SOME = 40; // the same holds for these, if they take little of the room
const FIRST = 8; // of a crowd are kept too. The others need a clear place next to their points
const SAME_SPOT = 8; // points this near share a list
const HEAP = { words: 5, step: 16, fringe: 24, across: 60 }; // so does a heap of dots that all but touch
const STICKY = 1.6; // a list holds until its points are this much farther apart
const LONGEST_LIST = 10;
const GAP = 7; // from a point to its label
const LEADER = 15; // from which distance a line joins them
const STIFFNESS = 0.12; // so that a label glides about 4 pixels a frame
const LEAP = 80; // after which it starts afresh
const CLUTTER = 16; // the most that a label of a crowd will pay
const STEPS = [0, -2, 2, -4, 4, -8, 8, -13, 13, -20, 20];
const RINGS = [0, 6, 14, 24, 36, 50, 70, 100];

// labels  [{x, y, w, h}]: each point and the size of its label. Earlier ones win room
// room    {width, height, ink: boxes with a weight, taken: boxes that must stay clear}
// before  what this returned for the frame before
// Gives [{point, spot, box, list, leader}], with no box for a label that is dropped. A box is
// {x, y, w, h} about its center, and labels with the same `spot` are rows of one `list`.
function placeLabels(labels, room, before = []) {
  const area = sum(labels.map(({ w, h }) => w * h));
  const roomy = labels.length <= SOME && 4 * area <= room.width * room.height;
  const kept = labels.length <= FEW || roomy ? labels.length : FIRST;
  const items = labels.map((point, at) => ({ point, at, ...carried(point, before[at]) }));
  const placed = labels.map((point) => ({ point }));
  const taken = [...room.taken];
  const middle = centerOf(labels);

  const waiting = spots(items.slice(0, kept), room).concat(items.slice(kept).map((item) => [item]));
  for (let rows; (rows = waiting.shift()); ) {
    const { at: spot } = rows[0];
    const point = centerOf(rows.map((row) => row.point));
    rows.sort((a, b) => (a.was ?? a.point).y - (b.was ?? b.point).y);
    const promised = spot < kept ? waiting.flat().flatMap(({ was }) => was ?? []) : [];
    const box = cheapest(rows, point, spot < kept, { ...room, taken, promised, middle });
    if (!box) {
      if (rows.length > 1) waiting.unshift(...rows.map((row) => [row]));
      continue;
    }
    taken.push(box);
    const list = rows.length > 1 ? box : undefined;
    const end = nearestOn(box, point);
    const leader = list || distance(point, end) > LEADER ? [point, end] : undefined;
    stacked(rows).forEach((down, row) => {
      const { at, point: own } = rows[row];
      const its = { x: box.x, y: box.y + down, w: own.w, h: own.h };
      Object.assign(placed[at], { spot, box: its }, at === spot && { list, leader });
    });
  }
  return placed;
}

// Where a label would be had it moved with its point. The farther that is, the less it matters.
function carried(point, last) {
  if (!last?.box) return {};
  const [dx, dy] = [point.x - last.point.x, point.y - last.point.y];
  if (Math.hypot(dx, dy) > LEAP) return {};
  const was = { x: last.box.x + dx, y: last.box.y + dy, w: last.box.w, h: last.box.h, weight: 4 };
  return { was, spot: last.spot, stiffness: STIFFNESS / (1 + (Math.hypot(dx, dy) / 30) ** 4) };
}

function spots(items, { height }) {
  const most = Math.min(LONGEST_LIST, (0.8 * height) / Math.max(...items.map(({ point }) => point.h)) - 1);
  const near = (a, b, reach) => distance(a.point, b.point) <= reach * (a.was && a.spot === b.spot ? STICKY : 1);
  function gather(first, step, across) {
    const rows = [first];
    for (const row of rows) {
      const joins = (item) => !rows.includes(item) && near(row, item, step) && near(first, item, across);
      rows.push(...items.filter(joins));
    }
    return rows.slice(0, Math.max(most, 1));
  }
  const groups = [];
  while (items.length) {
    const heart = items.find((item) => gather(item, HEAP.step, HEAP.across).length >= HEAP.words);
    const rows = heart ? gather(heart, HEAP.fringe, HEAP.across) : gather(items[0], SAME_SPOT, SAME_SPOT);
    groups.push(rows);
    items = items.filter((item) => !rows.includes(item));
  }
  return groups;
}

function cheapest(rows, point, kept, { width, height, ink, taken, promised, middle }) {
  const padding = rows.length > 1 ? 4 : 0;
  const w = Math.max(...rows.map((row) => row.point.w)) + 5 + 2 * padding;
  const h = sum(rows.map((row) => row.point.h + 1)) + padding;
  const boxAt = (x, y) => ({ x: within(x, w / 2, width), y: within(y, h / 2, height), w, h });
  const homes = stacked(rows).flatMap((down, row) => {
    const { was, stiffness } = rows[row];
    return was ? { x: was.x, y: was.y - down, stiffness } : [];
  });

  const boxes = [];
  for (const ring of kept ? RINGS : [0]) {
    for (let turn = 0; turn < 2 * Math.PI - 0.01; turn += Math.PI / (kept ? 12 : 4)) {
      const [right, up] = [Math.sin(turn), Math.cos(turn)];
      const side = (share) => Math.max(-1, Math.min(1, 1.5 * share)) / 2;
      const [x, y] = [w * side(right) + (GAP + ring) * right, h * side(up) + (GAP + ring) * up];
      boxes.push(boxAt(point.x + x, point.y - y));
    }
  }
  if (homes.length) {
    const { x, y } = centerOf(homes);
    const steps = kept ? STEPS : STEPS.slice(0, 3);
    for (const dx of steps) for (const dy of steps) boxes.push(boxAt(x + dx, y + dy));
  }

  const reach = { x: point.x, y: point.y, w: 2 * w + (kept ? 300 : 40), h: 2 * h + (kept ? 300 : 40) };
  const near = [...promised, ...ink].filter((mark) => depth(mark, reach) > 0);
  const outward = Math.atan2(point.y - middle.y, point.x - middle.x);
  function priced(box) {
    const gap = distance(point, nearestOn(box, point)) - GAP;
    let cost = gap < -1 ? -40 * gap : Math.max(gap, 0) * (kept ? 1 : 3);
    cost += 2 - 2 * Math.cos(Math.atan2(box.y - point.y, box.x - point.x) - outward);
    for (const home of homes) cost += home.stiffness * distance(box, home) ** 2;
    return { box, gap, cost };
  }
  function best(candidates, least) {
    let found;
    for (let { box, gap, cost } of candidates.map(priced).sort((a, b) => a.cost - b.cost)) {
      if (cost >= least) break;
      if (taken.some((other) => depth(box, other) > 0)) continue;
      for (const mark of near) cost += mark.weight * Math.max(0, depth(box, mark));
      if (gap + GAP > LEADER) cost += 20 * crossings(point, nearestOn(box, point), taken);
      if (cost < least) [found, least] = [box, cost];
    }
    return found;
  }
  if (!kept) return best(boxes, CLUTTER * (homes.length ? 3 : 1));
  function* anywhere() {
    for (let x = 0; x < width; x += 4) for (let y = 0; y < height; y += 4) yield boxAt(x, y);
  }
  return best(boxes, Infinity) ?? best([...anywhere()], Infinity);
}

// How far each row of a list is below its center.
function stacked(rows) {
  let top = -sum(rows.map((row) => row.point.h + 1)) / 2;
  return rows.map(({ point: { h } }) => (top += h + 1) - (h + 1) / 2);
}

// How many of the boxes a line passes through, roughly.
function crossings(from, to, boxes) {
  const along = (share) => ({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y), w: 0, h: 0 });
  const stops = [0.2, 0.4, 0.6, 0.8].map(along);
  return boxes.filter((box) => stops.some((stop) => depth(box, stop) > 0)).length;
}

// How far two boxes reach into each other. Below 0 they are apart.
function depth(a, b) {
  return Math.min((a.w + b.w) / 2 - Math.abs(a.x - b.x), (a.h + b.h) / 2 - Math.abs(a.y - b.y));
}

function nearestOn({ x, y, w, h }, point) {
  const clamp = (value, center, size) => Math.max(center - size / 2, Math.min(center + size / 2, value));
  return { x: clamp(point.x, x, w), y: clamp(point.y, y, h) };
}

function centerOf(points) {
  const mean = (axis) => sum(points.map((point) => point[axis])) / points.length;
  return { x: mean("x"), y: mean("y") };
}

const within = (center, half, length) => Math.max(half, Math.min(length - half, center));
const distance = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

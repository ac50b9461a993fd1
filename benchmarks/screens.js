(() => {
  // What screens.py measures inside a page. Each check gives a list of faults, in words.

  const SLACK = 2; // pixels: a label's box is a little taller than its letters
  const SMALL = 20; // words, in a picture that must name them all
  const LABELS = ".textpoint text, .annotation-text, .barlayer text";

  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const boxOf = (element) => element.getBoundingClientRect();
  const inSight = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    boxOf(element).width > 0;
  const keyOf = (element) =>
    element.closest("[class*=st-key-]")?.className.match(/st-key-(\S+)/)[1] ?? "the page";
  const nextFrame = () => new Promise(requestAnimationFrame);
  const isOutside = (box, room) =>
    Math.max(room.left - box.left, box.right - room.right) > SLACK ||
    Math.max(room.top - box.top, box.bottom - room.bottom) > SLACK;

  function go(path) {
    history.pushState(null, "", path);
    dispatchEvent(new PopStateEvent("popstate"));
    document.querySelector(":--main").scrollTo(0, 0);
  }

  function screen() {
    return ["finding", "picture", "controls"].flatMap((name) => {
      const part = document.querySelector(`.st-key-${name}`);
      // Streamlit draws no empty container, and a stage need have no controls.
      if (!part && name === "controls" && document.querySelector(".st-key-stage")) return [];
      if (!part || (name === "finding" && !part.textContent.trim())) return `there is no ${name}`;
      const boxes = [part, ...all(":--element", part)].filter(inSight).map(boxOf);
      const below = Math.max(...boxes.map((box) => box.bottom)) - innerHeight;
      const beyond = Math.max(...boxes.map((box) => box.right)) - innerWidth;
      if (below >= 1) return `${name}: ${Math.round(below)} px too low`;
      if (beyond >= 1) return `${name}: ${Math.round(beyond)} px too wide`;
      return scrolls(part, "Height") ? `${name}: part of it is scrolled out of sight` : [];
    });
  }

  function scrolls(element, side) {
    const overflow = getComputedStyle(element)[side === "Width" ? "overflowX" : "overflowY"];
    return overflow !== "visible" && element[`scroll${side}`] > element[`client${side}`] + 1;
  }

  // Code, formulas and tables keep their lines, and may scroll within themselves.
  function phone() {
    const around = new Set([document.querySelector(":--main")]);
    for (let each of all(":--plot")) while ((each = each.parentElement)) around.add(each);
    return [...around]
      .filter((each) => scrolls(each, "Width"))
      .map((each) => `${keyOf(each)} scrolls sideways: it is ${each.scrollWidth} px wide`);
  }

  // The rectangle that an SVG element is cut to.
  function roomOf(label) {
    const clipped = label.closest("[clip-path]");
    const id = clipped?.getAttribute("clip-path").match(/#([^'")]+)/)[1];
    const clip = id && document.getElementById(id)?.querySelector("rect");
    if (!clip) return boxOf(label.ownerSVGElement);
    const [x, y, width, height] = ["x", "y", "width", "height"].map((n) => clip[n].baseVal.value);
    const { e, f } = clipped.getScreenCTM();
    return new DOMRect(x + e, y + f, width, height);
  }

  function labelFaults(plot) {
    const lines = all(LABELS, plot)
      .flatMap((text) => (text.querySelector(".line") ? all(".line", text) : text))
      .filter((line) => line.textContent.trim() && inSight(line))
      .map((line) => ({ text: line.textContent.trim(), box: boxOf(line), room: roomOf(line) }));
    const faults = [];
    for (const [place, { text, box, room }] of lines.entries()) {
      if (isOutside(box, room)) faults.push(`“${text}” is cut off`);
      for (const { text: other, box: its } of lines.slice(0, place)) {
        const across = Math.min(box.right, its.right) - Math.max(box.left, its.left);
        const down = Math.min(box.bottom, its.bottom) - Math.max(box.top, its.top);
        if (Math.min(across, down) > SLACK) faults.push(`“${text}” overlaps “${other}”`);
      }
    }
    // A small picture that labels some of its words names them all, if only in a list.
    const dots = plot.data.filter((trace) => (trace.type ?? "scatter") === "scatter");
    const words = new Set(dots.flatMap((trace) => trace.customdata ?? []).filter((w) => w?.trim));
    const named = (texts, word) =>
      texts.some((text) => ` ${text} `.replace(/[,:·()[\]]/g, " ").includes(` ${word} `)) ||
      texts.some((text) => text.endsWith("…") && word.startsWith(text.slice(0, -1)));
    const labels = lines.map((line) => line.text);
    if (words.size > SMALL || ![...words].some((word) => named(labels, word))) return faults;
    const texts = [...labels, ...all(":--tick-label", plot).map((tick) => tick.textContent)];
    const missing = [...words].filter((word) => word && !named(texts, word));
    return [...faults, ...missing.map((word) => `“${word}” has no label`)];
  }

  async function labels() {
    const found = new Map(); // a chart's name → its faults → the frames that have them
    function note(plot, fault, frame) {
      const faults = found.get(keyOf(plot)) ?? new Map();
      found.set(keyOf(plot), faults.set(fault, [...(faults.get(fault) ?? []), frame]));
    }
    const plots = () => all(":--plot").filter(inSight);
    const moving = () => plots().filter((plot) => plot.layout.meta);
    for (const plot of plots()) for (const fault of labelFaults(plot)) note(plot, fault, "as opened");
    for (const slider of all(".player input[type=range]")) {
      const opening = slider.valueAsNumber;
      for (const frame of [...Array(Number(slider.max) + 1).keys(), opening]) {
        const drawn = () => moving().filter((plot) => plot.data[0].meta === frame);
        const deadline = performance.now() + 20_000;
        do {
          if (performance.now() > deadline) return [`frame ${frame} is never drawn`];
          if (slider.valueAsNumber !== frame) {
            slider.value = frame; // again, if a page that follows its player has moved it
            slider.dispatchEvent(new Event("input", { bubbles: true }));
          }
          await nextFrame();
        } while (!drawn().length);
        for (const plot of drawn()) for (const each of labelFaults(plot)) note(plot, each, frame);
      }
    }
    return [...found].map(([name, faults]) => {
      const some = [...faults].slice(0, 4).map(([fault, at]) => `${fault} (${at.slice(0, 3)})`);
      const frames = new Set([...faults.values()].flat()).size;
      return `${name}: ${faults.size} faults in ${frames} frames: ${some.join("; ")}`;
    });
  }

  const hasTheme = (theme) =>
    getComputedStyle(document.querySelector(".stApp")).colorScheme === theme &&
    !document.getAnimations().some((each) => each instanceof CSSTransition && each.playState === "running");

  async function axe(notOurs) {
    const { violations } = await window.axe.run({ resultTypes: ["violations"], elementRef: true });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => {
        const ours = nodes.filter(({ element }) => !notOurs[id] || !element.matches(notOurs[id]));
        if (!ours.length) return [];
        const [{ element, html, failureSummary }] = ours;
        const why = failureSummary.split("\n")[1].trim();
        return `${id}, ${ours.length}×, first in ${keyOf(element)}: ${html.slice(0, 160)} ${why}`;
      });
  }

  return { go, screen, phone, labels, hasTheme, axe };
})();

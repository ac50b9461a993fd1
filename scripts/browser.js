// Runs before the app's own scripts, and defines `isDrawn()` for `wait_until_drawn` in browser.py.
// It takes the numbers of some fields and values in Streamlit's protocol.

({ rerun, started, finished, interrupted }) => {
  const DEBOUNCE_MILLISECONDS = 500; // a timer this short stands for work that is put off
  const NARROWEST_CHART = 150; // pixels, as Streamlit draws it
  const pending = new Set(); // such timers, and uploads
  let run = "asked"; // then "started", then "finished"

  // The top level of a protobuf message, as field number → value, or length if it is nested.
  function fieldsOf(data) {
    const bytes = ArrayBuffer.isView(data) ? data : new Uint8Array(data);
    const fields = new Map();
    let at = 0;
    function varint() {
      let value = 0;
      for (let scale = 1; ; scale *= 128) {
        value += (bytes[at] & 127) * scale;
        if (!(bytes[at++] & 128)) return value;
      }
    }
    while (at < bytes.length) {
      const [tag, value] = [varint(), varint()];
      fields.set(tag >> 3, value);
      if ((tag & 7) === 2) at += value;
    }
    return fields;
  }
  function receive({ data }) {
    const fields = fieldsOf(data);
    if (fields.has(started)) run = "started";
    const ended = fields.has(finished) && fields.get(finished) !== interrupted;
    if (ended && run === "started") run = "finished";
  }
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) {
    this.addEventListener("message", receive);
    if (fieldsOf(data).has(rerun)) run = "asked";
    send.call(this, data);
  };

  const { send: upload } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (body) {
    pending.add(this);
    this.addEventListener("loadend", () => pending.delete(this));
    upload.call(this, body);
  };

  const { setTimeout: set, clearTimeout: clear } = window;
  window.setTimeout = (callback, milliseconds = 0, ...rest) => {
    const timer = set(() => (pending.delete(timer), callback(...rest)), milliseconds);
    if (milliseconds <= DEBOUNCE_MILLISECONDS) pending.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => (pending.delete(timer), clear(timer));

  const has = (selector) => document.querySelector(selector) !== null;
  // A chart is drawn again some frames after its place has changed, as when the sidebar slides in.
  const fits = (chart) =>
    Math.abs(chart.querySelector(".main-svg")?.getAttribute("width") - Math.max(chart.clientWidth, NARROWEST_CHART)) < 2;
  const isIdle = () =>
    run === "finished" &&
    !pending.size &&
    has("[data-testid=stApp][data-test-script-state=notRunning]") &&
    has(".st-key-navigation[role], [data-testid=stException]") && // a page's last script sets the role
    !has("[data-testid=stSkeleton], [data-stale=true]") &&
    [...document.querySelectorAll("[data-testid=stPlotlyChart]")].every(
      (chart) => !chart.offsetParent || fits(chart),
    );

  // Called once a frame. React hands work on from one frame to the next, so it takes a few.
  let idleFrames = 0;
  window.isDrawn = () => {
    idleFrames = isIdle() ? idleFrames + 1 : 0;
    if (idleFrames < 4) return false;
    idleFrames = 0;
    return true;
  };
};

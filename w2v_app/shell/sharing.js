// The Copy link button. sharing.py gives it the link's values, its label and its remarks.

const MARKUP = `
  <button type="button" aria-describedby="copy-link-remarks">
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M10 7H7a5 5 0 0 0 0 10h3M14 7h3a5 5 0 0 1 0 10h-3M8 12h8"/></svg>
    <span></span>
  </button>
  <div class="panel">
    <strong role="status"></strong>
    <input readonly aria-label="The link">
    <div id="copy-link-remarks"></div>
  </div>`;
const LOCAL = "This address is your own computer's, so the link opens only here.";

export default function ({ data, parentElement }) {
  const root = parentElement.querySelector(".copy-link") ?? build(parentElement);
  const before = root.shown;
  root.shown = data;
  root.querySelector("span").textContent = data.label;
  const remarks = data.remarks.length ? data.remarks : ["It opens this picture in any browser."];
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  root.querySelector("#copy-link-remarks").replaceChildren(
    ...(local ? [...data.remarks, LOCAL] : remarks).map((textContent) =>
      Object.assign(document.createElement("p"), { textContent }),
    ),
  );
  if (!root.dataset.state || before.query === data.query) return;
  // The click also ended an edit, whose value has only now come back from the server.
  // A new label means that the link would hold something that the visitor has not agreed to.
  if (before.label === data.label) copy(root);
  else tell(root, "failed", "The page has changed. Copy the link again.");
}

function build(parent) {
  const root = Object.assign(document.createElement("div"), { className: "copy-link" });
  root.innerHTML = MARKUP;
  parent.append(root);
  root.querySelector("button").onclick = () => {
    root.querySelector("button").focus(); // Safari does not focus a button that is clicked
    copy(root);
  };
  root.querySelector("input").onfocus = (event) => event.target.select();
  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape") tell(root, "", "");
  });
  root.addEventListener("focusout", (event) => {
    if (!root.contains(event.relatedTarget)) tell(root, "", "");
  });
  return root;
}

function address({ query, animations }) {
  const paused = [];
  for (const [name, usual] of Object.entries(animations)) {
    const chart = document.querySelector(`.st-key-chart-${name} :--plot`);
    const frame = chart?.data?.[0]?.meta ?? usual;
    if (frame !== usual) paused.push(`at.${name}=${frame}`);
  }
  const values = [...paused, ...query.split("&").filter((v) => v && !v.startsWith("at."))];
  // Community Cloud shows the app in a frame, whose path has /~/+ before the page.
  const path = location.pathname.replace(/\/~\/\+(\/|$)/, "/");
  return location.origin + path + (values.length ? "?" + values.join("&") : "");
}

async function copy(root) {
  const box = root.querySelector("input");
  box.value = address(root.shown);
  tell(root, "copying", "");
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    // There is no clipboard API over plain http, and a frame may be denied it.
    box.focus();
    box.select();
    if (!document.execCommand("copy")) return tell(root, "failed", "Copy the link from here:");
  }
  tell(root, "copied", "Link copied");
}

function tell(root, state, message) {
  root.dataset.state = state;
  root.querySelector("strong").textContent = message;
}

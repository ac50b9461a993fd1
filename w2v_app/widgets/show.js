// A list of the cells that take a click, since the grid is a canvas that takes every move for one.
// It is in sight while it has the focus: arrows or letters move in it, and Enter chooses.

const MARKUP = `<select size="8" aria-label="Choose from the table"></select><small>↑ ↓ to move, Enter to choose</small>`;

export default function ({ data: choices, parentElement, setTriggerValue }) {
  if (!parentElement.querySelector(".cell-list")) {
    parentElement.insertAdjacentHTML("beforeend", `<div class="cell-list">${MARKUP}</div>`);
  }
  const list = parentElement.querySelector("select");
  function fill() {
    const at = Math.min(Math.max(list.selectedIndex, 0), choices.length - 1);
    list.replaceChildren(...choices.map((text) => new Option(text)));
    list.selectedIndex = at;
  }
  const choose = () => setTriggerValue("cell", list.selectedIndex);
  list.onfocus = fill; // and not before, since a table may be long
  list.onclick = choose;
  list.onkeydown = ({ key }) => {
    if (key === "Enter") choose();
  };
  if (list === document.activeElement) fill();

  function fromGrid(event) {
    if (!event.key.startsWith("Arrow") || !event.target.closest(":--table-canvas")) return;
    event.preventDefault();
    event.stopPropagation();
    list.focus();
  }
  const table = list.closest("[class*=st-key-clickable-]");
  table?.addEventListener("keydown", fromGrid, true);
  return () => table?.removeEventListener("keydown", fromGrid, true);
}

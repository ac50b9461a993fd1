// What Streamlit cannot be told about the navigation and tables, for keyboards and screen readers.

export default function () {
  if (!window.holdsCharts) holdCharts(); // in internals/hold_charts.js
  window.holdsCharts = true;

  const navigation = document.querySelector(".st-key-navigation");
  navigation?.setAttribute("role", "navigation");
  navigation?.setAttribute("aria-label", "Pages");
  for (const link of navigation?.querySelectorAll("a") ?? []) {
    link.ariaCurrent = link.closest(".st-key-here") ? "page" : null;
  }

  // Streamlit's "Skip to main content" stops before the navigation. This goes on past it.
  function skip(event) {
    const start = document.querySelector(".st-key-heading, .st-key-hero");
    if (!start || !event.target.closest?.(":--skip-link")) return;
    event.preventDefault();
    event.stopPropagation();
    start.tabIndex = -1;
    start.focus();
  }
  // Tabbing into a grid would select its first cell, which counts as a click.
  function pass(event) {
    const grid = "[class*=st-key-clickable-] :is(:--table-canvas:focus-visible, :--table-canvas *)";
    if (event.target.matches?.(grid)) event.stopPropagation();
  }
  document.addEventListener("click", skip, true);
  window.addEventListener("focusin", pass, true);
  return () => {
    document.removeEventListener("click", skip, true);
    window.removeEventListener("focusin", pass, true);
  };
}

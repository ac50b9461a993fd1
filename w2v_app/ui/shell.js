// What Streamlit cannot say of the app's own navigation, for the keyboard and for screen readers.

export default function () {
  const navigation = document.querySelector(".st-key-navigation");
  navigation?.setAttribute("role", "navigation");
  navigation?.setAttribute("aria-label", "Pages");
  for (const link of navigation?.querySelectorAll("a") ?? []) {
    link.ariaCurrent = link.closest(".st-key-here") ? "page" : null;
  }

  // Streamlit's "Skip to main content" stops before the navigation. This goes on past it.
  function skip(event) {
    const start = document.querySelector(".st-key-heading, .st-key-hero");
    if (!start || !event.target.closest?.("[data-testid=stSkipToContent]")) return;
    event.preventDefault();
    event.stopPropagation();
    start.tabIndex = -1;
    start.focus();
  }
  document.addEventListener("click", skip, true);
  return () => document.removeEventListener("click", skip, true);
}

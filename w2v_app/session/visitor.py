"""Ties a browser to its workspace.

The key lives in the browser's local storage: a URL would leak it, and Streamlit Community Cloud
hides cookies from apps. A new session starts with a new key, and a small script answers with the
one that the browser already has, if any. The browser also keeps a list of what the workspace
holds, since a server that has restarted cannot know what it has lost.
"""

import threading

import streamlit as st

from w2v_app.jobs.budget import ServerLimits
from w2v_app.jobs.server import Server, is_key, new_key
from w2v_app.jobs.workspace import Workspace

_SCRIPT = """
export default function ({ data, setStateValue }) {
  const name = "word-vector-lab-workspace", list = "word-vector-lab-inventory";
  let known = false;
  try {
    if (!/^[0-9a-f]{48}$/.test(localStorage.getItem(name))) localStorage.setItem(name, data.key);
    const key = localStorage.getItem(name);
    known = key !== data.key;
    if (!known) localStorage.setItem(list, data.inventory);
    else setStateValue("stored", { key, inventory: localStorage.getItem(list), not: data.key });
  } catch {
    // Storage is blocked, so the workspace lasts as long as this tab's connection.
  }
  document.documentElement.toggleAttribute("data-first-visit", !known && !data.adopted);
}
"""


def workspace() -> Workspace:
    """This visitor's workspace. It can be asked for in callbacks and fragments too."""
    return _tab(st.session_state.setdefault("_workspace_key", new_key()))


def recognize() -> None:
    """Ask the browser for its key. Its answer reruns the page."""
    keeper = st.components.v2.component("workspace_key", js=_SCRIPT)
    space, before = workspace(), st.session_state.get("_kept", {})
    data = {
        "key": st.session_state["_workspace_key"],
        "inventory": visitors().inventory(space),
        "adopted": "_adopted" in st.session_state,
    }
    if before.get("key") == data["key"]:  # a tab that lost its connection may outlast its workspace
        visitors().report_losses(before["inventory"], space)
    st.session_state["_kept"] = data
    with st.container(key="unseen"):
        keeper(key="_keeper", data=data, on_stored_change=_adopt)


def _adopt() -> None:
    stored = st.session_state["_keeper"].get("stored")
    if isinstance(stored, dict) and is_key(stored.get("key")):
        st.session_state["_workspace_key"] = stored["key"]
        st.session_state["_adopted"] = True
        visitors().report_losses(stored.get("inventory"), workspace())


def _leave(space: Workspace) -> None:
    space.visitor.close_tab()


@st.cache_resource(scope="session", max_entries=1, on_release=_leave, show_spinner=False)
def _tab(key: str) -> Workspace:
    return visitors().enter(key)


@st.cache_resource(show_spinner=False)
def visitors() -> Server:
    st.secrets.load_if_toml_exists()  # which copies them into the environment
    everyone = Server(ServerLimits.from_environment())
    threading.Thread(target=everyone.sweep_forever, name="sweeper", daemon=True).start()
    return everyone

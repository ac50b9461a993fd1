"""Pages run through Streamlit's AppTest, with no browser."""

import json
from unittest.mock import Mock
from urllib.parse import parse_qsl

import pytest
import streamlit as st
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from w2v_app.jobs.server import Server
from w2v_app.session.link import PAGES
from w2v_app.session.visitor import visitors
from w2v_app.widgets.views import views_of

st.get_option("server.port")  # read config.toml now, before a test changes folder


class Visit:
    """One visitor's tab. `app` is the AppTest; a traceback on the page fails the test."""

    def __init__(self, app, link):
        self.app = app
        self.app.query_params.update({name: str(value) for name, value in link.items()})
        self.run()

    def run(self):
        self.app.run()
        for error in self.app.exception:
            pytest.fail("\n".join([*error.stack_trace, error.message]), pytrace=False)
        return self

    def set(self, name, value):
        """Change the control that has this name in the link."""
        if name == "view" and not views_of(self.page)[value].main:
            name = "more-views"
        (widget,) = [node for node in self.app._tree if getattr(node, "key", None) == name]
        widget.set_value(value)
        return self.run()

    def press(self, label):
        next(button for button in self.app.button if button.label == label).click()
        return self.run()

    def finish(self):
        """Wait for this visitor's runs to end, and draw the page again."""
        for run in self.workspace.runs:
            assert run.job.ended.wait(120)
        return self.run()

    def upload(self, name, data):
        """Give a file to the page's first uploader."""
        uploader = self.app.main.file_uploader[0]
        file = (name, data, "application/octet-stream")
        uploader.set_value([file] if uploader.proto.multiple_files else file)
        return self.run()

    def pick(self, name, label):
        """Choose from a menu as the browser does, by what the entry says."""
        states, menu = self.app._tree.get_widget_states(), self.app.selectbox(key=name)
        assert label in menu.options
        next(each for each in states.widgets if each.id == menu.id).string_value = label
        self.app._run(states)
        assert not self.app.exception
        return self

    def follow(self, label):
        """Click a link to a page."""
        page, link = self.links[label]
        self.app.query_params = link
        self.app.switch_page(PAGES[page].script)
        return self.run()

    @property
    def page(self):
        return next(name for name, each in PAGES.items() if each.title == self.app.title[0].value)

    @property
    def workspace(self):
        return visitors().enter(self.app.session_state["_workspace_key"])

    @property
    def link(self):
        return dict(self.app.query_params)

    @property
    def links(self):
        """Label → (page, values) for every link to a page."""
        protos = [node.proto for node in self.app.get("page_link")]
        return {p.label: (p.page or "home", dict(parse_qsl(p.query_string))) for p in protos}

    @property
    def charts(self):
        return self.app.get("plotly_chart")

    @property
    def frames(self):
        """Those of the first chart, an animation: for each, the changes to its traces."""
        return json.loads(json.loads(self.charts[0].proto.spec)["layout"]["meta"])

    @property
    def text(self):
        """All prose and messages, as a reader would see them."""
        kinds = ("title", "header", "subheader", "markdown", "caption")
        kinds += ("info", "success", "warning", "error")
        joined = "\n".join(node.value for kind in kinds for node in self.app.get(kind))
        return joined.replace("\\", "").replace("\u2060", "")


@pytest.fixture
def light_server(monkeypatch):
    # Every AppTest would search all installed packages for components. The app uses none.
    monkeypatch.setattr(BidiComponentManager, "discover_and_register_components", Mock())
    # Each cleared cache would leave one more thread that collects garbage until the tests end.
    monkeypatch.setattr(Server, "sweep_forever", Mock())


@pytest.fixture
def visit(repository, light_server):
    """`visit("training", corpus="village", dim=3)` opens a page as a new visitor would."""

    def open_page(page="home", /, **link):
        app = AppTest.from_file(str(repository / "app.py"), default_timeout=60)
        return Visit(app.switch_page(PAGES[page].script), link)

    return open_page


@pytest.fixture
def visit_script(tmp_path, repository, light_server):
    """`visit_script(body, **link)` draws some lines of Python inside the shell, as Home."""
    st.cache_resource.clear()
    (tmp_path / "pages").mkdir()
    for page in PAGES.values():
        (tmp_path / page.script).touch()

    def open_script(body, /, **link):
        lines = "".join(f"    {line.strip(' ')}\n" for line in body.strip().split("\n"))
        (tmp_path / "app.py").write_text(
            "import streamlit as st\n"
            "from w2v_app.shell import layout\n"
            "from w2v_app.session import link\n"
            "from w2v_app.widgets import controls, models, show, sidebar, slow, vectors\n"
            f"with layout.page('home'):\n{lines}",
            encoding="utf-8",
        )
        return Visit(AppTest.from_file(str(tmp_path / "app.py"), default_timeout=60), link)

    return open_script

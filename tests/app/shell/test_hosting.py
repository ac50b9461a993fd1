"""What a host sets up, as a visitor meets it: downloaded vectors, and workspaces that expire."""

import gzip
import hashlib
import json
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
import streamlit as st
from huggingface_hub import constants
from safetensors.numpy import save
from streamlit.runtime.caching import clear_session_resource_cache

from w2v_app.jobs.server import Server
from w2v_app.session import visitor
from w2v_app.sources import downloads

WORDS = ["king", "queen", "apple"]
MATRIX = np.array([[1, 0], [0.8, 0.6], [-0.6, 0.8]], "f4")
SET, TABLE = "glove-wiki-gigaword-50", "hf:owner/tiny"
LINES = "".join(f"{word} {x} {y}\n" for word, (x, y) in zip(WORDS, MATRIX, strict=True))
PACKED = gzip.compress(LINES.encode())
TOKENS = {"model": {"vocab": {"Ġking": 0, "Ġqueen": 1, "Ġapple": 2, "ing": 3}}, "added_tokens": []}
FILES = {
    f"/{SET}/{SET}.gz": PACKED,
    "/owner/tiny/resolve/main/tokenizer.json": json.dumps(TOKENS).encode(),
    "/owner/tiny/resolve/main/model.safetensors": save({"wte.weight": MATRIX[[0, 1, 2, 0]]}),
}


@pytest.fixture(autouse=True)
def restarted():
    st.cache_resource.clear()
    yield
    st.cache_resource.clear()


@pytest.fixture
def asked(monkeypatch, tmp_path):
    """The paths asked of a server that stands in for GitHub's releases and for the Hub."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            paths.append(self.path)
            body = FILES.get(self.path, b"")
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", hashlib.sha256(body).hexdigest())
            self.send_header("X-Repo-Commit", "0" * 40)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(FILES.get(self.path, b""))

    paths = []
    with HTTPServer(("127.0.0.1", 0), Handler) as served:
        threading.Thread(target=served.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{served.server_port}"
        told = {"words": 3, "dim": 2, "size": len(PACKED), "md5": hashlib.md5(PACKED).hexdigest()}
        monkeypatch.setitem(downloads.PRETRAINED, SET, replace(downloads.PRETRAINED[SET], **told))
        monkeypatch.setattr(downloads, "RELEASES", address)
        for name, value in {
            "ENDPOINT": address,
            "HUGGINGFACE_CO_URL_TEMPLATE": address + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
            "HF_HUB_DISABLE_TELEMETRY": True,
        }.items():
            monkeypatch.setattr(constants, name, value)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield paths
        served.shutdown()


@pytest.mark.parametrize(
    ("name", "title"), [(SET, "GloVe, 50 dimensions"), (TABLE, "owner/tiny, token table")]
)
def test_what_the_host_downloads_a_visitor_can_choose(visit, w2v, asked, name, title):
    page = visit("explore", view="near", vectors=name, word="king")
    assert title not in page.app.selectbox(key="vectors").options
    assert not page.app.dataframe
    assert asked == []  # a link starts no download

    w2v("download", name)
    assert set(asked) <= set(FILES)
    asked.clear()
    page = visit("explore", view="near", corpus="toy", word="king").pick("vectors", title)
    for button in [each.label for each in page.app.main.button if each.label.startswith("Open")]:
        page.press(button)
    near = page.finish().app.dataframe[0].value
    assert near["word"].tolist() == ["queen", "apple"]
    assert near["cosine"].tolist() == pytest.approx([0.8, -0.6], abs=1e-3)
    assert page.link["vectors"] == name
    assert asked == []


def test_a_workspace_lasts_its_minutes_after_the_last_tab_and_its_loss_is_told(visit, monkeypatch):
    minutes = [0]
    monkeypatch.setenv("W2V_KEEP_MINUTES", "30")
    monkeypatch.setattr(visitor, "Server", lambda limits: Server(limits, lambda: 60 * minutes[0]))
    page = visit("corpus", view="text", add="paste").set("pasted", "red green blue")
    page.press("Use this text")

    def after(waited, *, closed):
        if closed:
            clear_session_resource_cache("test session id")  # as when a connection ends
        minutes[0] += waited
        visitor.visitors().sweep()
        return page.run().text

    for waited, closed in [(600, False), (29, True), (29, True)]:
        assert "not in your workspace" not in after(waited, closed=closed)
    told = after(30, closed=True)
    assert "you were away for more than 30 minutes" in told
    assert "Your text “red green blue”" in told
    assert "not in your workspace" in told

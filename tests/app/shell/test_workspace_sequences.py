"""Whatever is added, chosen, trained, removed or refreshed, the page shows what was chosen."""

import io
import random
import re
import zipfile

import numpy as np
import streamlit as st

from w2v_core.models import cost

PAGE = """
from w2v_app.views.corpus.text import new_corpus
st.session_state.got = None
if st.query_params.get("vectors") != "open": new_corpus.draw()
st.session_state.got = vectors.in_use(outdated=False)
"""
TOY = "king"
SEEDS, STEPS = range(2), 25


def file_of(kind, word):
    """Each file is known by one word that no other has."""
    if kind == "vectors":
        return f"{word} 1 0\nother 0 1\n".encode()
    return f'{{"text": "{word} is here and {word} is there"}}\n'.encode()


class Visitor:
    """Acts on the page, and keeps its own account of what should be there."""

    def __init__(self, open_page, seed):
        self.open_page, self.random = open_page, random.Random(seed)
        self.page = open_page(PAGE)
        self.labels = {}  # (kind, word) → its entry in the menu when it was added
        self.chosen = {"corpus": TOY, "vectors": None}
        self.trained = set()  # of the corpora's words
        self.did = set()

    def act(self):
        acts = [self.add] * 4 + [self.choose, self.train, self.remove] * 2
        act = self.random.choice([*acts, self.remove_run, self.refresh])
        if act() is not False:
            self.did.add(act.__name__)
            self.check()

    def add(self):
        kind, word = self.random.choice(list(self.chosen)), self.random.choice(["ant", "bee", "ox"])
        name = self.random.choice(["a", "a", "b"]) + (".txt" if kind == "vectors" else ".zip")
        if kind == "vectors":
            self.page.pick("vectors", "Open a file…").upload(name, file_of(kind, word))
        else:
            self.page.upload(name, zipped(file_of(kind, word))).press("Use these files")
        self.did.add("add again" if (kind, word) in self.labels else "add")
        self.chosen |= {"vectors": None, kind: word}
        menu = self.page.app.selectbox(key=kind)
        self.labels.setdefault((kind, word), menu.format_func(menu.value))

    def choose(self):
        if not self.labels:
            return False
        (kind, word), label = self.random.choice(list(self.labels.items()))
        if kind == "corpus" and self.chosen["vectors"]:
            self.page.pick("vectors", "Trained here")
        self.page.pick(kind, label)
        self.chosen |= {"vectors": None, kind: word}

    def train(self):
        if self.chosen["vectors"] or self.chosen["corpus"] in self.trained:
            return False
        self.page.press("Train").finish()
        self.trained.add(self.chosen["corpus"])

    def remove(self):
        if not self.labels:
            return False
        kind, word = self.random.choice(list(self.labels))
        title = self.labels.pop((kind, word)).removeprefix("Yours: ")
        (name,) = [n for n, each in self.page.workspace.files.titles.items() if each == title]
        self.page.set(f"remove-{name}", True)
        assert f"Removed **{title}**" in self.page.text
        if self.chosen[kind] == word:
            self.chosen[kind] = TOY if kind == "corpus" else None
            self.did.add("remove what is chosen")
        if kind == "corpus":
            self.trained.discard(word)

    def remove_run(self):
        if not self.trained:
            return False
        word = self.random.choice(sorted(self.trained))
        (job,) = [run.job for run in self.page.workspace.runs if word in run.job.value.vectors]
        self.page.set(f"remove-{job.number}", True)
        self.trained.remove(word)

    def refresh(self):
        before, self.page = self.page, self.open_page(PAGE, **self.page.link)
        self.page.app.session_state["_workspace_key"] = before.app.session_state["_workspace_key"]
        self.page.run()

    def check(self):
        page, got = self.page, self.page.app.session_state["got"]
        assert not page.app.warning
        assert not page.app.error
        assert not re.search("my-[0-9a-f]", page.text)
        kind = "vectors" if self.chosen["vectors"] else "corpus"
        word = self.chosen[kind]
        if kind == "corpus" and word not in self.trained:
            assert got is None
        else:
            assert (word in got.vectors, got.trained_here) == (True, kind == "corpus")
            assert kind == "corpus" or np.array_equal(got.vectors.matrix, np.eye(2))
        menu = page.app.selectbox(key=kind)
        own = [label for (each, _), label in self.labels.items() if each == kind]
        assert [label for label in menu.options if label.startswith("Yours")] == own
        assert len(set(menu.options)) == len(menu.options)
        shown = self.labels.get((kind, word), "Four sentences (toy)")
        assert menu.format_func(menu.value) == shown
        assert sum(label.startswith("Train (") for label in page.links) == len(self.trained)


def zipped(data):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("posts.jsonl", data)
    return stream.getvalue()


def test_the_page_shows_what_was_chosen(visit_script, monkeypatch):
    monkeypatch.setattr(
        cost, "training", lambda *_: cost.Cost(seconds=30, memory=0)
    )  # so it is listed
    did = set()
    for seed in SEEDS:
        st.cache_resource.clear()  # or the toy would be trained already
        visitor = Visitor(visit_script, seed)
        for _ in range(STEPS):
            visitor.act()
        did |= visitor.did
    acts = {"add", "add again", "choose", "train", "remove", "remove_run", "refresh"}
    assert did == {*acts, "remove what is chosen"}

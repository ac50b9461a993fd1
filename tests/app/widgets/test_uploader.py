"""What an uploader offers is accepted, however full the server is."""

import numpy as np
import pytest
import streamlit as st

import w2v_core as w2v
from w2v_app.jobs.uploads import UPLOADER_MB
from w2v_core.io.vectors.load import Opened


@pytest.fixture
def small_server(monkeypatch, visit_script):
    monkeypatch.setenv("W2V_MEMORY_MB", "500")
    yield visit_script
    st.cache_resource.clear()


def box(page):
    return page.app.get("file_uploader")[0]


def hold(page, megabytes):
    vectors = w2v.Vectors(["a"], np.ones((1, int(megabytes * 250_000)), np.float32))
    page.workspace.add_opened(Opened("held.bin", "binary", vectors), str(megabytes))
    return page.run()


ADDING = "from w2v_app.views.corpus.text import new_corpus\nnew_corpus.draw()"


@pytest.mark.parametrize(("held", "offer"), [(0.1, 3), (14, 1)])
def test_text_as_large_as_the_offer_is_read_and_kept(small_server, held, offer):
    page = hold(small_server(ADDING), held)
    assert box(page).proto.max_upload_size_mb == offer
    ranks = np.random.default_rng(0).zipf(1.25, (offer * 12_000, 20)) % 20_000
    prose = "\n".join(" ".join(map("word{}".format, row)) + "." for row in ranks.tolist())
    box(page).set_value([("a.txt", prose.encode()[: offer * UPLOADER_MB], "text/plain")])
    assert len(page.run().press("Use these files").workspace.corpora) == 1


def test_vectors_as_large_as_the_offer_are_read_and_kept(small_server):
    page = small_server("from w2v_app.widgets import uploaders\nuploaders.open_vector_file()")
    page = hold(page, 14)
    rows = box(page).proto.max_upload_size_mb * UPLOADER_MB // 408 - 1
    row = np.full(100, 0.3, np.float32).tobytes()
    data = b"%d 100\n" % rows + b"".join(b"w%06d " % number + row for number in range(rows))
    box(page).set_value(("v.bin", data, "application/octet-stream"))
    assert len(page.run().workspace.opened) == 2


def test_a_chosen_file_stays_when_the_room_shrinks(small_server):
    page = small_server(ADDING)
    box(page).set_value([("a.txt", b"a few words", "text/plain")])
    page = hold(page.run(), 21)
    assert "room for only 300 kB" in page.text
    assert len(page.press("Use these files").workspace.corpora) == 1


def test_a_fasttext_model_is_uploaded_and_answers_for_an_unseen_word(visit, datapath):
    page = visit("explore", vectors="open")
    page.upload("model.bin", datapath("crime-and-punishment.bin").read_bytes())
    [opened] = page.workspace.opened.values()
    assert (opened.format, "landladies" in opened.vectors) == ("fasttext", False)
    page.app.query_params["word"] = "landladies"
    [(nearest, _)] = opened.vectors.neighbors("landladies", 1)
    assert nearest in page.run().finish().text
    assert not page.app.error

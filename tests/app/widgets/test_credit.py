"""Wherever a model is saved again, its source, license and scores go with it."""

from w2v_app.sources.vectors import REFERENCE_PATH
from w2v_app.widgets import show
from w2v_core import load_model
from w2v_core.files.streams import Upload
from w2v_core.io.vectors.load import open_vectors


def assert_credited(file):
    about = open_vectors(file).about
    assert "CC BY-SA" in about["license"]
    assert "Wikipedia" in about["source"]
    assert about["scores"] == open_vectors(REFERENCE_PATH).about["scores"]


def test_converted(w2v):
    w2v("convert", "reference", "copy.w2v")
    assert_credited("copy.w2v")


def test_saved_from_python(tmp_path):
    load_model(REFERENCE_PATH).save(tmp_path / "copy.w2v")
    assert_credited(tmp_path / "copy.w2v")


def test_downloaded(visit_script, monkeypatch):
    makers = {}
    monkeypatch.setattr(show, "download", lambda _, name, make, **__: makers.update({name: make}))
    page = visit_script("vectors.in_use()", vectors="reference")
    page.app.session_state["save-reference"] = True
    page.run()
    assert_credited(Upload("copy.w2v", makers["reference.w2v"]()))

"""Opening vector files in the app, and starting it with a corpus or vectors."""

import pytest

from w2v_app import preload
from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_core.model import model_to_bytes
from w2v_core.models.train import train

IN_USE = "st.session_state.got = None\nst.session_state.got = vectors.in_use()"
GLOVE = b"cat 1 0\ndog 0.9 0.1\n*car* 0 1\n"


def got(page):
    return page.app.session_state["got"]


def upload(page, name, data):
    page.app.file_uploader[0].set_value((name, data, "application/octet-stream"))
    return page.run()


def test_vectors_are_trained_here_unless_others_are_chosen(visit_script):
    page = visit_script(IN_USE)
    assert got(page).trained_here
    assert got(page).corpus is load_built_in("toy")
    page.app.session_state["save-toy"] = True
    assert len(page.run().app.get("download_button")) == 6  # the model file and five formats


def test_a_word_that_a_format_cannot_hold_is_mended_with_a_note(visit_script):
    table = b"word,d1,d2\nnew york,1,0\nparis,0,1\n"
    page = upload(visit_script(IN_USE, vectors="open"), "cities.csv", table)
    page.app.session_state["save-cities"] = True
    assert page.run().text.count("Written with underscores") == 3


def test_an_uploaded_file_is_used_and_no_other_visitor_gets_it(visit_script):
    page = upload(visit_script(IN_USE, vectors="open"), "pets.txt", GLOVE)
    assert got(page).vectors.neighbors("cat", 1)[0][0] == "dog"
    assert (got(page).model, got(page).corpus) == (None, None)
    stranger = visit_script(IN_USE, **page.link)
    assert got(stranger) is None
    assert "that are not here" in stranger.text


def test_only_the_first_words_can_be_read(visit_script):
    page = visit_script(IN_USE, vectors="open")
    page.app.number_input[0].set_value(2)
    assert list(got(upload(page, "pets.txt", GLOVE)).vectors.words) == ["cat", "dog"]


def test_a_model_file_comes_back_with_its_settings_history_and_corpus(visit_script):
    toy = load_built_in("toy")
    model = train(toy, settings_for(toy, epochs=7, seed=3))
    page = upload(visit_script(IN_USE, vectors="open"), "mine.w2v", model_to_bytes(model))
    assert (got(page).model.settings, got(page).model.history) == (model.settings, model.history)
    assert got(page).corpus is toy
    assert "epochs 7" in page.text


def test_a_bad_file_is_refused_and_what_was_open_stays(visit_script):
    page = upload(visit_script(IN_USE, vectors="open"), "pets.txt", GLOVE)
    name = page.link["vectors"]
    upload(page.set("vectors", "open"), "letter.txt", b"Dear reader,\nthis is prose.\n")
    assert page.app.error
    assert len(got(page.set("vectors", name)).vectors) == 3


@pytest.mark.parametrize("kind", ["path", "hub"])
def test_a_link_cannot_name_a_path_or_start_a_download(visit_script, tmp_path, kind):
    (tmp_path / "pets.txt").write_bytes(GLOVE)
    name = tmp_path / "pets.txt" if kind == "path" else f"hf:{tmp_path}"
    page = visit_script(IN_USE, vectors=name)
    assert got(page) is None
    assert "that are not here" in page.text


def test_the_app_opens_on_what_it_was_started_with(visit_script, tmp_path, monkeypatch):
    (tmp_path / "pets.txt").write_bytes(GLOVE)
    (tmp_path / "story.txt").write_text("the cat sat\nthe dog sat\n")
    monkeypatch.setenv(preload.CORPUS_VARIABLE, str(tmp_path / "story.txt"))
    assert "cat" in got(visit_script(IN_USE, epochs=1)).corpus.words
    monkeypatch.setenv(preload.VECTORS_VARIABLE, str(tmp_path / "pets.txt"))
    page = visit_script(IN_USE)
    assert got(page).name == "pets.txt"
    assert str(tmp_path) not in page.text + str(page.app.selectbox(key="vectors").options)


def test_an_opened_file_is_announced_and_its_downloads_keep_its_name(visit_script):
    page = upload(visit_script(IN_USE, vectors="open"), "glove.6B.2d.txt", GLOVE)
    assert "Opened glove.6B.2d.txt: 3 words" in page.text
    assert "GloVe text" in page.text
    page.app.session_state["save-glove-6B-2d"] = True
    assert len(page.run().app.get("download_button")) == 5


def test_a_question_file_outlasts_a_refresh_until_it_is_removed(visit):
    page = visit("analogies", view="score", questions="own")
    page.set("question-file-0", ("quiz.txt", b"man king woman queen\n", "text/plain"))
    refreshed = visit("analogies", **page.link)
    assert "From quiz.txt" not in refreshed.text
    refreshed.app.session_state["_workspace_key"] = page.app.session_state["_workspace_key"]
    assert "From quiz.txt" in refreshed.run().text
    assert "From quiz.txt" not in refreshed.press("Remove").text

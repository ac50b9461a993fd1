"""A saved model finds the text that made it."""

import io
import json
import zipfile

import pytest

from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.sources.origins import Origin
from w2v_core import load_model, read_corpus, train
from w2v_core.files.streams import Upload
from w2v_core.model import model_to_bytes

LETTERS = (
    b"year,place,text\n1950,Bern (old),the cat sat on the mat\n1955,Rome,the dog sat on the mat\n"
    b"1970,Bern (old),a fox ran by the river\n1980,Rome,a hen ran by the barn\n"
)


def letters(name="letters.csv"):
    return read_corpus(Upload(name, LETTERS), column="text")


def saved(corpus):
    return model_to_bytes(train(corpus, settings_for(corpus, dim=4, epochs=1, min_count=1)))


def as_saved_by_0_2_0(data):
    """That release kept no digest of the text alone."""
    before, stream = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    header = json.loads(before.read("header.json"))
    del header["source"]["text"]
    with zipfile.ZipFile(stream, "w") as archive:
        for name in before.namelist():
            part = json.dumps(header) if name == "header.json" else before.read(name)
            archive.writestr(name, part)
    return stream.getvalue()


def filters_found(source, whole):
    tried = source.conditions_on(whole)
    return [each for each in tried if source.matches(whole.where(each) if each else whole)]


@pytest.mark.parametrize("release", [bytes, as_saved_by_0_2_0])
@pytest.mark.parametrize(
    "conditions", [[], ["year<1960"], ["place=Bern (old)"], ["year<1975", "place=Rome"]]
)
def test_the_filter_is_found_again(conditions, release):
    corpus = whole = letters("letters (copy).csv")
    for condition in conditions:
        corpus = corpus.where(condition)
    source = load_model(Upload("m.w2v", release(saved(corpus)))).source
    assert filters_found(source, whole) == [" and ".join(conditions)]
    other = read_corpus(Upload(whole.name, LETTERS.replace(b"mat", b"rug")), column="text")
    assert filters_found(source, other) == []


def test_a_text_is_found_under_another_file_name():
    first, again = (read_corpus(Upload(name, b"a b c\na c")) for name in ("a.txt", "b-1950.txt"))
    source = load_model(Upload("m.w2v", saved(first))).source
    assert source.require(again) is again


def test_a_part_of_a_built_in_corpus_is_found(visit_script):
    part = load_built_in("village").where("day<2")
    page = visit_script("st.session_state.got = vectors.in_use()", vectors="open")
    got = page.upload("m.w2v", saved(part)).app.session_state["got"]
    assert got.corpus.fingerprint == part.fingerprint


def test_add_the_text_keeps_the_model_and_its_filter(visit):
    page = visit("explore", view="why", vectors="open", word="cat")
    page.upload("m.w2v", saved(letters().where("year<1960"))).follow("Add the text")
    page.upload("letters.csv", LETTERS).press("Use these files")
    assert "It holds the text that made m.w2v" in page.text
    text = page.link["corpus"]
    page.follow("Look up a word").set("view", "why")
    assert page.app.selectbox(key="vectors").value in page.workspace.opened
    assert "The sentences behind it" in page.text
    assert "**cat and " in page.text
    assert "needs the text" in page.set(f"remove-{text}", True).text


def test_the_commands_for_a_saved_model_have_its_filter(visit_script):
    body = """
    from w2v_app.widgets import text_origins
    st.session_state.text = text_origins.text_of(vectors.in_use().corpus)
    """
    page = visit_script(body, vectors="open")
    page.workspace.add_corpus(Origin(files=(Upload("letters.csv", LETTERS),)).read())
    text = page.upload("m.w2v", saved(letters().where("year<1960"))).app.session_state["text"]
    assert (text.paths, text.where) == (("letters.csv",), "year<1960")


def test_another_text_is_not_taken_for_the_models(visit):
    page = visit("explore", view="why", vectors="open").upload("m.w2v", saved(letters()))
    page.follow("Add the text").upload("letters.txt", b"the cat sat").press("Use these files")
    assert "not the text that made m.w2v. That was letters.csv, of 24 words" in page.text
    assert "vectors" not in page.link


def test_a_model_of_release_0_2_0_finds_a_text_that_is_now_read_otherwise(visit_script, repository):
    body = """
    from w2v_app.widgets import text_origins
    st.session_state.corpus = corpus = vectors.in_use().corpus
    st.session_state.text = text_origins.text_of(corpus)
    """
    page, files = visit_script(body, vectors="open"), repository / "tests/files"
    text = Upload("harbor-fr.txt", (files / "text/harbor-fr.txt").read_bytes())
    page.workspace.add_corpus(Origin(files=(text,)).read())
    page.upload("m.w2v", (files / "vectors/version-1-french.w2v").read_bytes())
    assert "l'eau" in page.app.session_state["corpus"].words
    assert page.app.session_state["text"].reading.rules == 1

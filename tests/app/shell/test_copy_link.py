"""Copy link: what the button holds, and what a stranger who opens it sees."""

import json
import random
from urllib.parse import parse_qsl

import numpy as np
import pytest

from w2v_app import link_format, preload
from w2v_app.session.link import PAGES
from w2v_app.sources.origins import Origin
from w2v_app.widgets.views import views_of
from w2v_core import SkipGram
from w2v_core.errors import InputError
from w2v_core.files.streams import Upload
from w2v_core.io.vectors.load import open_vectors
from w2v_core.text.tokens import Reading

TEXT = "The Cat sees the dog\nthe dog sees a bird\na bird eats the seed\nthe Cat eats fish"
PASTED = Origin(text=TEXT, reading=Reading(keep_case=True))
VECTORS = b"cat 1 0\ndog 0.9 0.1\nking 0 1\nqueen 0.1 1\nman 1 1\nwoman 1 2\n"


def button(tab):
    held = (node.proto for node in tab.app.get("bidi_component"))
    return next(json.loads(each.json) for each in held if each.component_name == "copy_link")


def copied(tab):
    return dict(parse_qsl(button(tab)["query"]))


def picture(tab):
    tables = [table.value.to_csv() for table in tab.app.dataframe]
    return [chart.proto.spec for chart in tab.charts], tables, [m.value for m in tab.app.metric]


def go(tab, **link):
    tab.app.query_params = {name: str(value) for name, value in link.items()}
    return tab.run()


def add(tab, origin):
    return tab.workspace.add_corpus(origin.read())


def add_vectors(tab, name):
    return tab.workspace.add_opened(open_vectors(Upload(name, VECTORS)), name.encode().hex())


@pytest.fixture
def sent():
    """The values of a link that holds a text."""
    return {
        "corpus": f"my-{PASTED.read().fingerprint[:10]}",
        "corpus.text": link_format.pack_payload(PASTED),
    }


@pytest.mark.parametrize("page", PAGES)
def test_every_view_comes_back_in_a_new_workspace(visit, page):
    views = [name for name, view in views_of(page).items() if name and view.suits(SkipGram())]
    sender = visit(page)
    link = {"corpus": add(sender, PASTED), "seed": 7, "epochs": 3, "window": 1, "word": "dog"}
    cases = [{"view": view} for view in views] or [{}]
    if page == "training":
        cases += [{"view": model, "model": model} for model in ("fasttext", "glove", "svd")]
    shown = 0
    for case in cases:
        # All the models are shown with their times, which agree only if the run is shared.
        timed = (page, case.get("view")) == ("real", "models")
        go(sender, **case, **{} if timed else link | {"step": 2, "hold": 1})
        stranger = visit(page, **copied(sender))
        assert picture(stranger) == picture(sender), case
        assert "This link" not in stranger.text
        assert "The link says" not in stranger.text
        assert not stranger.workspace.corpora
        assert "corpus.text" not in sender.link
        shown += any(picture(stranger))
    assert shown >= len(cases) / 3  # the others wait for a button, or for a second corpus


def test_typed_sentences_travel_and_the_button_says_so(visit):
    sender = visit("cooccurrence")
    assert button(sender)["label"] == "Copy link"
    assert copied(sender)["corpus"] == "glitters"
    sender.app.text_area("own_text").set_value(TEXT)
    sender.press("Count them")
    assert button(sender)["label"] == "Copy link with your text"
    assert link_format.unpack_payload(copied(sender)["corpus.text"]).text == TEXT
    assert not any("corpus.text" in values for _, values in sender.links.values())


def test_the_text_follows_a_visitor_whose_workspace_is_full(visit, sent):
    stranger = visit("cooccurrence")
    with pytest.raises(InputError, match="limit"):
        [add(stranger, Origin(text=f"word {number}")) for number in range(100)]
    assert "19 words in 4 sentences" in go(stranger, **sent).text
    stranger.set("corpus", "toy")
    assert stranger.link == {"corpus": "toy"}
    assert stranger.set("corpus", sent["corpus"]).link == sent
    assert "19 words in 4 sentences" in stranger.follow("Corpus & pairs").text
    assert sent.items() <= copied(stranger).items()


def test_a_built_in_corpus_travels_with_its_reading(visit):
    sender = visit("cooccurrence")
    go(sender, corpus=add(sender, Origin(built_in="toy", reading=Reading(tokens="chars"))))
    assert button(sender)["label"] == "Copy link"
    assert picture(visit("cooccurrence", **copied(sender))) == picture(sender)


def test_a_link_does_not_read_a_large_corpus_by_itself(visit):
    payload = link_format.pack_payload(Origin(built_in="sotu", reading=Reading(keep_case=True)))
    stranger = visit("corpus", corpus="my-0123456789", **{"corpus.text": payload})
    assert "Read the corpus" in [each.label for each in stranger.app.button]
    assert not stranger.charts
    assert not stranger.workspace.runs


def test_a_link_that_is_not_whole_shows_no_data(visit, sent):
    stranger, payload = visit("cooccurrence", **sent), sent["corpus.text"]
    for changes, note in [
        ({"corpus.text": payload[:-9]}, "damaged or cut off"),
        ({"corpus.text": payload * 40}, "past the limit"),
        (
            {"corpus.text": link_format.pack_payload(Origin(text="other words"))},
            "not the one that the link",
        ),
        ({"corpus": ""}, "not the one that the link"),
        ({"stop_words": "the a", "stop_words.length": 300}, "stop_words** is not all there"),
    ]:
        assert note in go(stranger, **sent | changes).text
        assert not stranger.charts
    assert stranger.press("Go on with what is left").charts


def test_both_sides_of_compare_travel_or_are_missed(visit):
    sender = visit("compare", view="corpora", corpus="toy")
    first, second = add(sender, PASTED), add(sender, Origin(text="one two three\nthree two"))
    go(sender, view="corpora", corpus=first)  # the second side is the sender's default
    assert copied(sender)["other"] == second
    stranger = visit("compare", **copied(sender))
    assert stranger.app.selectbox("other").value == second
    assert [e.value for e in stranger.app.error] == [e.value for e in sender.app.error]

    add(sender, Origin(files=(Upload("letters.txt", b"dear sir"),)))
    assert button(sender.run())["label"] == "Copy link with your text, without a file"
    go(stranger, **copied(sender))
    assert "**letters.txt**, that is not in your workspace" in stranger.text
    assert stranger.app.selectbox("other").value is None


def test_a_long_paste_is_missed_and_gives_away_no_word(visit):
    sender = visit("corpus", view="tokens")
    name = add(sender, Origin(text="secret " + random.Random(0).randbytes(2_000).hex(" ", 3)))
    go(sender, view="tokens", corpus=name)
    assert button(sender)["label"] == "Copy link without your text"
    assert "secret" not in str(copied(sender))
    assert "corpus.text" not in copied(sender)
    stranger = visit("corpus", **copied(sender))
    assert "a long pasted text" in stranger.text
    assert not any(picture(stranger))


@pytest.mark.parametrize(("page", "key"), [("explore", "vectors"), ("compare", "b")])
def test_opened_vectors_are_missed_by_name(visit, page, key):
    sender = visit(page, vectors="open")
    go(sender, **{key: add_vectors(sender, "*mine*.txt")})
    assert button(sender)["label"] == "Copy link without your file"
    assert "*mine*.txt" in button(sender)["remarks"][0]
    stranger = visit(page, **copied(sender))
    assert "*mine*.txt**, that are not here" in stranger.text
    assert not any(picture(stranger))


def test_a_column_for_the_senders_file_is_missed_by_name(visit):
    sender = visit("real", view="question")
    add_vectors(sender, "mine.txt")
    assert "also saw" not in sender.run().text
    assert "The sender also saw **mine.txt**" in visit("real", **copied(sender)).text


def test_a_question_file_is_missed_by_name(visit):
    sender = visit("analogies", view="score", questions="own")
    sender.set("question-file-0", ("quiz.txt", b"man king woman queen\n", "text/plain"))
    stranger = visit("analogies", **copied(sender))
    assert "**quiz.txt**, that are not in your workspace" in stranger.text
    assert not any(picture(stranger))


def test_text_that_a_page_does_not_use_is_local(visit):
    sender = visit("explore", vectors="open")
    go(sender, vectors="open", corpus=add(sender, PASTED), dim=3)
    assert copied(sender) == {"vectors": "open", "view": "near"}


def test_a_server_started_with_other_data_does_not_put_it_in_place(visit, monkeypatch, tmp_path):
    def start_with(folder, text, vectors):
        (tmp_path / folder).mkdir()
        for variable, name, data in [
            (preload.CORPUS_VARIABLE, "talk.txt", text.encode()),
            (preload.VECTORS_VARIABLE, "words.vec", vectors),
        ]:
            (tmp_path / folder / name).write_bytes(data)
            monkeypatch.setenv(variable, str(tmp_path / folder / name))

    pages = ("cooccurrence", "explore")
    plain = {page: visit(page) for page in pages}
    start_with("first", TEXT, VECTORS)
    given = {page: visit(page) for page in pages}
    for page in pages:
        assert picture(visit(page, **copied(plain[page]))) == picture(plain[page])
        assert picture(visit(page, **copied(given[page]))) == picture(given[page])
        assert tmp_path.name not in str(button(given[page]))
    start_with("second", "some other words", VECTORS.replace(b"0.9", b"0.8"))
    for page in pages:
        stranger = visit(page, **copied(given[page]))
        assert "started with data that this one was not" in stranger.text
        assert not stranger.charts
    assert stranger.press("Use this app's own").charts


def test_an_outdated_picture_is_linked_with_its_own_settings(visit):
    sender = visit("training", view="epochs", epochs=4, seed=2)
    go(sender, view="epochs", epochs=1000, dim=1000, negatives=50)
    assert "Outdated" in sender.text
    assert picture(visit("training", **copied(sender))) == picture(sender)


def test_a_link_opens_an_animation_at_its_frame(visit):
    tab = visit("training", view="epochs", epochs=4, **{"at.training-run": 1})
    figure = json.loads(tab.charts[0].proto.spec)
    assert figure["data"][0]["meta"] == 1
    assert np.array_equal(figure["data"][2]["x"], tab.frames[1][2]["x"])
    assert "at.training-run" not in tab.set("hold", 2).link

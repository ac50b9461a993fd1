"""What stands beside an animation follows the frame at which it is paused."""

import json
import re

import numpy as np
import pytest
from scipy.spatial import distance

from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.widgets import animations, downloads
from w2v_core import train


@pytest.fixture
def pause(monkeypatch):
    """`pause(page, frame)` does to the link what the page's player would."""
    holds, chart = [], animations.chart
    monkeypatch.setattr(
        animations, "chart", lambda *given, hold: holds.append(hold) or chart(*given, hold=hold)
    )

    def at(page, frame):
        link = page.link | holds[-1](frame)
        page.app.query_params = {n: str(value) for n, value in link.items() if value is not None}
        return page.run()

    return at


@pytest.fixture
def offered(monkeypatch):
    """What each menu of downloads was given."""
    given = []
    monkeypatch.setattr(downloads, "vectors_menu", lambda *arguments: given.append(arguments))
    return given


def spec(page, chart=0):
    return json.loads(page.charts[chart].proto.spec)


def window_on_screen(page):
    """The center by the chips, by the table, by the slider and by the picture."""
    html = "".join(node.proto.body for node in page.app.get("html"))
    (chip,) = re.findall(r'data-look="center"[^>]*>(\w+)', html)
    newest = page.app.dataframe[0].value["center"][0]
    return chip, newest, page.app.slider("center").value, spec(page)["data"][0]["meta"]


def test_the_window_is_on_one_word_everywhere(visit, pause):
    page = pause(visit("corpus", view="window", sentence=2), 1)
    assert window_on_screen(page) == ("queen", "queen", 2, 1)
    assert page.link["center"] == "2"
    in_play = visit("corpus", view="window", sentence=2, **{"at.window": 1})
    assert window_on_screen(in_play) == ("queen", "queen", 2, 1)
    assert window_on_screen(in_play.press("Next")) == ("rules", "rules", 3, 2)


def test_the_table_the_neighbors_and_the_download_are_of_the_paused_epoch(visit, pause, offered):
    toy = load_built_in("toy")
    model = train(toy, settings_for(toy, epochs=6))
    words, then = model.vectors.words, model.tables["frames"][2]
    unit = then / np.linalg.norm(then, axis=1, keepdims=True)
    nearest = [words[row] for row in np.argsort(-unit @ unit[words.index("king")])[1:]]

    link = {"view": "epochs", "epochs": 6, "word": "king"}
    for open_page in (
        lambda: visit("training", **link, **{"at.training-run": 2}),
        lambda: pause(visit("training", **link), 2),
    ):
        page = open_page()
        assert page.app.number_input("hold").value == spec(page)["data"][0]["meta"] == 2
        assert np.allclose(page.app.dataframe[0].value[["v1", "v2"]], then)
        assert spec(page, 2)["data"][0]["customdata"] == nearest
        vectors, name = offered[-1]
        assert (name, vectors.matrix.tolist()) == ("toy epoch 2", then.tolist())
    assert "hold" not in pause(page, 6).link
    assert np.array_equal(offered[-1][0].matrix, model.vectors.matrix)


def toy_cosines(epoch, **given):
    """(word, word) → their cosine after so many of 6 epochs."""
    toy = load_built_in("toy")
    model = train(toy, settings_for(toy, epochs=6, **given))
    then = dict(zip(model.vectors.words, model.tables["frames"][epoch], strict=True))
    return {(a, b): 1 - distance.cosine(then[a], then[b]) for a in then for b in then}


def test_both_runs_and_their_cosines_follow_a_pause_of_one(visit, pause):
    page = pause(visit("training", view="negatives", epochs=6), 1)
    for side, k in enumerate((0, 2)):
        cosines = toy_cosines(1, negatives=k)
        assert spec(page, side)["data"][0]["meta"] == 1
        cells = np.ravel(spec(page, 2 + side)["data"][0]["z"])
        assert cells == pytest.approx(list(cosines.values()), abs=0.006)
        mean = np.mean([cosine for (a, b), cosine in cosines.items() if a != b])
        (title,) = spec(page, side)["data"][-1]["text"]
        assert title.endswith(f"mean cosine {mean:.2f}".replace("-", "−"))

    page.set("view", "tables")
    for bars, tied in zip(spec(page, 2)["data"], (True, False), strict=True):
        cosines = toy_cosines(1, tied=tied)
        assert bars["x"] == pytest.approx([cosines["king", w] for w in bars["customdata"]], 1e-4)


def test_a_pause_that_is_told_after_its_page_was_left_changes_nothing(visit, monkeypatch):
    told = []
    with monkeypatch.context() as patch:
        component = lambda *_, **__: lambda **given: told.append(given.get("on_paused_change"))  # noqa: E731
        patch.setattr(animations.st.components.v2, "component", component)
        visit("training", view="epochs", epochs=2)
    (paused,) = filter(None, told)
    state = {}
    monkeypatch.setattr(animations.st, "session_state", state)
    monkeypatch.setattr(animations.link, "update", lambda **changes: state.update(changes))
    paused()
    assert state == {}
    state["player-training-run"] = {"paused": 1}
    paused()
    assert state["hold"] == "1"


def test_home_opens_paused_where_a_link_says(visit):
    assert spec(visit(**{"at.toy-training": 9}))["data"][0]["meta"] == 9


def test_a_frame_within_an_epoch_is_held_too(visit, pause):
    page = pause(visit("training", view="epochs", corpus="village", epochs=1, dim=4).finish(), 1)
    assert 0 < float(page.link["hold"]) < 1
    assert spec(page)["data"][0]["meta"] == 1

"""The views of Corpus & pairs that explain a text."""

import html
import json
import re

import pytest

from w2v_app.wording import WORD_JOINER

VIEWS = ("text", "tokens", "window", "pairs", "counts", "filters", "noise", "phrases")
MARKUP = ["<b>bold</b>", "=SUM(A1)", "**stars**", "$x$", "null", "nan", "2020"]


def chips(page, *looks):
    drawn = "".join(node.proto.body for node in page.app.get("html"))
    found = re.findall(r'data-look="(\w+)"[^>]*>([^<]*)</span>', drawn)
    return [html.unescape(word) for look, word in found if not looks or look in looks]


def table(page, *columns):
    (rows,) = [each.value for each in page.app.dataframe if set(columns) <= set(each.value)]
    return list(rows[list(columns)].itertuples(index=False, name=None))


def pasted(visit, text, **reading):
    page = visit("corpus", view="text", add="paste")
    page.app.text_area(key="pasted").set_value(text)
    page.app.selectbox(key="paste-tokens").set_value(reading.get("tokens", "words"))
    page.app.toggle(key="paste-case").set_value(reading.get("keep_case", False))
    return page.press("Use this text")


def test_the_window_slides_through_the_lessons_first_sentence(visit):
    page = visit("corpus")
    assert (chips(page, "center"), chips(page, "context")) == (["he"], ["king"])
    assert len(page.frames) == 3
    page.press("Next")
    assert (chips(page, "center"), chips(page, "context")) == (["king"], ["he", "rules"])
    page.set("center", 3)
    pairs = [("rules", "king"), ("king", "he"), ("king", "rules"), ("he", "king")]
    assert table(page, "center", "context") == pairs
    page.press("Next")
    assert (page.link["sentence"], chips(page, "center")) == ("2", ["she"])
    assert chips(page.set("window", 2), "context") == ["queen", "rules"]


def test_a_typed_word_finds_its_sentences(visit):
    page = visit("corpus", sentence=2, center=2).set("word", "WORKS")
    assert chips(page) == ["he", "man", "works"]
    assert chips(page, "center") == ["works"]
    assert chips(page.press("Next use")) == ["she", "woman", "works"]
    assert "does not occur" in page.set("word", "zebra").text
    assert "occurs 1 time, but min count" in visit("corpus", word="king", min_count=2).text


def test_nonsense_in_the_link_falls_back(visit):
    page = visit("corpus", sentence=99, center="x")
    assert "sentence=99" in page.text
    assert chips(page, "center") == ["he"]


def test_an_emptied_sentence_says_so(visit):
    for view, message in (("window", "leave nothing of"), ("filters", "Nothing is left")):
        assert message in visit("corpus", view=view, stop_words="he king rules", sentence=1).text


def test_the_toy_has_sixteen_pairs(visit):
    page = visit("corpus", view="pairs")
    pairs = table(page, "center", "context")
    assert len(pairs) == 16
    assert pairs[:4] == [("he", "king"), ("king", "he"), ("king", "rules"), ("rules", "king")]
    assert ("he", "rules") not in pairs
    assert "is the center of 2 pairs, with 2 different contexts" in page.text


def test_tokens_stand_beside_the_text_as_written(visit):
    page = pasted(visit, "Stop, Mr. King! He won't.").set("view", "tokens")
    assert chips(page) == ["stop", "mr", "king", "he", "won't"]
    assert any("Stop, Mr. King!" in node.proto.body for node in page.app.get("html"))


def test_word_counts(visit):
    page = visit("corpus", view="counts", min_count=2, word="King")
    assert table(page, "word", "count")[3:5] == [("works", 2), ("king", 1)]
    assert "leaves out 50% of the different words, which make up 33.3%" in page.text
    assert "has rank 5 and occurs 1 time" in page.text


def test_each_step_shows_what_it_takes(visit):
    page = visit("corpus", view="filters", stop_words="He", min_count=2, window=2)
    assert chips(page, "stopped") == ["he", "he"]
    assert chips(page, "rare") == ["king", "queen", "man", "woman"]
    assert table(page, "tokens", "pairs")[:3] == [(12, 24), (10, 16), (6, 4)]


@pytest.mark.parametrize("step", ["stop_words", "min_count", "subsample", "shrink_window"])
def test_try_it_makes_a_step_take_something_from_the_toy(visit, step):
    page = visit("corpus", view="filters")
    assert set(table(page, "tokens", "pairs")) == {(12, 16)}
    page.app.button(key=f"try-{step}").click()
    pairs = [row[0] for row in table(page.run(), "pairs")]
    assert pairs[-1] < pairs[0]


def test_a_shrunk_window_cuts_off_the_far_words(visit):
    page = visit("corpus", view="filters", corpus="glitters", window=4, shrink_window=1, seed=11)
    radius = int(re.search(r"reaches only (\d) of 4", page.text)[1])
    rest = ["that", "glitters", "isn't", "gold"]
    assert (chips(page, "context"), chips(page, "cut")) == (rest[:radius], rest[radius:])


def test_a_window_reaches_over_gaps(visit):
    page = pasted(visit, "one the two the three four").set("view", "filters")
    page.set("stop_words", "the").set("subsample", 0.0).set("shrink_window", False).set("window", 1)
    page.press("Next center")
    assert page.link["center"] == "3"
    assert (chips(page, "center"), chips(page, "context")) == (["two"], ["one", "three"])


def test_sixteen_times_as_common_is_drawn_eight_times_as_often(visit):
    page = pasted(visit, "the " * 16 + "end").set("view", "noise")
    assert "16 times as common as **end**, and is drawn 8 times as often" in page.text
    assert table(page.set("noise_exponent", 0.0), "of draws") == [(0.5,), (0.5,)]
    assert page.link["noise_exponent"] == "0.0"


def test_phrases_follow_the_threshold_and_reach_the_window(visit):
    text = "\n".join(f"a{n} new york b{n}" for n in range(6))
    page = pasted(visit, text).set("view", "phrases")
    # 14 words and 13 pairs: (6 − 1) / (6 · 6) · 27
    assert table(page, "phrase", "count", "score") == [("new_york", 6, pytest.approx(3.75))]
    assert "**0 phrases** above" in page.text
    assert "**1 phrase** above" in page.set("phrase_threshold", 3.0).text
    page.press("Join these phrases").set("view", "window")
    assert chips(page) == ["a0", "new_york", "b0"]
    assert "a phrase took it" in page.set("view", "filters").set("word", "york").text


def test_the_toy_has_no_phrases(visit):
    page = visit("corpus", view="phrases")
    assert "Phrases need more text" in page.text
    assert page.links["Find phrases in State of the Union"][1]["corpus"] == "sotu"


def test_markup_stays_text(visit):
    page = pasted(visit, f"{' '.join(MARKUP)}\n" * 5, tokens="spaces", keep_case=True)
    for view in VIEWS:
        page.set("view", view)
        for node in page.app.get("html"):
            assert "<b>bold" not in node.proto.body
        for chart in page.charts:
            figure = json.loads(chart.proto.spec)
            for trace in figure["data"]:
                trace.pop("customdata", None)  # what a click reports, which is never drawn
            drawn = json.dumps(figure)
            assert "<b>bold" not in drawn
            assert "$x$" not in drawn
        for node in (*page.app.markdown, *page.app.caption, *page.app.info):
            assert not re.search(r"<b>|\$x\$|\*\*stars", node.value)
    assert chips(page.set("view", "window")) == MARKUP
    cells = {word for (word,) in table(page.set("view", "counts"), "word")}
    assert cells == {WORD_JOINER * word.startswith("=") + word for word in MARKUP}  # no formula


@pytest.mark.parametrize(
    "text",
    ["alone", " ".join(f"w{n * n % 3001}" for n in range(100_000))],
    ids=["one word", "one enormous sentence"],
)
def test_every_view_draws_a_bounded_slice_of_any_text(visit, text):
    page = pasted(visit, text)
    for view in VIEWS:
        assert not page.set("view", view).app.error
        assert len(chips(page)) < 150
        assert all(len(each.value) <= 2000 for each in page.app.dataframe)
        assert all(len(chart.proto.spec) < 200_000 for chart in page.charts)


def test_nothing_left_names_the_remedy(visit):
    for view in ("window", "pairs", "noise"):
        assert "Lower the min count" in visit("corpus", view=view, min_count=9).text
    assert table(visit("corpus", view="filters", min_count=9), "tokens")[-1] == (0,)

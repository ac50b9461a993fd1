"""The pages of fastText, PPMI-SVD and the bridge to counting."""

import json


def traces(page, place=0):
    return json.loads(page.charts[place].proto.spec)["data"]


def test_fasttext_takes_a_misspelling_apart(visit):
    page = visit("training", view="fasttext", model="fasttext", spelling="Queenn")
    assert "**10 of its 18** n-grams" in page.text
    assert traces(page, 1)[0]["customdata"][0] == "queen"
    assert "Its own row gives" in page.set("spelling", "queen").text
    assert "Nor has fastText" in page.set("spelling", "xyzzy").text
    assert "1 to 40 letters" in page.set("spelling", "x" * 41).text


def test_svds_buttons_set_the_sidebar_and_change_the_charts(visit):
    page = visit("training", view="svd", model="svd")
    assert "keeps **16** of the 16" in page.text
    page.press("k = 5").press("p = 0")
    assert page.app.number_input(key="shift").value == 5
    assert "keeps **16**" not in page.text


def test_the_bridge_offers_room_and_the_fit_improves(visit):
    page = visit("training", view="bridge")
    cramped = float(page.app.metric[1].value)
    assert float(page.press("Two tables, 8 dimensions").app.metric[1].value) < cramped
